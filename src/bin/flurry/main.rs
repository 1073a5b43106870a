//! The command line. docs/command-line.md describes it.

mod bake;
mod failure;
mod ground;
mod input;
mod list;
mod path;
mod run;

use clap::Parser;
use failure::Failure;
use std::io::Write;
use std::process::ExitCode;

/// Flocking, crowd navigation and snowfall, from the same links as the page.
#[derive(Parser)]
#[command(name = "flurry", version)]
enum Command {
    /// List a scene's parameters
    Params(list::Options),
    /// List a scene's presets
    Presets(list::Options),
    /// Run a link and print its metrics as CSV
    Run(run::Options),
    /// Find shortest paths on a map, a mesh or a graph
    Path(path::Options),
    /// Make the walk graph of a scene, and save it as XML
    Bake(bake::Options),
}

fn main() -> ExitCode {
    let out = &mut std::io::stdout().lock();
    let result = match Command::parse() {
        Command::Params(options) => list::params(&options, out),
        Command::Presets(options) => list::presets(&options, out),
        Command::Run(options) => run::run(&options, out),
        Command::Path(options) => path::path(&options, out),
        Command::Bake(options) => bake::bake(&options, out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen all that it wants.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::from(failure.exit_code())
        }
    }
}

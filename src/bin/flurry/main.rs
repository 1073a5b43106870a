//! The command line. docs/command-line.md describes it.

mod bake;
mod failure;
mod ground;
mod input;
mod lab;
mod list;
mod mark;
mod measure;
mod path;
mod run;
mod statistics;
mod stepper;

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
    /// Measure tracks of real animals, and print one CSV row a frame
    Measure(measure::Options),
    /// Vary one or two parameters over several seeds, and print one CSV row a run
    Sweep(lab::Sweep),
    /// Search for the parameters of least cost, and print the convergence as CSV
    Tune(lab::Tune),
    /// Train prey to escape by Q-learning, and print one CSV row a run
    Learn(lab::Learn),
    /// Find shortest paths on a map, a mesh or a graph
    Path(path::Options),
    /// Make the walk graph of a scene, and save it as XML
    Bake(bake::Options),
    /// Mark a class's hand-ins, and print one CSV row a pupil
    Mark(mark::Options),
}

fn main() -> ExitCode {
    let out = &mut std::io::stdout().lock();
    let result = match Command::parse() {
        Command::Params(options) => list::params(&options, out),
        Command::Presets(options) => list::presets(&options, out),
        Command::Run(options) => run::run(&options, out),
        Command::Measure(options) => measure::measure(&options, out),
        Command::Sweep(options) => lab::sweep(&options, out),
        Command::Tune(options) => lab::tune(&options, out),
        Command::Learn(options) => lab::learn(&options, out),
        Command::Path(options) => path::path(&options, out),
        Command::Bake(options) => bake::bake(&options, out),
        Command::Mark(options) => mark::mark(&options, out),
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

//! `flurry bake`.

use crate::failure::Failure;
use crate::ground::Ground;
use crate::input::open;
use flurry::{Navigator, check_file_size};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// An .obj, .glb, .gltf, .png, .jpg, .map or run file
    file: PathBuf,
    /// Save the graph here; without this, only the counts are printed
    #[arg(short, long, value_name = "GRAPH.xml")]
    output: Option<PathBuf>,
    #[command(flatten)]
    ground: Ground,
}

pub fn bake(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let navigator = options.ground.navigator(open(&options.file)?, &[])?;
    if let Some(path) = &options.output {
        let name = path.display().to_string();
        if path.canonicalize().is_ok_and(|path| options.file.canonicalize().is_ok_and(|file| file == path)) {
            return Err(Failure::Input(format!("{name} is the file being read; give -o another name")));
        }
        let bytes = save(&navigator, path)
            .map_err(|error| Failure::Input(format!("cannot write {name}: {error}")))?;
        if let Err(error) = check_file_size(&name, bytes) {
            eprintln!("warning: {error} Flurry cannot read it back; a wider --spacing makes it smaller.");
        }
    }
    Ok(writeln!(
        out,
        "nodes {}\nregions {}\nspacing {}",
        navigator.nodes(),
        navigator.regions(),
        navigator.spacing()
    )?)
}

/// Gives the size of the file.
fn save(navigator: &Navigator, path: &Path) -> std::io::Result<u64> {
    let mut file = BufWriter::new(File::create(path)?);
    navigator.write_xml(&mut file)?;
    Ok(file.into_inner()?.metadata()?.len())
}

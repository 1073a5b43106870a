//! What the integration tests share.

#![allow(dead_code, reason = "each test file uses a part")]

use flurry::Run;
use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Opens a link that must be faultless.
#[track_caller]
pub fn open(link: &str) -> Run {
    let (run, notices) = Run::open(link, None);
    assert_eq!(notices, [], "{link}");
    run
}

/// A public data file. A test that needs one is ignored, and `npm test` includes it where the data is.
pub fn data(name: &str) -> PathBuf {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    std::env::var_os("FLURRY_DATA").map_or(usual, PathBuf::from).join(name)
}

/// Writes a scratch file, and gives its path.
pub fn scratch(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs the command line.
pub fn flurry(arguments: &[&str]) -> Outcome {
    let output = Command::new(env!("CARGO_BIN_EXE_flurry")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Compares a file that the program generates with the committed one. `UPDATE=1` rewrites it.
#[track_caller]
pub fn assert_current(path: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(committed == expected, "{} is out of date; run this test with UPDATE=1", path.display());
}

/// Checks what stands between `<!-- name -->` and `<!-- /name -->` in a page of the manual.
pub fn assert_tables(path: &str, tables: &[(&str, String)]) {
    let mut doc = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for (name, table) in tables {
        let [start, end] = ["", "/"].map(|slash| doc.find(&format!("<!-- {slash}{name} -->")).unwrap());
        doc.replace_range(start..end, &format!("<!-- {name} -->\n{table}"));
    }
    assert_current(path, &doc.replace("\r\n", "\n"));
}

/// The path of a file in tests/fixtures.
pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

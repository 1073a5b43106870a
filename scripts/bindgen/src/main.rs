//! Writes the JavaScript glue for a wasm file.
//!
//! This stands in for `wasm-bindgen-cli`: it builds in seconds, and Cargo.lock keeps it at the
//! version of the `wasm-bindgen` library, which the two must share.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [input, out_dir] = args.as_slice() else {
        return Err("usage: flurry-bindgen INPUT.wasm OUT_DIR".into());
    };
    Bindgen::new()
        .input_path(input)
        .web(true)?
        .typescript(true)
        .reset_state_function(true)
        .generate(out_dir)?;
    Ok(())
}

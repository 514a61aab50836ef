//! `pentad-bindgen MODULE FOLDER` writes the JavaScript and the types for a WebAssembly module.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: pentad-bindgen MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("pentad")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}

//! `hensoku-bindgen MODULE FOLDER` writes the finished module to the folder, with its JavaScript and its types.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: hensoku-bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("hensoku")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}

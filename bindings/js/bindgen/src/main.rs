//! `hensoku-bindgen MODULE FOLDER` writes the finished module to the folder, with its JavaScript and its types.

use anyhow::{Result, bail};
use walrus::{FunctionId, Module, ModuleConfig};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [path, folder] = &arguments[..] else { bail!("usage: hensoku-bindgen MODULE FOLDER") };

    // The copies of a generic function are much alike. Side by side they take an eighth off the size under gzip.
    let module = ModuleConfig::new()
        .strict_validate(false)
        .generate_name_section(false)
        .generate_producers_section(false)
        .function_order(|module, functions| functions.sort_by_key(|function| generic_name(module, function.id())))
        .parse_file(path)?;
    Bindgen::new().input_module("hensoku", module).web(true)?.typescript(true).generate(folder)
}

/// A function's name, without the hash that tells its copies apart.
fn generic_name(module: &Module, function: FunctionId) -> &str {
    let name = module.funcs.get(function).name.as_deref().unwrap_or_default();
    name.rsplit_once("::h").map_or(name, |(path, _)| path)
}

//! Rebuilds when a file is added to the built-in networks, which are embedded. For WebAssembly it cuts out their headers.

use std::path::Path;
use std::{env, fs, io};

/// The format and the JSON.
const HEADER_LINES: usize = 2;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=nets");
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        let output = env::var_os("OUT_DIR").expect("cargo names a folder");
        write_headers(&Path::new(&output).join("headers"))?;
    }
    Ok(())
}

fn write_headers(folder: &Path) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)?;
    for file in fs::read_dir("nets")? {
        let file = file?;
        let bytes = fs::read(file.path())?;
        let lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').take(HEADER_LINES).collect();
        fs::write(folder.join(file.file_name()), lines.concat())?;
    }
    Ok(())
}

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
        if file.path().extension().is_none_or(|extension| extension != "net") {
            continue;
        }
        let bytes = fs::read(file.path())?;
        let lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').take(HEADER_LINES).collect();
        let header = String::from_utf8(lines.concat()).expect("a header is text");
        fs::write(folder.join(file.file_name()), without_marks(&header))?;
    }
    Ok(())
}

/// The names of the marks are nine tenths of a header, and play no part in choosing a network.
fn without_marks(header: &str) -> String {
    let (before, marks) = header.split_once(r#""marks":[""#).expect("a layout has marks");
    let (_, after) = marks.split_once(r#""]"#).expect("the list of marks ends");
    format!(r#"{before}"marks":[]{after}"#)
}

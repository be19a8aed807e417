//! Rebuilds when a file is added to the files of the page, which are embedded.

fn main() {
    println!("cargo::rerun-if-changed=web");
}

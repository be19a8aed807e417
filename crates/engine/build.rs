//! Rebuilds when a file is added to the built-in networks, which are embedded.

fn main() {
    println!("cargo::rerun-if-changed=nets");
}

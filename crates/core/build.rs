//! Rebuilds when a file is added to the built-in games, which are embedded.

fn main() {
    println!("cargo::rerun-if-changed=variants");
}

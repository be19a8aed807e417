//! Rebuilds when a file is added to the embedded folder of games.

fn main() {
    println!("cargo::rerun-if-changed=variants");
}

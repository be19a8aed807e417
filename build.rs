//! Rebuilds when a file is added to the embedded folders of games, of the page and of networks.

fn main() {
    println!("cargo::rerun-if-changed=variants");
    println!("cargo::rerun-if-changed=web");
    println!("cargo::rerun-if-changed=nets");
}

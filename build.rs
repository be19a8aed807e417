//! Rebuilds when a file is added to the embedded folders of games and of the page.

fn main() {
    println!("cargo::rerun-if-changed=variants");
    println!("cargo::rerun-if-changed=web");
}

//! Gives the module the stack that a search needs. Only the part that is used takes memory.

/// As the engine's `STACK_SIZE`.
const STACK_SIZE: usize = 32 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={STACK_SIZE}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}

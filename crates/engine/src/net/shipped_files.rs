//! The files of the built-in networks. WebAssembly embeds only their headers, which are enough to choose among them,
//! and asks its host for the one that is chosen.

use super::Weights;
use include_dir::{Dir, File, include_dir};

#[cfg(not(target_family = "wasm"))]
pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/nets");
#[cfg(target_family = "wasm")]
pub static FILES: Dir = include_dir!("$OUT_DIR/headers");

#[cfg(target_family = "wasm")]
static SOURCE: std::sync::OnceLock<fn(&str) -> Vec<u8>> = std::sync::OnceLock::new();

/// `source` gives the whole file of a game's network, and has checked it. Without one, no game has a network.
#[cfg(target_family = "wasm")]
pub fn set_network_source(source: fn(&str) -> Vec<u8>) {
    SOURCE.get_or_init(|| source);
}

#[cfg(target_family = "wasm")]
pub fn read_weights(file: &File) -> Option<Weights> {
    let bytes = SOURCE.get()?(file.path().file_stem()?.to_str()?);
    Some(Weights::from_bytes(&bytes).expect("the source has checked the file"))
}

#[cfg(not(target_family = "wasm"))]
pub fn read_weights(file: &File) -> Option<Weights> {
    Some(Weights::from_bytes(file.contents()).expect("a test loads every network"))
}

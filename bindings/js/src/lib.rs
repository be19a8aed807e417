//! Hensoku as WebAssembly. One module serves the npm package in `lib/` and the static site in `site/`.

#![cfg(target_family = "wasm")]

mod board;
mod game;
mod host;
mod memory_storage;
mod searches;

use wasm_bindgen::prelude::*;

/// What `hensoku bench` measures, as JSON.
#[wasm_bindgen]
pub fn bench() -> Result<String, JsError> {
    let total = hensoku::bench::run(|_, _, _| {}).map_err(|error| JsError::new(&error.to_string()))?;
    let instructions = hensoku_core::cpu::name();
    let seconds = total.time.as_secs_f64();
    Ok(serde_json::json!({ "nodes": total.nodes, "seconds": seconds, "instructions": instructions }).to_string())
}

//! What the module needs of the JavaScript around it.

use js_sys::{Function, Uint8Array, WebAssembly};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen::throw_val;

thread_local! {
    static READ_NETWORK: RefCell<Option<Function>> = const { RefCell::new(None) };
    static ON_LINE: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// A panic becomes a `WebAssembly.RuntimeError` with its message. The instance is of no use after one.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| throw_val(WebAssembly::RuntimeError::new(&panic.to_string()).into())));
}

/// Makes this instance one that runs tasks. `read_network` gives the bytes of a game's network, or throws.
/// Any other instance loads no network, and its searches use the derived evaluation.
#[wasm_bindgen(js_name = prepareForTasks)]
pub fn prepare_for_tasks(
    #[wasm_bindgen(unchecked_param_type = "(game: string) => Uint8Array")] read_network: Function,
    #[wasm_bindgen(unchecked_param_type = "(line: string) => void")] on_line: Function,
) {
    READ_NETWORK.set(Some(read_network));
    ON_LINE.set(Some(on_line));
    hensoku_engine::net::set_network_source(network_of);
}

/// Hands a line to the `onLine` of the task that is running.
pub fn send_line(line: &str) {
    call(ON_LINE.with_borrow(Clone::clone), line);
}

fn network_of(game: &str) -> Vec<u8> {
    let bytes = Uint8Array::new(&call(READ_NETWORK.with_borrow(Clone::clone), game)).to_vec();
    // A host may answer with a page of its own in place of a missing file.
    if let Err(error) = hensoku_engine::net::Weights::from_bytes(&bytes) {
        throw_val(JsError::new(&format!("cannot load the network of {game}: {error}")).into());
    }
    bytes
}

fn call(function: Option<Function>, argument: &str) -> JsValue {
    let Some(function) = function else { return JsValue::UNDEFINED };
    function.call1(&JsValue::NULL, &argument.into()).unwrap_or_else(|error| throw_val(error))
}

//! The server behind the board in the browser. It holds the games and all their rules, and the page only draws.

mod clocks;
mod engines;
mod fault;
mod gallery;
mod guard;
mod lobby;
mod move_list;
mod page;
mod routes;
mod scene;
mod searches;
mod setup;
mod table;

use hensoku_core::variant::Catalogue;
use hensoku_engine::search::STACK_SIZE;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// For searches, and for the requests that are answered meanwhile.
const MAX_THREADS: usize = 32;

/// Serves until the program is ended.
pub fn run(listener: std::net::TcpListener, catalogue: Catalogue, seed: Option<u64>) -> std::io::Result<()> {
    let router = routes::router(Arc::new(lobby::Lobby::new(catalogue, seed)), listener.local_addr()?.port());
    listener.set_nonblocking(true)?;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().thread_stack_size(STACK_SIZE).max_blocking_threads(MAX_THREADS).build()?;
    runtime.block_on(async {
        // Left to itself, the system holds a short line of a stream back for up to 40 ms.
        let at_once = |stream: &mut tokio::net::TcpStream| drop(stream.set_nodelay(true));
        let listener = axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, at_once);
        axum::serve(listener, router).await
    })
}

/// One request's failure does not shut out the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

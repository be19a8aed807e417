//! The HTTP server behind the board in the browser. The games and their scenes are `hensoku_play::browser`'s, and the
//! page only draws.

mod analysis;
mod engine_pool;
mod error;
mod guard;
mod lobby;
mod page;
mod routes;
mod searches;

use axum::serve::ListenerExt;
use hensoku_engine::search::STACK_SIZE;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::net::{TcpListener, TcpStream};

pub use guard::Door;
pub use lobby::Lobby;

/// For searches, and for the requests that are answered meanwhile.
const MAX_THREADS: usize = 32;

/// Serves until the program is ended.
pub fn run(listener: std::net::TcpListener, door: Door, lobby: Lobby) -> std::io::Result<()> {
    let router = routes::router(Arc::new(lobby), door);
    listener.set_nonblocking(true)?;

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(STACK_SIZE)
        .max_blocking_threads(MAX_THREADS)
        .build()?;
    runtime.block_on(async { axum::serve(TcpListener::from_std(listener)?.tap_io(send_at_once), router).await })
}

/// Left to itself, the system holds a short line of a stream back for up to 40 ms.
fn send_at_once(stream: &mut TcpStream) {
    let _ = stream.set_nodelay(true);
}

/// Ignores poisoning, so that one request's failure does not shut out the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! The HTTP server behind the board in the browser. It guards the door, and hands each request to the service.

mod error;
mod guard;
mod jobs;
mod page;
mod routes;

use crate::service::Service;
use axum::serve::ListenerExt;
use hensoku_engine::search::STACK_SIZE;
use std::sync::Arc;
use tokio::net::{TcpListener, TcpStream};

pub use guard::Door;

/// For searches, and for the requests that are answered meanwhile.
const MAX_THREADS: usize = 32;

/// Serves until the program is ended.
pub fn run(listener: std::net::TcpListener, door: Door, service: Service) -> std::io::Result<()> {
    let router = routes::router(Arc::new(service), door);
    listener.set_nonblocking(true)?;

    // The solver runs on this pool. It fails to be built only if it is there already.
    let _ = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build_global();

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

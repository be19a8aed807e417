//! The server behind the board in the browser. The page itself is tested in `tests/browser`.

mod client;
mod games;
mod kept;
mod picks;
mod requests;
mod review;
mod secrets;

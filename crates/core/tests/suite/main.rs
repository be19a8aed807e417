//! The tests that play games. They stand outside the crate, so that its kernels are compiled only once.

mod pgn;
mod variants;

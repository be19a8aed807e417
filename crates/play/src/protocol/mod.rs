//! The engine as a GUI runs it: commands come in, and answers go to standard output.

mod error;
mod events;
mod input;
mod letters;
mod null_move;
mod numbers;
mod options;
mod session;
mod strength;
mod uci;
mod xboard;

use crate::files::{EvalFile, TableFolder};
use events::{Event, EventQueue};
use hensoku_core::variant::Catalogue;
use hensoku_core::words::split_word;
use session::Session;
use std::io::Read;

pub use uci::Dialect;
pub use xboard::{default_game_file, dialect, offer};

/// The deepest perft that may be asked for. It bounds the recursion.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// Speaks XBoard, UCI, USI or UCCI, as the first command shows, until `quit` or the end of input.
pub fn serve(
    catalogue: Catalogue,
    eval_file: Option<EvalFile>,
    tables: Option<TableFolder>,
    input: impl Read + Send + 'static,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut events = EventQueue::new(input);
    let session = Session::new(catalogue, eval_file, tables)?;

    let Event::Line(first_line) = events.next() else { return Ok(()) };
    let (first_command, _) = split_word(&first_line);
    events.defer(first_line);
    match first_command.as_str() {
        "xboard" | "protover" | "new" => xboard::serve(events, session),
        _ => uci::serve(events, session),
    }
    Ok(())
}

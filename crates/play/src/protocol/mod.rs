//! The engine as a GUI runs it: commands come in, and answers go to standard output.

mod link;
mod options;
mod session;
mod uci;
mod xboard;

use crate::files::EvalFile;
use hensoku_core::variant::Catalogue;
use hensoku_core::words::split_word;
use link::{Event, Link};
use session::Session;
use std::error::Error;
use std::io::Read;
pub use xboard::{offer, wire};

/// Why a command was not carried out.
type Refusal = Box<dyn Error>;

/// The deepest perft that may be asked for. It bounds the recursion.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// Speaks XBoard or UCI, as the first command shows, until `quit` or the end of input.
pub fn serve(
    catalogue: Catalogue,
    eval_file: Option<EvalFile>,
    input: impl Read + Send + 'static,
) -> Result<(), Refusal> {
    let (mut link, session) = (Link::open(input), Session::new(catalogue, eval_file)?);
    let Event::Line(first) = link.next() else { return Ok(()) };
    let is_xboard = ["xboard", "protover", "new"].contains(&split_word(&first).0.as_str());
    link.defer(first);
    if is_xboard {
        xboard::serve(link, session)
    } else {
        uci::serve(link, session)
    }
    Ok(())
}

/// Reads a number that may have a fraction or a sign, as clocks do.
fn read_number(name: &str, text: &str) -> Result<f64, Refusal> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    Ok(number.ok_or_else(|| format!("{name} needs a number, not {}", hensoku_core::words::quoted(text)))?)
}

/// A time as a GUI gives it. A negative one is none, and none is longer than a year.
fn seconds(seconds: f64) -> std::time::Duration {
    std::time::Duration::from_secs_f64(seconds.clamp(0.0, 3e7))
}

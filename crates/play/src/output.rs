//! Standard output that may be closed at any time.

use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static OUTLIVES_READER: AtomicBool = AtomicBool::new(false);

/// `println!`, but a reader that has gone away ends the program quietly.
#[macro_export]
macro_rules! say {
    ($($argument:tt)*) => { $crate::output::write_line(format!($($argument)*)) };
}

pub use say;

/// From now on, lines that cannot be written are dropped. This is for a program that has work to save when its input ends.
pub(crate) fn outlive_reader() {
    OUTLIVES_READER.store(true, Relaxed);
}

/// Writes a line in one piece, or ends the program if that fails.
pub fn write_line(line: String) {
    let Err(error) = std::io::stdout().lock().write_all((line + "\n").as_bytes()) else { return };
    if OUTLIVES_READER.load(Relaxed) {
        return;
    }
    if error.kind() == ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
    eprintln!("error: cannot write the output: {error}");
    std::process::exit(1);
}

//! Standard output that may be closed at any time.

use std::io::{ErrorKind, Write};

/// `println!`, but a reader that has gone away ends the program quietly.
#[macro_export]
macro_rules! say {
    ($($argument:tt)*) => { $crate::output::write_line(format!($($argument)*)) };
}

pub use say;

/// Writes a line in one piece, or ends the program if that fails.
pub fn write_line(line: String) {
    let Err(error) = std::io::stdout().lock().write_all((line + "\n").as_bytes()) else { return };
    if error.kind() == ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
    eprintln!("error: cannot write the output: {error}");
    std::process::exit(1);
}

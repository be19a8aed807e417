//! Standard output that may be closed at any time.

use std::io::Write;

/// `println!`, but a reader that has gone away ends the program quietly.
#[macro_export]
macro_rules! say {
    ($($argument:tt)*) => { $crate::output::write_line(format!($($argument)*)) };
}

pub use say;

pub fn write_line(line: String) {
    if let Err(error) = std::io::stdout().lock().write_all((line + "\n").as_bytes()) {
        let has_left = error.kind() == std::io::ErrorKind::BrokenPipe;
        if !has_left {
            eprintln!("error: cannot write the output: {error}");
        }
        std::process::exit(i32::from(!has_left));
    }
}

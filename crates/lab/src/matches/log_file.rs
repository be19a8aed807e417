//! The file that gets all that an engine is sent and says.

use hensoku_play::files::FileError;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A log has its first greeting within so many bytes. Before it can come only the engine's standard error.
const HEAD_BYTES: u64 = 1 << 20;

/// Refuses a file that holds anything but a log. A pipe or a device is no such file.
pub fn ensure_log_or_absent(path: &Path) -> Result<(), FileError> {
    if !path.is_file() {
        return Ok(());
    }
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.map_err(FileError::to("read", path))?;
    if head.is_empty() || String::from_utf8_lossy(&head).lines().any(is_greeting) {
        return Ok(());
    }
    Err(FileError::to("write", path)(io::Error::other("it is not an engine's log")))
}

/// Such as `4711 > uci`, with the number of the process.
fn is_greeting(line: &str) -> bool {
    let Some((process, command)) = line.split_once(" > ") else { return false };
    process.ends_with(|last: char| last.is_ascii_digit()) && matches!(command, "xboard" | "uci")
}

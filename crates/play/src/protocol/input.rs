//! The lines that a GUI or a script sends.

use std::io::{self, BufRead, BufReader, Read};
use std::time::Instant;

/// The longest game fits in a line of this length.
const MAX_LINE_MEGABYTES: usize = 4;
const MAX_LINE_BYTES: usize = MAX_LINE_MEGABYTES << 20;

#[derive(Debug, thiserror::Error)]
#[error("a line has at most {MAX_LINE_MEGABYTES} MB")]
pub struct LineTooLong;

/// Each line that is not empty, with the time at which it came. Lines that came in one piece have the same time.
pub fn lines(input: impl Read) -> impl Iterator<Item = (String, Instant)> {
    let mut reader = BufReader::new(Source { input, read_at: Instant::now() });
    let next_line = move || Some((read_line(&mut reader)?, reader.get_ref().read_at));
    std::iter::from_fn(next_line).filter(|(line, _)| !line.is_empty())
}

/// Input in which a carriage return ends a line too, as UCI allows.
struct Source<R> {
    input: R,
    read_at: Instant,
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.read_at = Instant::now();
        for byte in buffer[..length].iter_mut().filter(|byte| **byte == b'\r') {
            *byte = b'\n';
        }
        Ok(length)
    }
}

/// Of a line that is too long, this keeps just enough for [`ensure_whole`] to see that.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let max_with_newline = MAX_LINE_BYTES + 1;
    let mut bytes = Vec::new();
    input.take(max_with_newline as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
    if bytes.is_empty() {
        return None;
    }

    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    if bytes.len() <= max_with_newline {
        return Some(line.trim().into());
    }
    if !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(line.into())
}

/// An error if a line was cut short when it was read.
pub fn ensure_whole(line: &str) -> Result<(), LineTooLong> {
    if line.len() > MAX_LINE_BYTES { Err(LineTooLong) } else { Ok(()) }
}

//! Lines of input, with a limit on their length.

use std::io::{self, BufRead, ErrorKind, Read};

/// Each line with its line break, if it has one. A line that reaches `megabytes` is an error of the kind `FileTooLarge`.
pub fn bounded_lines(mut input: impl BufRead, megabytes: usize) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    std::iter::from_fn(move || read_line(&mut input, megabytes).transpose())
}

/// `None` at the end of the input.
fn read_line(input: &mut impl BufRead, megabytes: usize) -> io::Result<Option<Vec<u8>>> {
    let max_bytes = megabytes << 20;
    let mut line = Vec::new();
    let length = input.take(max_bytes as u64).read_until(b'\n', &mut line)?;
    if length == 0 {
        return Ok(None);
    }
    if length == max_bytes {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("a line has at most {megabytes} MB")));
    }
    Ok(Some(line))
}

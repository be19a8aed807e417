//! Lines of input, with a limit on their length.

use std::io::{self, BufRead, ErrorKind, Read};

/// Each line with its line break, if it has one. A line of so many `megabytes` is an error of the kind `FileTooLarge`.
pub fn bounded_lines(mut input: impl BufRead, megabytes: usize) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match input.by_ref().take((megabytes << 20) as u64).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(length) if length == megabytes << 20 => {
                Some(Err(io::Error::new(ErrorKind::FileTooLarge, format!("a line has at most {megabytes} MB"))))
            }
            read => Some(read.map(|_| line)),
        }
    })
}

//! The weights file: a line with the format, a line of JSON, the numbers, and a checksum of all that.

use super::weights::{Header, WIDTHS, Weights};
use crate::board::{MAX_ARMIES, MAX_CELLS};
use std::io::{Read, Write};
use std::path::Path;

const SIGNATURE: &str = "hensoku-net ";
/// The newest format that this version reads.
const FORMAT: u32 = 1;
const LARGEST_FILE: u64 = 256 << 20;

impl Weights {
    /// An error is in words that follow the name of the file.
    pub fn read(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
        read.map_err(|cause| cause.to_string())?;
        Self::from_bytes(&bytes)
    }

    /// Whatever stops this leaves the old file whole.
    pub fn write(&self, path: &Path) -> std::io::Result<()> {
        let draft = path.with_added_extension("draft");
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(&self.to_bytes()).and_then(|()| file.sync_all())?;
        std::fs::rename(draft, path)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = serde_json::to_string(&self.header).expect("a header is plain data");
        let mut bytes = format!("{SIGNATURE}{FORMAT}\n{header}\n").into_bytes();
        bytes.extend(self.numbers.iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |how: &str| format!("it is damaged: {how}");
        let rest = bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or("it is not a Hensoku weights file")?;
        let [format, header, body] = rest.splitn(3, |&byte| byte == b'\n').collect::<Vec<_>>()[..] else {
            return Err(damaged("it ends in its header"));
        };
        if let Ok(Ok(format @ 2..)) = str::from_utf8(format).map(str::parse::<u32>) {
            return Err(format!("it has format {format}, from a later version of Hensoku; this one reads {FORMAT}"));
        }
        let (numbers, checksum) = body.split_last_chunk().ok_or_else(|| damaged("it ends after its header"))?;
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() != *checksum {
            return Err(damaged("its checksum is wrong, so it was cut short or altered"));
        }
        let header: Header = serde_json::from_slice(header).map_err(|cause| damaged(&cause.to_string()))?;
        let is_sound = WIDTHS.contains(&header.width)
            && (2..=MAX_ARMIES).contains(&header.layout.armies)
            && header.layout.cells.len() <= MAX_CELLS
            && numbers.len() == 2 * header.numbers();
        let numbers = numbers.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        if is_sound { Ok(Self { header, numbers }) } else { Err(damaged("its numbers do not fit its header")) }
    }
}

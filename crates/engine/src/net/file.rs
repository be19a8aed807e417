//! The weights file: a line with the format, a line of JSON, the numbers, and a checksum of all that.

use super::{Architecture, Form, Header, Identity, Layout, Provenance, TERMS, Weights, WeightsError};
use crate::packing::{pack, unpack};
use hensoku_core::board::{MAX_ARMIES, MAX_CELLS};
use serde::Deserialize;

const SIGNATURE: &str = "hensoku-net ";
/// The format that this version writes, and the newest that it reads.
const FORMAT: u32 = 2;
pub const MAX_FILE: usize = 256 << 20;

/// Format 1 has one form of network, whose width is all that varies.
#[derive(Deserialize)]
struct FormatOneHeader {
    game: Identity,
    provenance: Provenance,
    width: usize,
    layout: Layout,
}

impl From<FormatOneHeader> for Header {
    fn from(FormatOneHeader { game, provenance, width, layout }: FormatOneHeader) -> Self {
        let architecture =
            Architecture { form: Form::Correction, width, threat_width: width, output_buckets: 1, mirrors: false };
        Self { game, provenance, architecture, layout }
    }
}

/// A file, cut at its first two line breaks.
struct Sections<'a> {
    format: u32,
    header: &'a [u8],
    body: &'a [u8],
}

fn damaged(how: impl ToString) -> WeightsError {
    WeightsError::Damaged(how.to_string())
}

impl<'a> Sections<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or(WeightsError::Foreign)?;
        let [format, header, body] = rest.splitn(3, |&byte| byte == b'\n').collect::<Vec<_>>()[..] else {
            return Err(damaged("it ends in its header"));
        };
        match String::from_utf8_lossy(format).parse() {
            Ok(format @ 1..=FORMAT) => Ok(Self { format, header, body }),
            Ok(found) if found > FORMAT => Err(WeightsError::TooNew { found, newest: FORMAT }),
            _ => Err(damaged("its first line names no format")),
        }
    }

    fn header(&self) -> Result<Header, WeightsError> {
        let header = match self.format {
            1 => serde_json::from_slice::<FormatOneHeader>(self.header).map(Header::from),
            _ => serde_json::from_slice(self.header),
        };
        let header = header.map_err(damaged)?;
        let is_sound = header.architecture.is_sound()
            && (2..=MAX_ARMIES).contains(&header.layout.armies)
            && header.layout.cells.len() <= MAX_CELLS;
        if is_sound { Ok(header) } else { Err(damaged("its header describes no network")) }
    }
}

impl Header {
    /// From the start of a weights file. The rest is not looked at.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        Sections::of(bytes)?.header()
    }
}

impl Weights {
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = serde_json::to_string(&self.header).expect("a header is plain data");
        let mut bytes = format!("{SIGNATURE}{FORMAT}\n{header}\n").into_bytes();
        bytes.extend(pack(&self.numbers));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let sections = Sections::of(bytes)?;
        let Some((stored, checksum)) = sections.body.split_last_chunk() else {
            return Err(damaged("it ends after its header"));
        };
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() != *checksum {
            return Err(damaged("its checksum is wrong, so it was cut short or altered"));
        }
        let header = sections.header()?;
        let numbers: Vec<i16> = match sections.format {
            1 => stored.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect(),
            _ => unpack(stored, MAX_FILE).map_err(damaged)?,
        };
        if numbers.len() != header.numbers() {
            return Err(damaged("its numbers do not fit its header"));
        }
        // Format 1 does not say that a file has terms alone, but then all its other numbers are 0.
        let has_terms_alone = sections.format == 1 && numbers[..numbers.len() - TERMS].iter().all(|&n| n == 0);
        let weights = Self { header, numbers };
        Ok(if has_terms_alone { weights.terms_alone() } else { weights })
    }

    /// Tells networks apart.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(bytemuck::cast_slice(&self.numbers))
    }
}

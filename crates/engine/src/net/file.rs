//! The weights file: a line with the format, a line of JSON, the numbers, and a checksum of all that.

use super::{Architecture, Form, Header, Identity, Layout, Provenance, TERMS, Weights, WeightsError};
use crate::packing::{UnpackError, pack, unpack};
use crate::search::TunedValues;
use hensoku_core::board::{MAX_ARMIES, MAX_CELLS};
use serde::Deserialize;

const SIGNATURE: &str = "hensoku-net ";
/// The format that this version writes, and the newest that it reads.
const FORMAT: u32 = 2;
/// In bytes, for a file and for its numbers once they are unpacked.
pub const MAX_FILE: usize = 256 << 20;

/// What is wrong with a file that begins like a weights file.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it ends in its header")]
    EndsInHeader,
    #[error("its first line names no format")]
    NoFormat,
    #[error(transparent)]
    HeaderSyntax(serde_json::Error),
    #[error("its header describes no network")]
    InvalidHeader,
    #[error("it ends after its header")]
    EndsAfterHeader,
    #[error("its checksum is wrong, so it was cut short or altered")]
    WrongChecksum,
    #[error(transparent)]
    Packing(UnpackError),
    #[error("its numbers do not fit its header")]
    WrongLength,
}

impl From<Damage> for WeightsError {
    fn from(damage: Damage) -> Self {
        Self::Damaged(damage)
    }
}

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
        Self { game, provenance, architecture, layout, search: TunedValues::new() }
    }
}

/// A file, cut at its first two line breaks.
struct Sections<'a> {
    format: u32,
    header: &'a [u8],
    body: &'a [u8],
}

impl<'a> Sections<'a> {
    fn split(bytes: &'a [u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or(WeightsError::Foreign)?;
        let mut lines = rest.splitn(3, |&byte| byte == b'\n');
        let format = lines.next().ok_or(Damage::EndsInHeader)?;
        let header = lines.next().ok_or(Damage::EndsInHeader)?;
        let body = lines.next().ok_or(Damage::EndsInHeader)?;

        match String::from_utf8_lossy(format).parse() {
            Ok(format @ 1..=FORMAT) => Ok(Self { format, header, body }),
            Ok(found) if found > FORMAT => Err(WeightsError::TooNew { found, newest: FORMAT }),
            _ => Err(Damage::NoFormat.into()),
        }
    }

    fn parse_header(&self) -> Result<Header, Damage> {
        let parsed = match self.format {
            1 => serde_json::from_slice::<FormatOneHeader>(self.header).map(Header::from),
            _ => serde_json::from_slice(self.header),
        };
        let header = parsed.map_err(Damage::HeaderSyntax)?;

        let is_valid = header.architecture.is_sound()
            && (2..=MAX_ARMIES).contains(&header.layout.armies)
            && header.layout.cells.len() <= MAX_CELLS;
        if !is_valid {
            return Err(Damage::InvalidHeader);
        }
        Ok(header)
    }
}

impl Header {
    /// From the start of a weights file. The rest is not looked at.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Sections::split(bytes)?.parse_header()?)
    }
}

impl Weights {
    /// The contents of a weights file, in the newest format.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = serde_json::to_string(&self.header).expect("a header is plain data");
        let mut bytes = format!("{SIGNATURE}{FORMAT}\n{header}\n").into_bytes();
        bytes.extend(pack(&self.numbers));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a weights file of any format up to the newest.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let sections = Sections::split(bytes)?;
        let (stored, checksum) = sections.body.split_last_chunk().ok_or(Damage::EndsAfterHeader)?;
        let checked = &bytes[..bytes.len() - checksum.len()];
        if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
            return Err(Damage::WrongChecksum.into());
        }

        let header = sections.parse_header()?;
        let numbers: Vec<i16> = match sections.format {
            1 => stored.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect(),
            _ => unpack(stored, MAX_FILE).map_err(Damage::Packing)?,
        };
        if numbers.len() != header.numbers() {
            return Err(Damage::WrongLength.into());
        }

        // Format 1 does not say that a file has terms alone, but then all its other numbers are 0.
        let has_terms_alone =
            sections.format == 1 && numbers[..numbers.len() - TERMS].iter().all(|&number| number == 0);
        let weights = Self { header, numbers };
        Ok(if has_terms_alone { weights.terms_alone() } else { weights })
    }

    /// Tells networks apart.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(bytemuck::cast_slice(&self.numbers))
    }
}

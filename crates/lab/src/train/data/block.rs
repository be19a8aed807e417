//! A block: some games, packed together behind a header. It is what is written, checked and read in one go.

use super::{Amount, PlayedGame};
use crate::train::DataError;
use hensoku_engine::packing::{pack, unpack};
use std::io::{self, BufRead, Read, Seek, SeekFrom};

/// Five little-endian numbers: the body's length, the games, the positions, the body's CRC, and the CRC of those four.
const HEADER_LENGTH: usize = 20;
const CHECKED_LENGTH: usize = 16;
const MAX_BODY: usize = 16 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Where its header begins.
    pub offset: u64,
    length: u32,
    pub amount: Amount,
    pub checksum: u32,
}

impl Block {
    /// The block that these games make at an offset, and its bytes.
    pub fn encode(games: &[PlayedGame], offset: u64) -> (Self, Vec<u8>) {
        let body = pack(games);
        let block =
            Self { offset, length: body.len() as u32, amount: Amount::of(games), checksum: crc32fast::hash(&body) };
        let fields = [block.length, block.amount.games as u32, block.amount.positions as u32, block.checksum];
        let mut bytes: Vec<u8> = fields.into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.extend(body);
        (block, bytes)
    }

    fn from_header(header: &[u8; HEADER_LENGTH], offset: u64) -> Option<Self> {
        let fields: [[u8; 4]; 5] = bytemuck::cast(*header);
        let [length, games, positions, checksum, header_checksum] = fields.map(u32::from_le_bytes);
        let is_sound = crc32fast::hash(&header[..CHECKED_LENGTH]) == header_checksum && length as usize <= MAX_BODY;
        let amount = Amount { games: games.into(), positions: positions.into() };
        is_sound.then_some(Self { offset, length, amount, checksum })
    }

    pub fn end(&self) -> u64 {
        self.offset + HEADER_LENGTH as u64 + u64::from(self.length)
    }

    /// Equal blocks have equal keys, wherever they lie.
    pub fn key(&self) -> [u64; 3] {
        [self.checksum.into(), self.length.into(), self.amount.positions]
    }

    pub fn read_body(&self, mut file: impl Read + Seek) -> io::Result<Vec<u8>> {
        let mut body = vec![0; self.length as usize];
        file.seek(SeekFrom::Start(self.offset + HEADER_LENGTH as u64))?;
        file.read_exact(&mut body)?;
        Ok(body)
    }

    pub fn decode(&self, body: &[u8]) -> Result<Vec<PlayedGame>, DataError> {
        let games: Option<Vec<PlayedGame>> = unpack(body, MAX_BODY).ok();
        match games {
            Some(games) if crc32fast::hash(body) == self.checksum && Amount::of(&games) == self.amount => Ok(games),
            _ => Err(DataError::DamagedBlock(self.offset)),
        }
    }
}

/// Checks and lists the blocks from here to the end, but for a last one that was not written whole.
pub fn scan(input: &mut (impl BufRead + Seek)) -> Result<Vec<Block>, DataError> {
    let mut offset = input.stream_position()?;
    let mut blocks = Vec::new();
    let mut header = [0; HEADER_LENGTH];
    let mut body = Vec::new();
    while fill(input, &mut header)? {
        let Some(block) = Block::from_header(&header, offset) else {
            // After a power cut, a file can have its new length and not yet its new bytes.
            let is_unwritten = header == [0; HEADER_LENGTH] && has_only_zeros(input)?;
            return if is_unwritten { Ok(blocks) } else { Err(DataError::DamagedBlock(offset)) };
        };
        body.resize(block.length as usize, 0);
        if !fill(input, &mut body)? {
            break;
        }
        if crc32fast::hash(&body) != block.checksum {
            return Err(DataError::DamagedBlock(offset));
        }
        offset = block.end();
        blocks.push(block);
    }
    Ok(blocks)
}

/// Returns whether the input had enough.
fn fill(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(buffer) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        Err(error) => Err(error),
    }
}

fn has_only_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    let other = input.bytes().find(|byte| !matches!(byte, Ok(0)));
    Ok(other.transpose()?.is_none())
}

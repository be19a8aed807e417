//! The file that a run adds its games to.

use super::block::{Block, scan};
use super::heading::{FORMAT, Heading, LINE_MEGABYTES, SIGNATURE};
use super::{Amount, PlayedGame, format_one};
use crate::train::{DataError, TrainError};
use hensoku_core::game::Game;
use hensoku_play::files::{FileError, draft_of};
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// A block is written once it has so many positions, or has taken so many nodes. That is all that a kill can cost.
const BLOCK_POSITIONS: u64 = 4096;
const BLOCK_NODES: u64 = 2_000_000;

/// Only one program at a time can have it.
pub struct GameWriter {
    pub(super) file: File,
    pub(super) path: PathBuf,
    pub(super) blocks: Vec<Block>,
    length: u64,
    written: Amount,
    waiting: Vec<PlayedGame>,
    waiting_nodes: u64,
}

impl GameWriter {
    /// Creates the file, or checks the one that is there and brings it to the present format.
    pub fn open(path: &Path, start: &Game) -> Result<Self, TrainError> {
        let unwritable = FileError::to("write", path);
        let mut file = File::options().read(true).append(true).create(true).open(path).map_err(&unwritable)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(TrainError::Locked(path.into()));
        }
        ensure_heading(&mut file, path, &Heading::line(&start.variant)).map_err(&unwritable)?;

        let mut input = BufReader::new(&file);
        if Heading::read(&mut input, &start.variant).map_err(|cause| cause.of(path))?.format < FORMAT {
            upgrade(input, path, start).map_err(|cause| cause.of(path))?;
            return Self::open(path, start);
        }
        let first_block = input.stream_position().map_err(&unwritable)?;
        let blocks = scan(&mut input).map_err(|cause| cause.of(path))?;
        let length = blocks.last().map_or(first_block, Block::end);
        shorten(path, length).map_err(&unwritable)?;
        let written = blocks.iter().fold(Amount::default(), |sum, block| sum + block.amount);
        Ok(Self { file, path: path.into(), blocks, length, written, waiting: Vec::new(), waiting_nodes: 0 })
    }

    /// What it has, written or not.
    pub fn amount(&self) -> Amount {
        self.written + Amount::of(&self.waiting)
    }

    /// Takes a game whose searches came to so many nodes.
    pub fn add(&mut self, game: PlayedGame, nodes: u64) -> Result<(), FileError> {
        self.waiting.push(game);
        self.waiting_nodes += nodes;
        if Amount::of(&self.waiting).positions >= BLOCK_POSITIONS || self.waiting_nodes >= BLOCK_NODES {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<(), FileError> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let (block, bytes) = Block::encode(&self.waiting, self.length);
        self.file.write_all(&bytes).map_err(FileError::to("write", &self.path))?;
        self.length = block.end();
        self.written = self.written + block.amount;
        self.blocks.push(block);
        self.waiting.clear();
        self.waiting_nodes = 0;
        Ok(())
    }
}

/// Writes the heading of a new file, or of one whose heading was cut short, in whichever format. Neither has any games.
fn ensure_heading(file: &mut File, path: &Path, heading: &[u8]) -> std::io::Result<()> {
    let mut first_line = Vec::new();
    BufReader::new(&*file).take((LINE_MEGABYTES << 20) as u64).read_until(b'\n', &mut first_line)?;
    let is_ours = first_line.starts_with(SIGNATURE) || SIGNATURE.starts_with(&first_line);
    let is_cut = !first_line.ends_with(b"\n") && first_line.len() as u64 == file.metadata()?.len();
    if is_ours && is_cut {
        shorten(path, 0)?;
        file.write_all(heading)?;
    }
    file.rewind()
}

/// Windows cannot shorten a file through a handle that appends.
fn shorten(path: &Path, length: u64) -> std::io::Result<()> {
    File::options().write(true).open(path)?.set_len(length)
}

/// The old file stays until the new one is whole.
fn upgrade(old_games: BufReader<&File>, path: &Path, start: &Game) -> Result<(), DataError> {
    let draft = draft_of(path);
    let file = File::create(&draft)?;
    if let Err(cause) = format_one::convert(old_games, start, &file) {
        std::fs::remove_file(&draft)?;
        return Err(cause);
    }
    file.sync_all()?;
    Ok(std::fs::rename(draft, path)?)
}

//! All the games that a run learns from. Only an index of their blocks is kept in memory.

use super::block::{Block, scan};
use super::heading::{FORMAT, Heading};
use super::{Amount, GameWriter, PlayedGame, format_one};
use crate::train::{DataError, TrainError};
use hensoku_core::game::Game;
use hensoku_play::files::FileError;
use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// A file that is only read, such as one from another machine.
struct Shard {
    path: PathBuf,
    /// A temporary copy in the present format, if it has an older one.
    converted: Option<File>,
}

/// Counts the blocks of the shards, and then the run's own.
pub type BlockIndex = usize;

pub struct DataSet {
    pub own: GameWriter,
    shards: Vec<Shard>,
    /// Each with the index of its shard.
    borrowed: Vec<(usize, Block)>,
    /// Readers share each open file's position.
    reading: Mutex<()>,
}

impl DataSet {
    /// A block that is there twice, as when two shards had one seed, counts once.
    pub fn open(own: GameWriter, paths: &[PathBuf], start: &Game) -> Result<Self, TrainError> {
        let mut seen: HashSet<_> = own.blocks.iter().map(Block::key).collect();
        let mut set = Self { own, shards: Vec::new(), borrowed: Vec::new(), reading: Mutex::default() };
        for (index, path) in paths.iter().enumerate() {
            let file = File::open(path).map_err(FileError::to("read", path))?;
            let (converted, blocks) = read_shard(&file, start).map_err(|cause| cause.of(path))?;
            set.shards.push(Shard { path: path.clone(), converted });
            set.borrowed
                .extend(blocks.into_iter().filter(|block| seen.insert(block.key())).map(|block| (index, block)));
        }
        Ok(set)
    }

    pub fn amount(&self) -> Amount {
        self.borrowed.iter().fold(self.own.amount(), |sum, (_, block)| sum + block.amount)
    }

    pub fn blocks(&self) -> usize {
        self.borrowed.len() + self.own.blocks.len()
    }

    pub fn first_own_block(&self) -> BlockIndex {
        self.borrowed.len()
    }

    pub fn positions_in(&self, index: BlockIndex) -> u64 {
        self.locate(index).1.amount.positions
    }

    fn locate(&self, index: BlockIndex) -> (Option<&Shard>, &Block) {
        match self.borrowed.get(index) {
            Some((shard, block)) => (Some(&self.shards[*shard]), block),
            None => (None, &self.own.blocks[index - self.borrowed.len()]),
        }
    }

    /// Hands over each game of a block, with a number that is the same whenever it is read.
    ///
    /// `take` returns `None` if the game does not fit the rules.
    pub fn each_game(
        &self,
        index: BlockIndex,
        mut take: impl FnMut(&PlayedGame, u64) -> Option<()>,
    ) -> Result<(), TrainError> {
        let (shard, block) = self.locate(index);
        let path: &Path = shard.map_or(&self.own.path, |shard| &shard.path);
        let games = self.read(shard, block).map_err(|cause| cause.of(path))?;
        for (number, game) in (u64::from(block.checksum)..).zip(&games) {
            take(game, number).ok_or_else(|| DataError::IllegalGame(block.offset).of(path))?;
        }
        Ok(())
    }

    fn read(&self, shard: Option<&Shard>, block: &Block) -> Result<Vec<PlayedGame>, DataError> {
        let reading = self.reading.lock().expect("reading does not panic");
        let body = match shard {
            None => block.read_body(&self.own.file)?,
            Some(Shard { converted: Some(file), .. }) => block.read_body(file)?,
            // There may be more shards than a process can keep open.
            Some(Shard { path, .. }) => block.read_body(File::open(path)?)?,
        };
        drop(reading);
        block.decode(&body)
    }
}

/// Its blocks, and the converted copy that has them if the file is of an older format.
fn read_shard(file: &File, start: &Game) -> Result<(Option<File>, Vec<Block>), DataError> {
    let mut input = BufReader::new(file);
    if Heading::read(&mut input, &start.variant)?.format == FORMAT {
        return Ok((None, scan(&mut input)?));
    }
    let mut converted = tempfile::tempfile()?;
    format_one::convert(input, start, &converted)?;
    converted.rewind()?;
    let (_, blocks) = read_shard(&converted, start)?;
    Ok((Some(converted), blocks))
}

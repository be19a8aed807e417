//! The games of self-play on disk: a line of JSON that names the game, then one for each game played.

use crate::net::Identity;
use crate::pgn::FileError;
use crate::variant::Variant;
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

/// The newest format that this version reads.
const FORMAT: u32 = 1;
const LONGEST_LINE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Heading {
    hensoku_games: u32,
    game: Identity,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// From the game's start, with a space between turns and a comma between the steps of one.
    pub turns: String,
    /// For each turn that was searched, centipawns for its player.
    pub scores: Vec<Option<i32>>,
    /// Each side's share of the point.
    pub shares: Vec<f32>,
}

/// A file that games are added to. Only one program at a time can have it.
pub struct Archive {
    file: File,
    path: PathBuf,
}

impl Archive {
    /// Creates the file, or hands over the games that it has.
    pub fn open(
        path: &Path,
        variant: &Variant,
        take: impl FnMut(PlayedGame) -> Result<(), String>,
    ) -> Result<Self, Box<dyn Error>> {
        let unwritable = FileError::to("write", path);
        let file = File::options().read(true).append(true).create(true).open(path).map_err(&unwritable)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(format!("another run is writing to {}", path.display()).into());
        }
        let mut archive = Self { file, path: path.into() };
        if archive.file.metadata().map_err(&unwritable)?.len() == 0 {
            archive.add_line(&Heading { hensoku_games: FORMAT, game: Identity::of(variant) })?;
        } else {
            let sound_length = read_games(&archive.file, path, variant, take)?;
            // Windows cannot shorten a file through a handle that appends.
            File::options().write(true).open(path).and_then(|file| file.set_len(sound_length)).map_err(&unwritable)?;
        }
        Ok(archive)
    }

    /// Hands over the games of a file, and leaves it as it is.
    pub fn read(
        path: &Path,
        variant: &Variant,
        take: impl FnMut(PlayedGame) -> Result<(), String>,
    ) -> Result<(), String> {
        let file = File::open(path).map_err(|cause| FileError::to("read", path)(cause).to_string())?;
        read_games(&file, path, variant, take).map(drop)
    }

    pub fn add(&mut self, game: &PlayedGame) -> Result<(), FileError> {
        self.add_line(game)
    }

    fn add_line(&mut self, value: &impl Serialize) -> Result<(), FileError> {
        let line = serde_json::to_string(value).expect("it is plain data") + "\n";
        self.file.write_all(line.as_bytes()).map_err(FileError::to("write", &self.path))
    }
}

/// Returns the length of the whole lines. A kill can leave part of one after them.
fn read_games(
    file: &File,
    path: &Path,
    variant: &Variant,
    mut take: impl FnMut(PlayedGame) -> Result<(), String>,
) -> Result<u64, String> {
    let refusal = |cause: String| format!("cannot use {}: {cause}", path.display());
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let mut read_line = |line: &mut Vec<u8>| match reader.by_ref().take(LONGEST_LINE).read_until(b'\n', line) {
        Ok(length) if length as u64 == LONGEST_LINE => {
            Err(refusal(format!("a line has at most {} MB", LONGEST_LINE >> 20)))
        }
        length => length.map_err(|cause| refusal(cause.to_string())),
    };
    let mut length = read_line(&mut line)?;
    let heading: Heading =
        serde_json::from_slice(&line).map_err(|_| refusal("it is not a file of Hensoku's self-play".into()))?;
    if heading.hensoku_games > FORMAT {
        return Err(refusal(format!("it is from a later version of Hensoku; this one reads format {FORMAT}")));
    }
    heading.game.admit(variant).map_err(refusal)?;
    for number in 2.. {
        line.clear();
        read_line(&mut line)?;
        if !line.ends_with(b"\n") {
            break;
        }
        let game = serde_json::from_slice(&line).map_err(|_| "it is damaged".to_string());
        game.and_then(&mut take).map_err(|cause| refusal(format!("line {number}: {cause}")))?;
        length += line.len();
    }
    Ok(length as u64)
}

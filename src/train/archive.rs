//! The games of self-play on disk: a line of JSON that names the game, then one for each game played.

use crate::files::{FileError, bounded_lines};
use crate::net::Identity;
use crate::variant::Variant;
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

/// The newest format that this version reads.
const FORMAT: u32 = 1;
const LINE_MEGABYTES: usize = 16;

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
        let (mut archive, heading) = (
            Self { file, path: path.into() },
            line_of(&Heading { hensoku_games: FORMAT, game: Identity::of(variant) }),
        );
        // A full disk can cut even the heading short.
        let is_new = archive.file.metadata().map_err(&unwritable)?.len() < heading.len() as u64
            && heading.as_bytes().starts_with(&std::fs::read(path).map_err(&unwritable)?);
        let sound_length = if is_new { 0 } else { read_games(&archive.file, path, variant, take)? };
        // Windows cannot shorten a file through a handle that appends.
        File::options().write(true).open(path).and_then(|file| file.set_len(sound_length)).map_err(&unwritable)?;
        if is_new {
            archive.write(&heading)?;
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
        self.write(&line_of(game))
    }

    fn write(&mut self, line: &str) -> Result<(), FileError> {
        self.file.write_all(line.as_bytes()).map_err(FileError::to("write", &self.path))
    }
}

fn line_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data") + "\n"
}

/// Returns the length of the whole lines. A kill can leave part of one after them.
fn read_games(
    file: &File,
    path: &Path,
    variant: &Variant,
    mut take: impl FnMut(PlayedGame) -> Result<(), String>,
) -> Result<u64, String> {
    let refusal = |cause: String| format!("cannot use {}: {cause}", path.display());
    let mut lines = bounded_lines(BufReader::new(file), LINE_MEGABYTES)
        .map(|line| line.map_err(|cause| refusal(cause.to_string())));
    let line = lines.next().transpose()?.unwrap_or_default();
    let mut length = line.len();
    let heading: Heading =
        serde_json::from_slice(&line).map_err(|_| refusal("it is not a file of Hensoku's self-play".into()))?;
    if heading.hensoku_games > FORMAT {
        return Err(refusal(format!("it is from a later version of Hensoku; this one reads format {FORMAT}")));
    }
    heading.game.admit(variant).map_err(refusal)?;
    for (number, line) in (2..).zip(lines) {
        let line = line?;
        if !line.ends_with(b"\n") {
            break;
        }
        let game = serde_json::from_slice(&line).map_err(|_| "it is damaged".to_string());
        game.and_then(&mut take).map_err(|cause| refusal(format!("line {number}: {cause}")))?;
        length += line.len();
    }
    Ok(length as u64)
}

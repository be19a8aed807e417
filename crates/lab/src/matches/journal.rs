//! A match's only state is its PGN file. Each game's tags say which match and round it is.

use hensoku_core::pgn::{Lexer, Scoresheet, Tags, read_result};
use hensoku_play::files::FileError;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub const MATCH_TAG: &str = "Match";
pub const SEED_TAG: &str = "Seed";
pub const EVENT: &str = "Hensoku match";
/// A game that was being written lies within so many bytes of the end.
const TAIL: u64 = 8 << 20;

/// What the tags of one game say.
pub struct Entry {
    pub fingerprint: String,
    pub seed: u64,
    pub round: (u64, u64),
    /// Each side's engine and its share of `WHOLE`.
    pub shares: Vec<(String, u8)>,
    pub termination: String,
}

impl Entry {
    /// `None` unless the game is of a match and whole, which the result that ends its moves shows.
    pub fn of(tags: &Tags, result: Option<&str>) -> Option<Self> {
        let ((cycle, place), shares) = (tags.get("Round")?.split_once('.')?, read_result(result?)?);
        let names: Vec<String> =
            tags.player_tags().iter().map(|tag| tags.get(tag).map(String::from)).collect::<Option<_>>()?;
        (names.len() == shares.len() && tags.get("Result") == result).then_some(Self {
            fingerprint: tags.get(MATCH_TAG)?.into(),
            seed: tags.get(SEED_TAG)?.parse().ok()?,
            round: (cycle.parse().ok()?, place.parse().ok()?),
            shares: names.into_iter().zip(shares).collect(),
            termination: tags.get("Termination")?.into(),
        })
    }
}

pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens a file to add games to, and returns the match games that it has. Other games in it are left alone.
    pub fn open(path: &Path) -> Result<(Self, Vec<Entry>), FileError> {
        let open = || {
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            let mut entries = Vec::new();
            if file.metadata()?.is_file() {
                // A file system without locks is no reason to refuse.
                if let Err(TryLockError::WouldBlock) = file.try_lock() {
                    return Err(io::Error::other("another match is writing to it"));
                }
                mend(&mut file, path)?;
                file.rewind()?;
                for game in Lexer::new(BufReader::new(&file)) {
                    entries.extend(game.map(|game| Entry::of(&game.tags, game.result.as_deref()))?);
                }
            }
            Ok((Self { file, path: path.into() }, entries))
        };
        open().map_err(FileError::to("write", path))
    }

    pub fn add(&mut self, game: &Scoresheet) -> Result<(), FileError> {
        self.file.write_all(format!("{game}\n").as_bytes()).map_err(FileError::to("write", &self.path))
    }
}

/// Takes off a game that a killed runner has left half written, and ends the file with a blank line.
fn mend(file: &mut File, path: &Path) -> io::Result<()> {
    let (first_line, mut tail) = (format!("[Event \"{EVENT}\"]\n").into_bytes(), Vec::new());
    let offset = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL)))?;
    file.read_to_end(&mut tail)?;
    let begins_game = |&at: &usize| {
        (at == 0 || tail[..at].ends_with(b"\n\n")) && tail[at..].iter().zip(&first_line).all(|(a, b)| a == b)
    };
    if let Some(start) = (0..tail.len()).rev().find(begins_game)
        && let [game] = &Lexer::new(&tail[start..]).collect::<io::Result<Vec<_>>>()?[..]
        && Entry::of(&game.tags, game.result.as_deref()).is_none()
        && (game.result.is_none() || !tail.ends_with(b"\n"))
    {
        // Windows cannot shorten a file that is open only for adding to.
        File::options().write(true).open(path)?.set_len(offset + start as u64)?;
        tail.truncate(start);
    }
    let line_ends = tail.iter().rev().take(2).take_while(|&&byte| byte == b'\n').count();
    file.write_all(&b"\n\n"[if tail.is_empty() { 2 } else { line_ends }..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_games_and_nothing_else() {
        let game = |round: &str| {
            let tags = format!(
                "[Round \"{round}\"]\n[White \"a\"]\n[Red \"b\"]\n[Black \"a\"]\n[Seats \"White Red Black\"]\n"
            );
            let more = "[Result \"1-0-0\"]\n[Match \"f\"]\n[Seed \"7\"]\n[Termination \"normal\"]\n";
            format!("[Event \"{EVENT}\"]\n{tags}{more}\n1. e4 {{+0.10/3}} 1-0-0\n\n")
        };
        let (kept, last) = (format!("1. d4 *\n\n{}", game("1.1")), game("1.2"));
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        for length in 0..=last.len() {
            std::fs::write(&path, [&kept, &last[..length]].concat()).unwrap();
            let (entries, is_whole) = (Journal::open(&path).unwrap().1, length >= last.len() - 2);
            assert_eq!(entries.len(), 1 + usize::from(is_whole));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), kept.clone() + if is_whole { &last } else { "" });
        }
    }
}

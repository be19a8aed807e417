//! A tournament's only state is its PGN file. Each game's tags say which tournament and round it is.

use super::Round;
use hensoku_core::pgn::{Lexer, Scoresheet, Tags, parse_result};
use hensoku_play::files::{FileError, ensure_pgn_or_absent};
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(super) const MATCH_TAG: &str = "Match";
pub(super) const SEED_TAG: &str = "Seed";
pub(super) const DIGEST_TAG: &str = "MovesDigest";
pub(super) const LUCK_TAG: &str = "Luck";
pub(super) const EVENT: &str = "Hensoku match";
/// A game that was being written lies within so many bytes of the end.
const TAIL_BYTES: u64 = 8 << 20;

/// What the tags of one game say.
pub struct GameSummary {
    pub fingerprint: String,
    pub seed: u64,
    pub round: Round,
    /// By side.
    pub shares: Vec<EngineShare>,
    pub termination: String,
    /// The digest of its moves. A game without one is taken to be like no other.
    pub moves: Option<u64>,
    /// What the dice have given to the first side, if that was measured.
    pub luck: Option<f64>,
}

pub struct EngineShare {
    pub name: String,
    /// Of `WHOLE`.
    pub share: u8,
}

impl GameSummary {
    /// `None` unless the game is of a tournament and whole, which the `result` that ends its moves shows.
    pub fn of(tags: &Tags, result: Option<&str>) -> Option<Self> {
        let player_tags = tags.player_tags();
        let result_shares = parse_result(result?)?;
        if player_tags.len() != result_shares.len() || tags.get("Result") != result {
            return None;
        }

        let mut shares = Vec::new();
        for (tag, share) in player_tags.into_iter().zip(result_shares) {
            shares.push(EngineShare { name: tags.get(tag)?.into(), share });
        }
        Some(Self {
            fingerprint: tags.get(MATCH_TAG)?.into(),
            seed: tags.get(SEED_TAG)?.parse().ok()?,
            round: Round::parse(tags.get("Round")?)?,
            shares,
            termination: tags.get("Termination")?.into(),
            moves: tags.get(DIGEST_TAG).and_then(|digest| u64::from_str_radix(digest, 16).ok()),
            luck: tags.get(LUCK_TAG).and_then(|luck| luck.parse().ok()).filter(|luck: &f64| luck.is_finite()),
        })
    }
}

/// A file that games are added to as they end. It is locked while it is open.
pub struct PgnFile {
    file: File,
    path: PathBuf,
}

impl PgnFile {
    /// Also returns the tournament games that the file has. Other games in it are left alone.
    pub fn open(path: &Path) -> Result<(Self, Vec<GameSummary>), FileError> {
        ensure_pgn_or_absent(path)?;
        let unwritable = FileError::to("write", path);
        let file = File::options().read(true).append(true).create(true).open(path).map_err(&unwritable)?;
        let mut pgn = Self { file, path: path.into() };
        let entries = pgn.recover().map_err(&unwritable)?;
        Ok((pgn, entries))
    }

    pub fn add(&mut self, game: &Scoresheet) -> Result<(), FileError> {
        self.file.write_all(format!("{game}\n").as_bytes()).map_err(FileError::to("write", &self.path))
    }

    /// Locks, repairs and reads the file, unless it is a pipe or a device.
    fn recover(&mut self) -> io::Result<Vec<GameSummary>> {
        if !self.file.metadata()?.is_file() {
            return Ok(Vec::new());
        }
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = self.file.try_lock() {
            return Err(io::Error::other("another match is writing to it"));
        }
        self.repair()?;

        self.file.rewind()?;
        let mut entries = Vec::new();
        for game in Lexer::new(BufReader::new(&self.file)) {
            let game = game?;
            if let Some(entry) = GameSummary::of(&game.tags, game.result.as_deref()) {
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    /// Takes off a game that a killed runner has left half written, and ends the file with a blank line.
    fn repair(&mut self) -> io::Result<()> {
        let tail_offset = self.file.metadata()?.len().saturating_sub(TAIL_BYTES);
        let mut tail = Vec::new();
        self.file.seek(SeekFrom::Start(tail_offset))?;
        self.file.read_to_end(&mut tail)?;

        if let Some(start) = start_of_last_game(&tail)
            && is_half_written(&tail[start..])?
        {
            // Windows cannot shorten a file that is open only for adding to.
            File::options().write(true).open(&self.path)?.set_len(tail_offset + start as u64)?;
            tail.truncate(start);
        }

        let missing_line_ends: &[u8] = match tail[..] {
            [] | [.., b'\n', b'\n'] => b"",
            [.., b'\n'] => b"\n",
            _ => b"\n\n",
        };
        self.file.write_all(missing_line_ends)
    }
}

/// Where the last tournament game begins. Even its first line may be cut short.
fn start_of_last_game(text: &[u8]) -> Option<usize> {
    let first_line = format!("[Event \"{EVENT}\"]\n").into_bytes();
    (0..text.len()).rev().find(|&offset| {
        let (before, after) = text.split_at(offset);
        let follows_blank_line = before.is_empty() || before.ends_with(b"\n\n");
        follows_blank_line && (after.starts_with(&first_line) || first_line.starts_with(after))
    })
}

fn is_half_written(text: &[u8]) -> io::Result<bool> {
    let games = Lexer::new(text).collect::<io::Result<Vec<_>>>()?;
    let [game] = &games[..] else { return Ok(false) };
    let is_whole = GameSummary::of(&game.tags, game.result.as_deref()).is_some();
    let breaks_off = game.result.is_none() || !text.ends_with(b"\n");
    Ok(!is_whole && breaks_off)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(round: &str) -> String {
        let players = "[White \"a\"]\n[Red \"b\"]\n[Black \"a\"]\n[Seats \"White Red Black\"]\n";
        let result = "[Result \"1-0-0\"]\n[Match \"f\"]\n[Seed \"7\"]\n[Termination \"normal\"]\n";
        format!("[Event \"{EVENT}\"]\n[Round \"{round}\"]\n{players}{result}\n1. e4 {{+0.10/3}} 1-0-0\n\n")
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_games_and_nothing_else() {
        let kept = format!("1. d4 *\n\n{}", game("1.1"));
        let last = game("1.2");
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        for length in 0..=last.len() {
            std::fs::write(&path, [&kept, &last[..length]].concat()).unwrap();
            let (_, entries) = PgnFile::open(&path).unwrap();
            let text = std::fs::read_to_string(&path).unwrap();

            if length >= last.trim_end().len() {
                assert_eq!(entries.len(), 2);
                assert_eq!(text, format!("{kept}{last}"));
            } else {
                assert_eq!(entries.len(), 1);
                assert_eq!(text, kept);
            }
        }
    }
}

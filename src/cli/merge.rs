//! `hensoku merge`

use super::CommandResult;
use super::files::{Progress, ensure_distinct};
use super::matches::Summary;
use super::position::VariantFiles;
use clap::Args;
use hensoku_core::pgn::Replayer;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_lab::matches::{GameSummary, Round, Standings};
use hensoku_lab::repeats::repeat_digest;
use hensoku_play::files::{ensure_pgn_or_absent, games_in, replace_file};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Merge {
    /// The PGN files of a match's shards
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// Write all the games here, in order and once each
    #[arg(long, visible_alias = "out", value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Replace that file even if it has other games
    #[arg(long, requires = "pgn")]
    force: bool,
    /// Take only the games with this Match tag, from files that hold several matches
    #[arg(long = "match", value_name = "TAG")]
    fingerprint: Option<String>,
    #[command(flatten)]
    files: VariantFiles,
    #[command(flatten)]
    summary: Summary,
}

struct MergedGame {
    entry: GameSummary,
    /// Empty unless the game has been replayed.
    pgn: String,
}

/// By seed and round.
type MergedGames = BTreeMap<(u64, Round), MergedGame>;

impl Merge {
    pub fn run(&self) -> CommandResult {
        let sprt = self.summary.sprt()?;
        let mut progress = Progress::new("games", None);
        let mut replayer = Replayer::new(self.files.catalogue()?, self.files.start_of(Some(DEFAULT_GAME))?);
        let mut games = MergedGames::new();
        for path in &self.shards {
            self.read_shard(path, &mut replayer, &mut games, &mut progress)?;
        }

        let first = games.values().next().ok_or("the files have no game from hensoku match")?;
        let mut standings = Standings::new([], first.entry.shares.len(), sprt);
        for game in games.values() {
            standings.count(&game.entry);
        }

        if let Some(path) = &self.pgn {
            self.protect(path, &games)?;
            let text: String = games.values().map(|game| game.pgn.as_str()).collect();
            replace_file(path, text.as_bytes())?;
        }
        progress.bar.suspend(|| self.summary.show(&standings));
        progress.finish("game")
    }

    /// Refuses to replace an input, a file that is not PGN, or unless forced one with a game that would be lost.
    fn protect(&self, path: &Path, games: &MergedGames) -> CommandResult {
        let variant_files = self.files.inputs();
        let inputs: Vec<&Path> = self.shards.iter().chain(&variant_files).map(PathBuf::as_path).collect();
        ensure_distinct(path, &inputs)?;
        ensure_pgn_or_absent(path)?;
        if self.force || !path.is_file() {
            return Ok(());
        }

        for text in games_in(path)? {
            let text = text?;
            let entry = GameSummary::of(&text.tags, text.result.as_deref());
            if !entry.is_some_and(|entry| is_among(&entry, games)) {
                let cause = "it is not among the merged games, and would be lost; --force replaces the file";
                return Err(format!("{}: {}", path.display(), text.reject_at(text.line, cause)).into());
            }
        }
        Ok(())
    }

    /// Adds the games that are new, and reports those that are unsound.
    fn read_shard(
        &self,
        path: &Path,
        replayer: &mut Replayer,
        games: &mut MergedGames,
        progress: &mut Progress,
    ) -> CommandResult {
        for text in games_in(path)? {
            let text = text?;
            let Some(mut entry) = GameSummary::of(&text.tags, text.result.as_deref()) else {
                progress.report(path, text.reject_at(text.line, "it is not a whole game from hensoku match"));
                continue;
            };
            if self.fingerprint.as_ref().is_some_and(|wanted| *wanted != entry.fingerprint) {
                continue;
            }
            if let Some(first) = games.values().next()
                && first.entry.fingerprint != entry.fingerprint
            {
                let cause = format!(
                    "it is of another match, with other rules, engines or settings; choose --match {} or --match {}",
                    first.entry.fingerprint, entry.fingerprint
                );
                return Err(format!("{}: {}", path.display(), text.reject_at(text.line, cause)).into());
            }

            // The standings need only the tags, if those have the digest of the moves.
            let mut pgn = String::new();
            if self.pgn.is_some() || entry.moves.is_none() {
                match replayer.replay(text, &mut |_| {}) {
                    Ok(sheet) => {
                        entry.moves = entry.moves.or_else(|| repeat_digest(&sheet.game, 0));
                        pgn = format!("{sheet}\n");
                    }
                    Err(error) if self.pgn.is_none() => {
                        progress.warn(path, format_args!("{error}; it is counted, though it may be a repeat"));
                    }
                    Err(error) => {
                        progress.report(path, error);
                        continue;
                    }
                }
            }
            games.entry((entry.seed, entry.round)).or_insert(MergedGame { entry, pgn });
            progress.bar.inc(1);
        }
        Ok(())
    }
}

fn is_among(entry: &GameSummary, games: &MergedGames) -> bool {
    let Some(merged) = games.get(&(entry.seed, entry.round)) else { return false };
    merged.entry.fingerprint == entry.fingerprint && entry.moves.is_none_or(|moves| merged.entry.moves == Some(moves))
}

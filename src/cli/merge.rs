//! `hensoku merge`

use super::CommandResult;
use super::files::{Output, Progress};
use super::matches::Summary;
use super::position::VariantFiles;
use clap::Args;
use hensoku_core::pgn::Replayer;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_lab::matches::{GameSummary, Round, Standings};
use hensoku_play::files::games_in;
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
    #[command(flatten)]
    files: VariantFiles,
    #[command(flatten)]
    summary: Summary,
}

struct MergedGame {
    entry: GameSummary,
    /// Empty unless the games are to be written.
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
            let inputs: Vec<&Path> = self.shards.iter().chain(&self.files.paths).map(PathBuf::as_path).collect();
            let mut output = Output::open(Some(path), &inputs, false)?;
            for game in games.values() {
                output.add(&game.pgn)?;
            }
        }
        progress.bar.suspend(|| self.summary.show(&standings));
        progress.finish("game")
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
            let Some(entry) = GameSummary::of(&text.tags, text.result.as_deref()) else {
                progress.report(path, text.reject_at(text.line, "it is not a whole game from hensoku match"));
                continue;
            };
            if games.values().next().is_some_and(|first| first.entry.fingerprint != entry.fingerprint) {
                let cause = "it is of another match, with other engines or settings";
                return Err(format!("{}: {}", path.display(), text.reject_at(text.line, cause)).into());
            }

            // The standings need only the tags, so a game is replayed only if it is to be written.
            let replayed = if self.pgn.is_some() {
                replayer.replay(text, &mut |_| {}).map(|sheet| sheet.to_string())
            } else {
                Ok(String::new())
            };
            match replayed {
                Ok(pgn) => {
                    games.entry((entry.seed, entry.round)).or_insert(MergedGame { entry, pgn });
                }
                Err(error) => progress.report(path, error),
            }
            progress.bar.inc(1);
        }
        Ok(())
    }
}

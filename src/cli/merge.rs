//! `hensoku merge`

use super::Done;
use super::files::{Output, Progress};
use super::matches::Summary;
use super::position::VariantFiles;
use clap::Args;
use hensoku_core::pgn::Replayer;
use hensoku_lab::matches::{Entry, Standings};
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

impl Merge {
    pub fn run(&self) -> Done {
        let (sprt, mut progress) = (self.summary.sprt()?, Progress::new("games", None));
        let mut replayer =
            Replayer::new(self.files.catalogue()?, self.files.start_of(Some(hensoku_core::variant::DEFAULT_GAME))?);
        let mut games = BTreeMap::<_, (Entry, String)>::new();
        for path in &self.shards {
            for game in games_in(path)? {
                let game = game?;
                let Some(entry) = Entry::of(&game.tags, game.result.as_deref()) else {
                    progress.report(path, game.fault_at(game.line, "it is not a whole game from hensoku match"));
                    continue;
                };
                if games.values().next().is_some_and(|(first, _)| first.fingerprint != entry.fingerprint) {
                    let cause = "it is of another match, with other engines or settings";
                    return Err(format!("{}: {}", path.display(), game.fault_at(game.line, cause)).into());
                }
                match self.pgn.as_ref().map(|_| replayer.replay(game, &mut |_| {})).transpose() {
                    Ok(sheet) => drop(
                        games
                            .entry((entry.seed, entry.round))
                            .or_insert((entry, sheet.iter().map(ToString::to_string).collect())),
                    ),
                    Err(fault) => progress.report(path, fault),
                }
                progress.bar.inc(1);
            }
        }
        let (first, _) = games.values().next().ok_or("the files have no game from hensoku match")?;
        let mut standings = Standings::new([], first.shares.len(), sprt);
        games.values().for_each(|(entry, _)| standings.count(entry));
        if self.pgn.is_some() {
            let inputs: Vec<&Path> = self.shards.iter().chain(&self.files.paths).map(PathBuf::as_path).collect();
            let mut output = Output::open(self.pgn.as_deref(), &inputs, false)?;
            games.values().try_for_each(|(_, text)| output.add(text))?;
        }
        progress.bar.suspend(|| self.summary.show(&standings));
        progress.finish("game")
    }
}

//! `hensoku xboard`

use super::Done;
use super::position::GameArguments;
use clap::Args;
use hensoku_engine::search::FULL_SKILL;
use hensoku_play::protocol::offer;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// XBoard must neither test moves nor judge results by the rules of chess, and must not keep that for other engines.
/// At its usual size the message bar cuts off a roll.
const FLAGS: &str = "-xlegal -testClaims false -repeatsToDraw 0 -ruleMoves 0 -popupMoveErrors false -xanimate \
                     -showTargetSquares true -size 72 -saveSettingsOnExit false";

#[derive(Args)]
pub struct XBoard {
    #[command(flatten)]
    game: GameArguments,
    /// From 0, for a beginner, to 20
    #[arg(long, value_name = "LEVEL", default_value_t = FULL_SKILL, value_parser = clap::value_parser!(u32).range(..=i64::from(FULL_SKILL)))]
    skill: u32,
    /// A PGN file to add each game to, as it was truly played
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// The XBoard program
    #[arg(long, value_name = "FILE", default_value = "xboard")]
    program: PathBuf,
    /// More flags for XBoard, after --
    #[arg(last = true)]
    flags: Vec<OsString>,
}

impl XBoard {
    pub fn run(&self) -> Done {
        let variant = self.game.start()?.variant;
        offer::refusal(&variant).map_or(Ok(()), Err)?;
        let mut engine = quote(&std::env::current_exe()?)?;
        for path in &self.game.files.paths {
            engine += &format!(" --variant-file {}", quote(path)?);
        }
        let own_name = match &variant.parts[..] {
            [listing] => offer::name(listing),
            _ => None,
        };
        let options = format!("Game={},Skill Level={},Legality Reminder=0", variant.name(), self.skill);
        let game_file = self.pgn.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        if game_file.contains(',') {
            return Err(format!("XBoard cannot pass on a file name with a comma: {game_file}").into());
        }
        let mut command = Command::new(&self.program);
        command.args(FLAGS.split_whitespace()).args(["-variant", own_name.as_deref().unwrap_or(offer::ANY_GAME)]);
        command.args(["-fcp", &engine, "-firstOptions", &format!("{options},GameFile={game_file}")]);
        command.args(["-scp", &engine, "-secondOptions", &options]).args(&self.flags);
        let status = command.status().map_err(|error| {
            format!("cannot start {}: {error}; install XBoard, or name it with --program", self.program.display())
        })?;
        if status.success() { Ok(()) } else { Err(format!("XBoard ended with {status}").into()) }
    }
}

/// XBoard splits an engine's command at spaces outside quotation marks, and has no escapes.
fn quote(path: &Path) -> Result<String, String> {
    let text = path.to_str().filter(|text| !text.contains('"'));
    text.map(|text| format!("\"{text}\"")).ok_or_else(|| format!("XBoard cannot pass on the name {}", path.display()))
}

//! `hensoku xboard`

use super::position::GameArguments;
use super::{CommandResult, own_command};
use clap::Args;
use hensoku_core::variant::Variant;
use hensoku_engine::search::FULL_SKILL;
use hensoku_play::protocol::{default_game_file, offer};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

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
    /// A PGN file to add each game to, as it was truly played [default: for drawn games, one in your data folder]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// The XBoard program
    #[arg(long, value_name = "FILE", default_value = "xboard")]
    program: PathBuf,
    /// More flags for XBoard, after --
    #[arg(last = true)]
    flags: Vec<OsString>,
}

#[derive(Debug, thiserror::Error)]
enum LaunchError {
    #[error(transparent)]
    NoOwnPath(std::io::Error),
    #[error("XBoard cannot pass on the name {}", path.display())]
    UnquotablePath { path: PathBuf },
    #[error("XBoard cannot pass on a file name with a comma: {name}")]
    CommaInFileName { name: String },
    #[error("cannot start {}: {cause}; install XBoard, or name it with --program", program.display())]
    CannotStart { program: PathBuf, cause: std::io::Error },
    #[error("XBoard ended with {0}")]
    Failed(ExitStatus),
}

impl XBoard {
    pub fn run(&self) -> CommandResult {
        let variant = self.game.start()?.variant;
        if let Some(error) = offer::refusal(&variant) {
            return Err(error.into());
        }
        if self.pgn.is_none()
            && !offer::is_followed(&variant)
            && let Ok(path) = default_game_file()
        {
            eprintln!("The true games are kept in {}", path.display());
        }
        Ok(self.launch(&variant)?)
    }

    /// Runs XBoard to its end, with this program as both engines. Only the first writes to `--pgn`.
    fn launch(&self, variant: &Variant) -> Result<(), LaunchError> {
        let engine = self.engine_command()?;
        let options = format!("Game={},Skill Level={},Legality Reminder=0", variant.name(), self.skill);
        let first_options = format!("{options},GameFile={}", self.game_file()?);
        let second_options = format!("{options},Keep Games={}", u8::from(self.pgn.is_none()));
        let own_name = match &variant.parts[..] {
            [listing] => offer::name(listing),
            _ => None,
        };

        let status = Command::new(&self.program)
            .args(FLAGS.split_whitespace())
            .args(["-variant", own_name.as_deref().unwrap_or(offer::ANY_GAME)])
            .args(["-fcp", &engine, "-firstOptions", &first_options])
            .args(["-scp", &engine, "-secondOptions", &second_options])
            .args(&self.flags)
            .status()
            .map_err(|cause| LaunchError::CannotStart { program: self.program.clone(), cause })?;
        if status.success() { Ok(()) } else { Err(LaunchError::Failed(status)) }
    }

    fn engine_command(&self) -> Result<String, LaunchError> {
        let words = own_command().map_err(LaunchError::NoOwnPath)?;
        let words: Vec<String> = words.iter().map(|word| quote(Path::new(word))).collect::<Result<_, _>>()?;
        let mut command = words.join(" ");
        for path in &self.game.files.paths {
            command += &format!(" --variant-file {}", quote(path)?);
        }
        Ok(command)
    }

    /// Empty for none. Commas separate an engine's options.
    fn game_file(&self) -> Result<String, LaunchError> {
        let name = self.pgn.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        if name.contains(',') {
            return Err(LaunchError::CommaInFileName { name });
        }
        Ok(name)
    }
}

/// XBoard splits an engine's command at spaces outside quotation marks, and has no escapes.
fn quote(path: &Path) -> Result<String, LaunchError> {
    match path.to_str() {
        Some(text) if !text.contains('"') => Ok(format!("\"{text}\"")),
        _ => Err(LaunchError::UnquotablePath { path: path.into() }),
    }
}

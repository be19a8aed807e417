//! Engine processes as seats: the controller's side of UCI, USI, UCCI, XBoard and the extended protocol.

mod extended;
mod greeting;
mod handshake;
mod process;
mod process_group;
mod uci;
mod uci_options;
mod xboard;
mod xboard_line;
mod xboard_link;

use super::Openings;
use super::config::{EngineConfig, EngineOption, Protocol};
use super::engine_files::FileContents;
use crate::referee::{ProtocolError, Seat, SeatError};
use extended::ExtendedEngine;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Outcome, Secrets};
use hensoku_core::words::{one_line, quoted};
use hensoku_play::protocol::Dialect;
use process::Process;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use uci::UciEngine;
use xboard::XBoardEngine;

/// Hensoku's option for the user's variant files.
const VARIANT_PATH: &str = "VariantPath";

/// A seat with a running engine behind it, which plays one game after another.
pub(super) trait EngineSeat: Seat {
    /// Readies the engine to play one side from `start`, which has no steps yet. It comes before a game's first
    /// request. After an error the engine is of no more use.
    fn new_game(&mut self, start: &Game, side: Army) -> Result<(), SeatError>;

    /// Fails if the engine cannot be told all of one of these positions.
    fn check_set_ups(&self, _positions: &mut dyn Iterator<Item = Game>) -> Result<(), ProtocolError> {
        Ok(())
    }

    /// Tells the engine the result, without waiting for it. It is not called on an engine that has forfeited.
    fn game_over(&mut self, _outcome: &Outcome) {}
}

/// An engine cannot take part.
#[derive(Debug, thiserror::Error)]
#[error("the engine {} {cause}", quoted(engine))]
pub struct StartError {
    engine: String,
    cause: SeatError,
}

/// An engine that has shown that it can play.
pub struct Participant {
    pub name: String,
    pub(super) config: EngineConfig,
    protocol: Protocol,
    /// In XBoard's protocol, whether it speaks the second version.
    has_features: bool,
}

impl Participant {
    /// Finds the first of an engine's protocols in which it can begin a game.
    pub(super) fn check(
        config: &EngineConfig,
        environment: &Environment,
        openings: &Openings,
    ) -> Result<Self, StartError> {
        Self::try_protocols(config, environment, openings).map_err(|cause| {
            let engine = config.name.clone().unwrap_or_else(|| config.command.join(" "));
            StartError { engine, cause }
        })
    }

    fn try_protocols(config: &EngineConfig, environment: &Environment, openings: &Openings) -> Result<Self, SeatError> {
        let probe = greeting::probe(config, environment)?;
        let name = display_name(config, probe.name.as_deref());

        let mut first_error = None;
        for protocol in probe.protocols {
            let participant =
                Self { name: name.clone(), config: config.clone(), protocol, has_features: probe.has_features };
            match participant.try_out(environment, openings) {
                Ok(()) => return Ok(participant),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(ProtocolError::UnknownProtocol.into()))
    }

    fn try_out(&self, environment: &Environment, openings: &Openings) -> Result<(), SeatError> {
        let mut seat = self.launch(environment)?;
        seat.check_set_ups(&mut openings.set_ups(environment.start))?;
        seat.new_game(environment.start, Army::WHITE)
    }

    /// Its part of the tournament's fingerprint.
    pub(super) fn identity(&self, contents: &FileContents) -> String {
        format!("{}\t{:?}\t{}", self.name, self.protocol, self.config.identity(contents))
    }

    /// Starts a process, and takes it through the handshake and its options.
    pub(super) fn launch<'a>(&self, environment: &Environment<'a>) -> Result<Box<dyn EngineSeat + 'a>, SeatError> {
        let config = &self.config;
        let process = Process::start(config, environment.stop)?;
        let seat: Box<dyn EngineSeat> = match self.protocol {
            Protocol::Extended => Box::new(ExtendedEngine::connect(process, config, environment)?),
            Protocol::Uci => Box::new(UciEngine::connect(process, Dialect::Uci, config, environment)?),
            Protocol::Usi => Box::new(UciEngine::connect(process, Dialect::Usi, config, environment)?),
            Protocol::Ucci => Box::new(UciEngine::connect(process, Dialect::Ucci, config, environment)?),
            Protocol::XBoard => Box::new(XBoardEngine::connect(process, self.has_features, config, environment)?),
        };

        let variant = &environment.start.variant;
        if variant.spec().secrets != Secrets::None && self.protocol != Protocol::Extended {
            return Err(ProtocolError::UnsupportedSecrets(variant.name()).into());
        }
        Ok(seat)
    }
}

/// The user's name for an engine, or else its own, or else its program.
fn display_name(config: &EngineConfig, own_name: Option<&str>) -> String {
    let program = Path::new(&config.command[0]).file_name().unwrap_or_default().to_string_lossy();
    let names = [config.name.as_deref().unwrap_or_default(), own_name.unwrap_or_default(), &program];
    names.into_iter().map(one_line).find(|name| !name.is_empty()).unwrap_or_default()
}

/// What every engine of a tournament is started for.
pub(super) struct Environment<'a> {
    pub start: &'a Game,
    pub variant_files: &'a [PathBuf],
    pub stop: &'a AtomicBool,
}

impl Environment<'_> {
    /// The name under which an engine offers the game.
    fn variant_name_among(&self, config: &EngineConfig, offered: &[&str]) -> Option<String> {
        let variant = &self.start.variant;
        let wanted = config.variant.clone().unwrap_or_else(|| variant.name());
        if let Some(name) = offered.iter().find(|name| name.eq_ignore_ascii_case(&wanted)) {
            return Some(name.to_string());
        }

        // An alias serves only for a game that is no combination, and that the user has given no other name.
        if config.variant.is_some() {
            return None;
        }
        let [part] = &variant.parts[..] else { return None };
        offered.iter().find(|name| part.is_called(name)).map(|name| name.to_string())
    }

    /// Whether the game is plain Chess960, for which UCI has an option of its own.
    fn is_shuffled_chess(&self) -> bool {
        let variant = &self.start.variant;
        variant.spec().is_shuffled() && matches!(&variant.parts[..], [part] if part.built_in)
    }

    fn unsupported_variant(&self) -> SeatError {
        ProtocolError::UnsupportedVariant(self.start.variant.name()).into()
    }

    /// The option that names the variant files, if there are any.
    fn variant_path_option(&self) -> Option<EngineOption> {
        let paths = self.variant_files.iter().filter_map(|path| std::path::absolute(path).ok());
        let joined = std::env::join_paths(paths).ok().filter(|joined| !joined.is_empty())?;
        Some(EngineOption { name: VARIANT_PATH.into(), value: joined.to_string_lossy().into() })
    }
}

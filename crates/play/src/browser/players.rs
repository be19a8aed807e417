//! Who has each seat in a room, as the page says it.

use super::SetupError;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_engine::search::FULL_SKILL;
use serde::{Deserialize, Serialize};
use std::time::Duration;

const MIN_TURN_SECONDS: f64 = 0.001;
const DEFAULT_TURN_SECONDS: f64 = 1.0;
/// No time may be longer than a day.
const MAX_SECONDS: f64 = 24.0 * 3600.0;

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Players {
    /// For each seat the engine's skill level, or none for a person.
    pub(super) skills: Vec<Option<u32>>,
    /// The engine's time for a turn in a game without clocks.
    pub(super) seconds: f64,
}

impl Players {
    pub(super) fn only_persons(game: &Game) -> Self {
        Self { skills: vec![None; game.variant.spec().board.armies().len()], seconds: DEFAULT_TURN_SECONDS }
    }

    pub(super) fn persons(&self) -> Vec<Army> {
        (0..).map(Army).zip(&self.skills).filter(|(_, skill)| skill.is_none()).map(|(seat, _)| seat).collect()
    }

    pub(super) fn check(&self, game: &Game) -> Result<(), SetupError> {
        let seats = game.variant.spec().board.armies().len();
        if self.skills.len() != seats {
            return Err(SetupError::WrongPlayerCount { seats, players: self.skills.len() });
        }
        if self.skills.iter().flatten().any(|&skill| skill > FULL_SKILL) {
            return Err(SetupError::SkillOutOfRange);
        }
        checked_duration("the time for a turn", self.seconds, MIN_TURN_SECONDS)?;
        Ok(())
    }
}

/// A time that the page has sent. `what` names it in an error.
pub(super) fn checked_duration(what: &'static str, seconds: f64, min: f64) -> Result<Duration, SetupError> {
    if !(min..=MAX_SECONDS).contains(&seconds) {
        return Err(SetupError::TimeOutOfRange { what, min, max: MAX_SECONDS });
    }
    Ok(Duration::from_secs_f64(seconds))
}

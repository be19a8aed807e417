//! The options that weaken the engine, and the skill level that they come to.

use hensoku_engine::search::FULL_SKILL;

/// In chess, level 0 lies between Fairy-Stockfish's 800 and 1100, and five levels gain about 500 in self-play.
pub const MIN_ELO: usize = 1000;
const ELO_PER_LEVEL: usize = 100;
pub const MAX_ELO: usize = MIN_ELO + ELO_PER_LEVEL * FULL_SKILL as usize;
pub const DEFAULT_ELO: usize = 1500;

pub struct Strength {
    pub skill: u32,
    /// Whether `elo` counts, in place of `skill`.
    pub is_limited: bool,
    pub elo: usize,
}

impl Default for Strength {
    fn default() -> Self {
        Self { skill: FULL_SKILL, is_limited: false, elo: DEFAULT_ELO }
    }
}

impl Strength {
    pub fn level(&self) -> u32 {
        if self.is_limited { ((self.elo - MIN_ELO) / ELO_PER_LEVEL) as u32 } else { self.skill }
    }
}

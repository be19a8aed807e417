//! How boldly the search cuts. Self-play set these numbers, for each family of games.

use super::score::Score;
use hensoku_core::ruleset::Profile;

#[derive(Clone, Copy)]
pub struct Tuning {
    /// Margins in centipawns, for each step of depth.
    pub standing_margin: Score,
    pub razor_margin: Score,
    pub futility_margin: Score,
    /// How far late steps are reduced, and how many quiet ones are tried near the leaves, in eighths of the usual.
    pub haste: i32,
    pub patience: i32,
    /// A check or a compulsion that leaves no more steps than this uses up no depth.
    pub few_steps: u32,
    /// For so many steps beyond the depth, every compulsory capture is tried.
    pub free_compulsions: i32,
}

impl Tuning {
    const USUAL: Self = Self {
        standing_margin: 56,
        razor_margin: 210,
        futility_margin: 75,
        haste: 8,
        patience: 8,
        few_steps: 1,
        free_compulsions: 3,
    };

    /// A quiet step can begin a long forced line, so the evaluation says less and depth is worth more.
    const FORCED_CAPTURES: Self = Self {
        standing_margin: 115,
        razor_margin: 430,
        futility_margin: 155,
        haste: 11,
        patience: 12,
        few_steps: 2,
        free_compulsions: 1,
    };

    pub fn of(profile: &Profile) -> Self {
        if profile.forces_captures { Self::FORCED_CAPTURES } else { Self::USUAL }
    }
}

//! Dice, shuffled arrays, and the seed that makes them repeat.

use super::{Error, Game};
use hensoku_core::Random;
use hensoku_core::game::with_history;
use hensoku_core::position::{Step, mix64};
use rand::SeedableRng;

/// Each has its own random numbers, so that a search cannot foresee a roll.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Dice,
    Array,
    Search,
}

impl Game {
    /// With a seed, rolls, shuffles and the engine's random choices depend only on it and on the number of steps that
    /// have been played. Without one, as at first, they are fresh each time.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Whether the next step is a roll. Then the legal steps are the possible rolls.
    pub fn is_roll_due(&self) -> bool {
        self.game.turn().actor.is_none() && self.ending().is_none()
    }

    /// Each roll with its probability, if one is due.
    ///
    /// ```
    /// # use hensoku::*;
    /// let chances = Game::new("dicecount")?.chances();
    /// assert_eq!(chances[3], ("roll4".into(), 0.5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn chances(&self) -> Vec<(String, f64)> {
        if !self.is_roll_due() {
            return Vec::new();
        }
        let rolls = self.game.steps();
        let odds = |&roll: &Step| f64::from(with_history!(self.game.history(), history => history.rules.odds(roll)));
        let total: f64 = rolls.iter().map(odds).sum();
        rolls.iter().map(|roll| (self.game.step_text(*roll), odds(roll) / total)).collect()
    }

    /// Rolls the dice, plays the roll and returns it. To choose the roll, [play](Self::play) it.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("dice")?;
    /// game.set_seed(Some(7));
    /// assert!(game.roll()?.starts_with("roll"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn roll(&mut self) -> Result<String, Error> {
        self.ensure_whole("roll")?;
        self.game.ensure_room().map_err(Error::new)?;
        let roll = match self.game.random_roll(&mut self.random(Purpose::Dice)) {
            Some(roll) if self.is_roll_due() => roll,
            _ => return Err(Error(format!("no roll is due. {}", self.game.situation()))),
        };
        self.game.play(&[roll]);
        self.note_change();
        Ok(self.game.step_text(roll))
    }

    /// Starts afresh from a random array, in a game such as `chess960`.
    pub fn shuffle(&mut self) -> Result<(), Error> {
        if !self.variant.is_shuffled() {
            let name = self.variant.name();
            return Err(Error(format!("{name} has one array; a game of shuffled ones is named like {name}+chess960")));
        }
        let start = self.variant.start().shuffled(&mut self.random(Purpose::Array));
        self.set_fen(&start.fen())
    }

    pub(super) fn random(&self, purpose: Purpose) -> Random {
        let Some(seed) = self.seed else { return Random::from_rng(&mut rand::rng()) };
        let stream = mix64(mix64(seed) ^ purpose as u64);
        Random::seed_from_u64(stream ^ self.game.played() as u64)
    }
}

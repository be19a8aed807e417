//! Engines that are given the same start may play the same game, which is no new evidence of their strength.

use hensoku_core::game::Game;
use hensoku_core::position::mix64;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn digest(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| mix64(hash ^ u64::from(byte)))
}

/// The same for games that have the same position after their openings, and the same steps from there.
pub(crate) fn moves_digest(game: &Game, opening_steps: usize) -> u64 {
    let opening_steps = opening_steps.min(game.played());
    let steps = game.steps_in(opening_steps..game.played());
    game.truncated(opening_steps).key() ^ digest(&game.turn_text(&steps))
}

/// The same, if a second game like this one would be no new evidence.
///
/// With dice it is. Each cycle has rolls of its own, so games that often repeat are truly that likely.
pub fn repeat_digest(game: &Game, opening_steps: usize) -> Option<u64> {
    (!game.variant.spec().has_chance).then(|| moves_digest(game, opening_steps))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GameKey {
    moves: u64,
    /// Who had which side, and with what result.
    players: u64,
}

/// Finds the cycles in which every game is one of an earlier cycle. The order in which games are added does not matter.
///
/// Cycles are left out whole, since leaving out single games would favour one colour.
#[derive(Default)]
pub(crate) struct Repeats<Cycle> {
    first_cycles: BTreeMap<GameKey, Cycle>,
    /// How many games each cycle is the first to have.
    new_games: BTreeMap<Cycle, usize>,
    repeated: BTreeSet<Cycle>,
    moves: BTreeSet<u64>,
}

impl<Cycle: Copy + Ord> Repeats<Cycle> {
    pub fn add(&mut self, cycle: Cycle, moves: u64, players: u64) {
        self.moves.insert(moves);
        let key = GameKey { moves, players };
        if self.first_cycles.get(&key).is_some_and(|&first| first <= cycle) {
            self.change_new_games(cycle, 0);
            return;
        }
        if let Some(later) = self.first_cycles.insert(key, cycle) {
            self.change_new_games(later, -1);
        }
        self.change_new_games(cycle, 1);
    }

    fn change_new_games(&mut self, cycle: Cycle, change: isize) {
        let new_games = self.new_games.entry(cycle).or_default();
        *new_games = new_games.saturating_add_signed(change);
        if *new_games == 0 {
            self.repeated.insert(cycle);
        } else {
            self.repeated.remove(&cycle);
        }
    }

    pub fn is_repeat(&self, cycle: Cycle) -> bool {
        self.repeated.contains(&cycle)
    }

    /// How many games differ in their moves.
    pub fn distinct_games(&self) -> usize {
        self.moves.len()
    }
}

/// How far a number of games is from being that many different ones.
#[derive(Clone, Copy)]
pub struct Variety {
    pub games: usize,
    pub distinct: usize,
    /// The games of the cycles that are left out.
    pub repeats: usize,
}

impl Variety {
    /// A line for a summary, unless all games differ.
    pub fn remark(&self) -> Option<String> {
        if self.distinct == self.games {
            return None;
        }
        let mut text = format!("Distinct games: {} of {}.", self.distinct, self.games);
        if self.repeats > 0 {
            text += &format!(" Repeats that are not counted: {}.", self.repeats);
        }
        if self.distinct + self.repeats < self.games {
            text += " The games of one cycle count as one observation.";
        }
        Some(text)
    }
}

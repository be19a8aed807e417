//! A survey plays out a sample of an ending, to learn what its table takes before any of it is made.

use super::error::Unsuitable;
use super::state::{SOME_CLOCK, State, deserves_layer, full_key, habitat, is_between_turns, state_key, unmoved_on};
use super::walks::walkers_of;
use hensoku_core::board::Cells;
use hensoku_core::piece::{Flag, Kind, Kinds};
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Captives, Hooks, Ruleset};
use std::collections::HashSet;

/// The most layers in one table.
const MAX_STATES: usize = 4096;
/// The most positions without a layer that may follow from one entry.
const MAX_EXTRAS_PER_ENTRY: usize = 20_000;
/// The placements that are tried in the first state. Later ones get fewer.
const SAMPLES: usize = 2048;
const MIN_SAMPLES: usize = 32;
/// How many placements of each state have to agree on the count of no progress, where a rule has a say in it.
const COUNT_SAMPLES: usize = 16;

/// What follows from a placement, on average.
#[derive(Clone, Copy, Default)]
pub struct Growth {
    /// The steps that the graph has to store.
    pub edges: f64,
    /// The positions that have no layer.
    pub extras: f64,
}

pub struct Survey<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    /// Whether an earlier table has a state, by its key.
    is_covered: &'a dyn Fn(u64) -> bool,
    /// The `rank` of the ending.
    rank: Rank,
    max_states: usize,
    keys: HashSet<u64>,
    /// The states of the table.
    pub states: Vec<State>,
    /// For each of them.
    pub growth: Vec<Growth>,
    /// The states of other tables that it leads to.
    pub exits: Vec<State>,
    /// A step resets the count of no progress and stays in the table.
    pub has_resets: bool,
}

/// The number of men, and then how many of them can promote. Play never comes back from a lower rank.
type Rank = (usize, usize);

impl<'a, const W: usize> Survey<'a, W> {
    /// Surveys all that follows from `seeds`. `strays` are states that an earlier survey has overlooked.
    /// It gives up at more than `max_states`.
    pub fn run(
        rules: &'a Ruleset<W>,
        seeds: Vec<State>,
        strays: &[Stray],
        max_states: usize,
        is_covered: &'a dyn Fn(u64) -> bool,
    ) -> Result<Self, Unsuitable> {
        let mut survey = Self {
            rules,
            is_covered,
            rank: rank(rules, &seeds[0]),
            max_states: max_states.min(MAX_STATES),
            keys: seeds.iter().map(|state| state.key(rules)).collect(),
            states: seeds,
            growth: Vec::new(),
            exits: Vec::new(),
            has_resets: false,
        };
        for stray in strays {
            survey.note(stray.clone())?;
        }
        while let Some(state) = survey.states.get(survey.growth.len()).cloned() {
            let samples = (SAMPLES / survey.growth.len().max(1)).max(MIN_SAMPLES);
            let growth = survey.sample(&state, samples)?;
            survey.growth.push(growth);
        }
        Ok(survey)
    }

    /// The halfmove clock at which the game is drawn, if there is one.
    pub fn clock_limit(&self) -> Result<Option<u16>, Unsuitable> {
        let rules = self.rules;
        let usual = rules.spec.no_progress.map(|turns| turns.saturating_mul(2));
        if !rules.has_hook(Hooks::LACKS_PROGRESS) {
            return Ok(usual);
        }

        let limit_at = |mut pos: Position<W>| {
            let mut draws_at = |clock: &u16| {
                pos.halfmove_clock = *clock;
                rules.lacks_progress(&pos)
            };
            if draws_at(&u16::MAX) { (1..=u16::MAX).find(draws_at) } else { None }
        };
        let between_turns = self.states.iter().filter(|state| state.is_between_turns(rules));
        let mut limits = between_turns.flat_map(|state| state.samples(rules, COUNT_SAMPLES)).map(limit_at);
        let first = limits.next().unwrap_or(usual);
        if limits.all(|limit| limit == first) { Ok(first) } else { Err(Unsuitable::UnevenCount) }
    }

    fn sample(&mut self, state: &State, samples: usize) -> Result<Growth, Unsuitable> {
        let rules = self.rules;
        let walkers = walkers_of(rules, state);
        let mut edges = 0;
        let mut extras = 0;
        for pos in state.samples(rules, samples) {
            let walking = pos.men().select(|cell| walkers.contains(&pos.at(cell)));
            let mut seen = HashSet::new();
            let mut waiting = Vec::new();
            edges += self.follow(&pos, walking, &mut waiting)?;
            while let Some(extra) = waiting.pop() {
                if seen.insert(full_key(rules, &extra)) {
                    edges += self.follow(&extra, Cells::NONE, &mut waiting)?;
                }
                if seen.len() > MAX_EXTRAS_PER_ENTRY {
                    return Err(Unsuitable::TooManyStates);
                }
            }
            extras += seen.len();
        }
        Ok(Growth { edges: edges as f64 / samples as f64, extras: extras as f64 / samples as f64 })
    }

    /// Notes where a position's steps lead, and returns how many of them the graph would store.
    fn follow(
        &mut self,
        pos: &Position<W>,
        walking: Cells<W>,
        extras: &mut Vec<Position<W>>,
    ) -> Result<usize, Unsuitable> {
        let rules = self.rules;
        if is_between_turns(rules, pos) && rules.is_dead(pos) {
            return Ok(0);
        }

        let mut edges = 0;
        for step in rules.steps(pos) {
            let mut after = rules.play(pos, step);
            let is_reset = after.halfmove_clock == 0;
            let is_walk = step.is_plain() && walking.contains(step.from()) && !is_reset;
            after.halfmove_clock = SOME_CLOCK;

            let key = state_key(rules, &after).filter(|_| has_entry(rules, &after));
            let is_known = key.is_some_and(|key| self.keys.contains(&key));
            let stays = is_known && rank_of(rules, &after) >= self.rank;
            self.has_resets |= stays && is_reset;
            edges += usize::from(rules.spec.has_chance || (!is_walk && (stays || !is_known)));
            if is_known || rules.outcome(&after, &[]).is_some() {
                continue;
            }
            match Stray::of(rules, &after, is_reset).filter(|_| key.is_some()) {
                Some(stray) => self.note(stray)?,
                None => extras.push(after),
            }
        }
        Ok(edges)
    }

    /// Takes a state into the table, or leaves it to another.
    fn note(&mut self, Stray { state, may_leave }: Stray) -> Result<(), Unsuitable> {
        let rules = self.rules;
        let key = state.key(rules);
        let rank = rank(rules, &state);
        if may_leave && (rank < self.rank || (self.is_covered)(key)) {
            // With dice, another step may yet bring it into the table.
            if !rules.spec.has_chance {
                self.keys.insert(key);
            }
            if !self.exits.contains(&state) {
                self.exits.push(state);
            }
            return Ok(());
        }

        if rank.0 > self.rank.0 && state.is_between_turns(rules) {
            return Err(Unsuitable::GrowingArmy);
        }
        if self.states.len() >= self.max_states {
            return Err(Unsuitable::TooManyStates);
        }
        if !self.states.contains(&state) {
            self.keys.insert(key);
            self.states.push(state);
        }
        Ok(())
    }
}

/// A state that a step leads to, and that needs a layer somewhere.
#[derive(Clone, PartialEq)]
pub struct Stray {
    state: State,
    may_leave: bool,
}

impl Stray {
    /// `None` for a position that has to do without a layer.
    pub fn of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, is_reset: bool) -> Option<Self> {
        let state = State::of(rules, pos);
        let is_whole = state_key(rules, pos) == Some(state.key(rules));
        (is_whole && has_entry(rules, pos)).then(|| Self { state, may_leave: may_leave(rules, pos, is_reset) })
    }
}

/// Whether another table may answer for a position. An expected share depends on the count of no progress, so with
/// dice that has to be known.
pub fn may_leave<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, is_reset: bool) -> bool {
    is_between_turns(rules, pos) && (is_reset || !rules.spec.has_chance)
}

/// Whether a layer of a position's state would have an entry for it.
fn has_entry<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    let fits = |cell| {
        let man = pos.at(cell);
        habitat(rules, man).contains(cell) && man.is(Flag::Unmoved) == unmoved_on(rules, man).contains(cell)
    };
    pos.men().iter().all(fits) && deserves_layer(rules, pos)
}

fn rank_of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Rank {
    let held: usize = rules.spec.board.armies().flat_map(|army| pos.held(army)).map(|(_, count)| count as usize).sum();
    let promoting = pos.men().iter().filter(|&cell| promotes_for_good(rules, pos.at(cell).kind())).count();
    (pos.men().count() as usize + held, promoting)
}

fn rank<const W: usize>(rules: &Ruleset<W>, state: &State) -> Rank {
    let promoting = state.men.iter().filter(|man| promotes_for_good(rules, man.kind())).count();
    (state.men.len() + state.held.len(), promoting)
}

/// Where men are taken into hand, a promotion can be undone.
fn promotes_for_good<const W: usize>(rules: &Ruleset<W>, kind: Kind) -> bool {
    let may_return = rules.spec.captives != Captives::Lost;
    rules.spec.piece(kind).promotion.kinds != Kinds::NONE && !may_return
}

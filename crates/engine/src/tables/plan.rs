//! Plans: which tables some endings need, in which order, and what each of them takes.

use super::ending::Ending;
use super::error::{TableError, Unsuitable};
use super::layer::MAX_MEN;
use super::state::{State, habitat};
use super::suitability::has_plain_moves;
use super::survey::{Stray, Survey};
use super::symmetry::{self, Symmetries};
use super::tablebase::Tablebase;
use hensoku_core::board::Army;
use hensoku_core::ruleset::{Ruleset, SlotForm};
use std::collections::HashMap;
use std::sync::Arc;

const MEGABYTE: f64 = (1 << 20) as f64;
/// What generation takes at its peak, in bytes.
const BYTES_PER_NODE: f64 = 20.0;
const BYTES_PER_EXTRA: f64 = 60.0;
const BYTES_PER_EDGE: f64 = 22.0;
/// A share is held once as it is made, and at worst once more as it is packed.
const BYTES_PER_SHARE: f64 = 4.0;

/// Work is measured in entries of a game without rules of its own. These are the costs of the rest.
const WORK_PER_RULED_NODE: f64 = 3.0;
const WORK_PER_EDGE: f64 = 0.3;
const WORK_PER_EDGE_AND_SWEEP: f64 = 0.005;
/// About how often the sweeps are repeated where a pawn can move.
const ROUNDS_WITH_RESETS: f64 = 7.0;
/// About how many sweeps it takes for shares to settle where nothing limits the turns.
const SWEEPS_WITHOUT_LIMIT: f64 = 500.0;

/// So many states are surveyed even if they cannot fit, so that the refusal can give their size.
const STATES_ALWAYS_SURVEYED: usize = 64;

/// One table that is to be made.
pub struct Plan {
    pub name: String,
    /// Those between turns come first, and only they are kept.
    pub states: Vec<State>,
    pub symmetries: Arc<Symmetries>,
    /// The halfmove clock that draws.
    pub limit: Option<u16>,
    pub work: u64,
    pub megabytes: f64,
}

pub struct Planner<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    tablebase: &'a Tablebase,
    /// By the name of their table.
    strays: &'a HashMap<String, Vec<Stray>>,
    /// What one table may take.
    megabytes: u64,
    /// The symmetries of the planned table that has a state, by its key.
    planned: HashMap<u64, Arc<Symmetries>>,
    /// Each comes after those that it leads to.
    pub plans: Vec<Plan>,
}

impl<'a, const W: usize> Planner<'a, W> {
    pub fn new(
        rules: &'a Ruleset<W>,
        tablebase: &'a Tablebase,
        strays: &'a HashMap<String, Vec<Stray>>,
        megabytes: u64,
    ) -> Self {
        Self { rules, tablebase, strays, megabytes, planned: HashMap::new(), plans: Vec::new() }
    }

    /// Plans what is lacking for these endings, with either side as the one or the other.
    pub fn plan(&mut self, endings: &[Ending]) -> Result<(), TableError> {
        let rules = self.rules;
        let states: Vec<State> = endings.iter().map(|ending| State::first(rules, ending)).collect();
        for state in &states {
            self.refuse_if_far_too_large(state)?;
        }
        for state in &states {
            let ending = state.ending().name(&rules.spec);
            state.arises(rules).map_err(|cause| TableError::Impossible { ending, cause })?;
        }
        for state in &states {
            self.cover(state)?;
            self.cover_flipped(state)?;
        }
        Ok(())
    }

    /// Needs no survey, so it is quick however many men there are.
    fn refuse_if_far_too_large(&self, state: &State) -> Result<(), TableError> {
        if self.symmetries_at(state.key(self.rules)).is_some() {
            return Ok(());
        }
        let name = state.ending().name(&self.rules.spec);
        let nodes = 2.0 * self.fewest_entries(state);
        let needed = nodes * BYTES_PER_NODE / MEGABYTE;
        self.ensure_room(&name, nodes, needed)?;
        if state.men.len() > MAX_MEN {
            return Err(TableError::TooManyPositions { ending: name, needed });
        }
        Ok(())
    }

    /// Of a state's layer, if it has every symmetry of the board.
    fn fewest_entries(&self, state: &State) -> f64 {
        placements(self.rules, state) / symmetry::of_board(&self.rules.spec.board).len() as f64
    }

    fn ensure_room(&self, name: &str, count: f64, needed: f64) -> Result<(), TableError> {
        let ending = name.to_string();
        if needed > self.megabytes as f64 {
            return Err(TableError::TooLarge { ending, needed, available: self.megabytes });
        }
        if count >= f64::from(u32::MAX) {
            return Err(TableError::TooManyPositions { ending, needed });
        }
        Ok(())
    }

    fn symmetries_at(&self, key: u64) -> Option<&Symmetries> {
        self.planned.get(&key).map(|symmetries| &**symmetries).or_else(|| self.tablebase.symmetries_at(key))
    }

    fn cover(&mut self, state: &State) -> Result<(), TableError> {
        let key = state.key(self.rules);
        if self.symmetries_at(key).is_none() && state.ending().favours_black() {
            self.cover_flipped(state)?;
        }
        if self.symmetries_at(key).is_none() {
            self.plan_table(state)?;
        }
        Ok(())
    }

    fn cover_flipped(&mut self, state: &State) -> Result<(), TableError> {
        let flipped = state.flipped(self.rules);
        if self.symmetries_at(flipped.key(self.rules)).is_none() && flipped.arises(self.rules).is_ok() {
            self.plan_table(&flipped)?;
        }
        Ok(())
    }

    fn plan_table(&mut self, state: &State) -> Result<(), TableError> {
        let rules = self.rules;
        let name = self.free_name(state);
        let refuse = |reason: Unsuitable| TableError::Ending { ending: name.clone(), reason };
        let strays = self.strays.get(&name).map_or(&[][..], Vec::as_slice);

        let is_covered = |key: u64| self.symmetries_at(key).is_some();
        // The search does not pause for a survey, so one that is hopeless has to end soon.
        let room = self.megabytes as f64 * MEGABYTE / (self.fewest_entries(state) * BYTES_PER_NODE);
        let max_states = (room as usize).max(STATES_ALWAYS_SURVEYED);
        let survey = Survey::run(rules, seeds(rules, state), strays, max_states, &is_covered).map_err(refuse)?;
        let limit = survey.clock_limit().map_err(refuse)?;
        let Survey { mut states, growth, exits, has_resets, .. } = survey;
        for exit in &exits {
            self.cover(exit)?;
        }

        let below: Vec<&Symmetries> = exits.iter().filter_map(|exit| self.symmetries_at(exit.key(rules))).collect();
        let symmetries = Arc::new(Symmetries::find(rules, &states, &below));

        let mut size = Size::default();
        for (state, growth) in states.iter().zip(growth) {
            let entries = placements(rules, state) / symmetries.maps.len() as f64;
            size.entries += entries;
            size.kept += if state.is_between_turns(rules) { entries } else { 0.0 };
            size.extras += entries * growth.extras;
            size.edges += entries * growth.edges;
        }
        let megabytes = size.megabytes(rules, limit);
        self.ensure_room(&name, size.edges.max(size.entries + size.extras), megabytes)?;

        states.sort_by_key(|state| !state.is_between_turns(rules));
        let work = size.work(rules, limit, has_resets) as u64;
        self.add(Plan { name, states, symmetries, limit, work, megabytes });
        Ok(())
    }

    fn add(&mut self, plan: Plan) {
        let rules = self.rules;
        for state in plan.states.iter().filter(|state| state.is_between_turns(rules)) {
            self.planned.entry(state.key(rules)).or_insert_with(|| plan.symmetries.clone());
            if plan.symmetries.flip.is_some() {
                self.planned.entry(state.flipped(rules).key(rules)).or_insert_with(|| plan.symmetries.clone());
            }
        }
        self.plans.push(plan);
    }

    /// The name of a state's ending. It gets a number if a table of the same men, with other flags or counts, has it.
    fn free_name(&self, state: &State) -> String {
        let ending = state.ending().name(&self.rules.spec);
        let is_taken = |name: &String| {
            self.plans.iter().any(|plan| plan.name == *name) || self.tablebase.tables().any(|table| table.name == *name)
        };
        let mut name = ending.clone();
        for number in 2.. {
            if !is_taken(&name) {
                break;
            }
            name = format!("{ending}-{number}");
        }
        name
    }
}

/// A state with either side to move, and with all that a countdown may have come to before.
fn seeds<const W: usize>(rules: &Ruleset<W>, state: &State) -> Vec<State> {
    let mut seeds = vec![state.with_turn_of(rules, Army::WHITE), state.with_turn_of(rules, Army::BLACK)];
    if !seeds.contains(state) {
        seeds.push(state.clone());
    }
    for (index, slot) in rules.spec.slots.iter().enumerate() {
        let SlotForm::Countdown { from } = slot.form else { continue };
        for seed in seeds.clone() {
            for count in (0..from).filter(|&count| count != seed.slots[index]) {
                let mut counted = seed.clone();
                counted.slots[index] = count;
                seeds.push(counted);
            }
        }
    }
    seeds
}

/// How many ways there are to place a state's men, collisions included.
pub fn placements<const W: usize>(rules: &Ruleset<W>, state: &State) -> f64 {
    state.men.iter().map(|&man| f64::from(habitat(rules, man).count())).product()
}

/// The estimated size of a table's graph.
#[derive(Default)]
struct Size {
    entries: f64,
    /// The entries between turns.
    kept: f64,
    extras: f64,
    edges: f64,
}

impl Size {
    fn megabytes<const W: usize>(&self, rules: &Ruleset<W>, limit: Option<u16>) -> f64 {
        let shares = if rules.spec.has_chance { self.kept * f64::from(limit.unwrap_or(1)) } else { 0.0 };
        let graph = self.entries * BYTES_PER_NODE + self.extras * BYTES_PER_EXTRA + self.edges * BYTES_PER_EDGE;
        (graph + shares * BYTES_PER_SHARE) / MEGABYTE
    }

    fn work<const W: usize>(&self, rules: &Ruleset<W>, limit: Option<u16>, has_resets: bool) -> f64 {
        let per_node = if has_plain_moves(rules) { 1.0 } else { WORK_PER_RULED_NODE };
        let sweeps = match limit {
            _ if !rules.spec.has_chance => 0.0,
            Some(limit) if has_resets => f64::from(limit) * ROUNDS_WITH_RESETS,
            Some(limit) => f64::from(limit),
            None => SWEEPS_WITHOUT_LIMIT,
        };
        (self.entries + self.extras) * per_node + self.edges * (WORK_PER_EDGE + sweeps * WORK_PER_EDGE_AND_SWEEP)
    }
}

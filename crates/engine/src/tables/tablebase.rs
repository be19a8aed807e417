//! The tables of one game, and the way from a position to its entry.

use super::ending::Ending;
use super::error::TableError;
use super::state::{State, state_key};
use super::suitability::{admit, first_steady_move};
use super::symmetry::Symmetries;
use super::table::Table;
use super::verdict::Verdict;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::variant::{Variant, with_ruleset};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Tablebase {
    pub(super) variant: Arc<Variant>,
    tables: Vec<Table>,
    /// By the key of a state.
    places: HashMap<u64, Place>,
    /// The most men on the board in any table.
    max_men: u32,
    /// Before this move the turns have other lengths than those that the tables reckon with.
    first_move: u16,
}

#[derive(Clone, Copy)]
struct Place {
    table: usize,
    layer: usize,
    /// The layer has the state with the sides exchanged.
    is_flipped: bool,
}

impl Tablebase {
    /// One with no table yet. Fails if the game cannot have any.
    pub fn new(variant: &Arc<Variant>) -> Result<Self, TableError> {
        let first_move = with_ruleset!(&variant.ruleset, rules => admit(rules).map(|()| first_steady_move(rules)));
        let first_move = first_move.map_err(|reason| TableError::Game { game: variant.name(), reason })?;
        Ok(Self { variant: variant.clone(), tables: Vec::new(), places: HashMap::new(), max_men: 0, first_move })
    }

    /// Whether a game has the rules that the tables are for.
    pub fn is_for(&self, variant: &Arc<Variant>) -> bool {
        have_same_rules(&self.variant, variant)
    }

    /// Adds a table of the same game.
    pub fn add(&mut self, table: Table) {
        for is_flipped in [false, true] {
            if is_flipped && table.symmetries.flip.is_none() {
                break;
            }
            for (layer, state) in table.layers.iter().map(|layer| &layer.state).enumerate() {
                let key = with_ruleset!(&self.variant.ruleset, rules => {
                    if is_flipped { state.flipped(rules).key(rules) } else { state.key(rules) }
                });
                self.places.entry(key).or_insert(Place { table: self.tables.len(), layer, is_flipped });
                self.max_men = self.max_men.max(state.men.len() as u32);
            }
        }
        self.tables.push(table);
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter()
    }

    /// The table that has an ending.
    pub fn table_of(&self, ending: &Ending) -> Option<&Table> {
        let key = with_ruleset!(&self.variant.ruleset, rules => State::first(rules, ending).key(rules));
        self.places.get(&key).map(|place| &self.tables[place.table])
    }

    /// Whether a position has few enough men that a table may have it.
    #[inline(always)]
    pub fn may_have<const W: usize>(&self, pos: &Position<W>) -> bool {
        pos.men().count() <= self.max_men
    }

    /// What a table says of a position between turns, in a game that is not over.
    #[inline(never)]
    pub fn probe<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Verdict> {
        if pos.number < self.first_move {
            return None;
        }
        let (table, entry) = self.locate_by_key(state_key(rules, pos)?, pos)?;
        let clock = pos.halfmove_clock;
        Some(if rules.spec.has_chance { table.chance_verdict(entry, clock) } else { table.verdict(entry, clock) })
    }

    pub(super) fn locate_by_key<const W: usize>(&self, key: u64, pos: &Position<W>) -> Option<(&Table, usize)> {
        let place = self.places.get(&key)?;
        let table = &self.tables[place.table];
        let flip = if place.is_flipped { table.symmetries.flip.as_ref() } else { None };
        Some((table, table.layers[place.layer].entry_of(pos, flip)?))
    }

    pub(super) fn symmetries_at(&self, key: u64) -> Option<&Symmetries> {
        self.places.get(&key).map(|place| &*self.tables[place.table].symmetries)
    }
}

pub(super) fn have_same_rules(a: &Arc<Variant>, b: &Arc<Variant>) -> bool {
    Arc::ptr_eq(a, b) || a.rule_settings() == b.rule_settings()
}

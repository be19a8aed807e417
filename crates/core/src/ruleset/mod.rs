//! A compiled variant: its move tables and its rules together.
//!
//! A [`Ruleset`] answers every question about a [`Position`]: which steps are legal (`scope`, `steps`, `generate`,
//! `legality`), what a step does (`play`, `turn`), how the game ends (`outcome`, `dead`), how positions and steps are
//! written (`fen`, `notation`), and how a person is told of them (`events`). It plays chess on its board, and calls a
//! [`Rule`] wherever one has a hook.

mod castling;
mod census;
mod check;
mod count;
mod dead;
mod en_passant;
mod events;
pub mod fen;
mod generate;
mod hands;
mod legality;
mod men;
mod narrowing;
mod notation;
mod outcome;
mod perft;
mod plain;
mod play;
mod profile;
mod prose;
mod reach;
mod reasons;
mod rule;
mod sample;
mod scope;
mod seats;
mod settings;
mod slots;
mod spec;
mod steps;
mod tokens;
mod turn;
mod twists;

use crate::board::{CellMap, Cells, MAX_ARMIES};
use crate::cpu::rarely;
use crate::movegen::Tables;
use crate::piece::Kinds;
use crate::position::{MoveClasses, Position};
use castling::Castles;
use census::Orthodox;
use fen::FenError;
use once_cell::sync::OnceCell;
use std::sync::Arc;

pub use castling::{Castling, Wing};
pub use census::Census;
pub use count::Count;
pub use events::{Die, DieState, End, Event, EventKind, Mark, Wording};
pub use notation::{StepError, StepText};
pub use outcome::{Outcome, RESULTS, WHOLE, share_text};
pub use profile::{Profile, Shortcuts};
pub use prose::Prose;
pub use reasons::{Attempt, Cost, Duty, Reason};
pub use rule::{Cycle, Hooks, InvalidState, Made, Probe, Rule, View};
pub use sample::{Sample, SampleMoves};
pub use scope::Scope;
pub use slots::{SlotForm, SlotSpec};
pub use spec::{Answers, Captives, Secrets, Spec, THREEFOLD, VerbForm};
pub use tokens::{Token, Tokens};
pub use twists::Twists;

type Rules<const W: usize> = Vec<Arc<dyn Rule<W>>>;

/// The rules of one variant, on a board whose bitboards have `W` words.
pub struct Ruleset<const W: usize> {
    pub spec: Spec,
    pub tables: Tables<W>,
    pub start: Position<W>,
    /// Every rule, in registry order.
    rules: Rules<W>,
    /// The hooks that at least one rule has.
    hooks: Hooks,
    /// The rules that have a hook, by the number of the hook's bit.
    rules_by_hook: [Rules<W>; u64::BITS as usize],
    castles: Castles<W>,
    pawn_kinds: Kinds,
    /// The kinds whose moves can count as progress.
    progress_kinds: Kinds,
    /// Some man of those kinds can step back to where it came from.
    has_reversible_pawns: bool,
    /// The kinds that a promoted form can turn back into.
    demoted_kinds: Kinds,
    /// The kinds whose moves come from rules, and not from the tables.
    ruled_kinds: Kinds,
    /// Where each man can stand, by `Man::code`.
    habitats: Vec<Cells<W>>,
    /// Where each man may be dropped, whatever stands where, by `Man::code`.
    drop_zones: Vec<Cells<W>>,
    /// The file through each cell.
    files: Box<CellMap<W>>,
    /// By kind.
    orthodox: Vec<Option<Orthodox>>,
    /// The kinds that cannot mate with only their king's help.
    /// Boxed, so that the compiler knows that the other fields never change.
    harmless: Box<OnceCell<Kinds>>,
}

impl<const W: usize> Ruleset<W> {
    /// Builds the tables, and reads the `start` position. Each rule comes with the hooks that it declares.
    pub fn new(mut spec: Spec, rules: Vec<(Hooks, Arc<dyn Rule<W>>)>, start: &str) -> Result<Self, FenError> {
        let landings = std::mem::take(&mut spec.landings);
        let may_land = move |from, to| landings.iter().all(|allows| allows(from, to));
        let decisive_kinds = spec.profile.vital.chain(spec.profile.precious).collect();
        let tables = Tables::new(&spec.board, &spec.pieces, decisive_kinds, &may_land);

        let rules_by_hook = std::array::from_fn(|bit| {
            let hook = Hooks::from_bits_retain(1 << bit);
            rules.iter().filter(|(hooks, _)| hooks.contains(hook)).map(|(_, rule)| rule.clone()).collect()
        });
        let ruled_kinds = if spec.pieces.iter().all(|piece| piece.is_ruled) {
            Kinds::ALL
        } else {
            spec.kinds().filter(|&kind| spec.piece(kind).is_ruled).collect()
        };

        let mut ruleset = Self {
            start: Position::empty(),
            hooks: rules.iter().map(|&(hooks, _)| hooks).collect(),
            rules_by_hook,
            rules: rules.into_iter().map(|(_, rule)| rule).collect(),
            castles: Castles::new(&spec, &tables),
            pawn_kinds: spec.kinds().filter(|&kind| spec.piece(kind).pawn).collect(),
            progress_kinds: spec.kinds().filter(|&kind| spec.piece(kind).makes_progress).collect(),
            has_reversible_pawns: false,
            demoted_kinds: spec.kinds().filter(|&kind| spec.is_demoted_to(kind)).collect(),
            ruled_kinds,
            drop_zones: vec![Cells::NONE; spec.pieces.len() * MAX_ARMIES],
            files: Box::new(CellMap::from_fn(|cell| spec.board.file_through(cell).resized())),
            habitats: vec![Cells::NONE; spec.pieces.len() * MAX_ARMIES],
            orthodox: spec.kinds().map(|kind| Orthodox::of(&spec, kind)).collect(),
            harmless: Box::default(),
            spec,
            tables,
        };
        for man in ruleset.spec.men() {
            ruleset.habitats[man.code()] = ruleset.find_habitat(man);
            ruleset.drop_zones[man.code()] = ruleset.find_drop_zone(man);
            ruleset.has_reversible_pawns |= ruleset.is_reversible_pawn(man);
        }
        ruleset.start = ruleset.read_start(start)?;
        Ok(ruleset)
    }

    /// Whether some rule has any of these hooks. The compiler is told to expect that none has.
    #[inline(always)]
    pub fn has_hook(&self, hooks: Hooks) -> bool {
        rarely(self.hooks.intersects(hooks))
    }

    /// The rules that have a single hook.
    #[inline(always)]
    pub fn rules_with(&self, hook: Hooks) -> &[Arc<dyn Rule<W>>] {
        debug_assert!(hook.bits().is_power_of_two());
        if self.has_hook(hook) { &self.rules_by_hook[hook.bits().trailing_zeros() as usize] } else { &[] }
    }

    /// The rules that add and perform steps of their own in this position.
    #[inline(always)]
    fn own_step_rules(&self, pos: &Position<W>) -> &[Arc<dyn Rule<W>>] {
        self.rules_with(if pos.turn.is_placing { Hooks::PLACING } else { Hooks::OWN_STEPS })
    }

    #[inline]
    pub fn move_classes(&self) -> &MoveClasses {
        &self.tables.move_classes
    }

    /// Whether all of these shortcuts are sound under every rule.
    #[inline]
    pub fn keeps(&self, shortcuts: Shortcuts) -> bool {
        self.spec.profile.shortcuts.contains(shortcuts)
    }
}

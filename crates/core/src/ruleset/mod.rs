//! A game: tables and rules together. It owns legality, playing and outcomes.

mod castling;
mod check;
mod dead;
pub mod fen;
mod notation;
mod outcome;
mod perft;
mod plain;
mod play;
mod profile;
mod rule;
mod san;
mod scope;
mod seats;
mod services;
mod settings;
mod sight;
mod spec;
mod steps;
mod tokens;

use crate::board::{Army, Cell, Cells, MAX_ARMIES, PerArmy, Region};
use crate::cpu::rarely;
use crate::movegen::Tables;
use crate::piece::{Flag, Kind, Kinds, Man};
use crate::position::{MoveClasses, Position};
pub use castling::{Castling, Wing};
pub use notation::{StepError, StepText};
use once_cell::sync::OnceCell;
pub use outcome::{Outcome, WHOLE, share_text};
pub use profile::{Profile, Shortcuts};
pub use rule::{Hooks, Made, Probe, Rule, View};
pub use scope::Scope;
pub use spec::{Answers, Secrets, SlotForm, Spec};
use std::sync::Arc;
pub use tokens::{Token, Tokens};

type Rules<const W: usize> = Vec<Arc<dyn Rule<W>>>;

pub struct Ruleset<const W: usize> {
    pub spec: Spec,
    pub tables: Tables<W>,
    pub start: Position<W>,
    rules: Rules<W>,
    /// The hooks that some rule has, and for each hook the rules that have it.
    hooks: Hooks,
    hooked: [Rules<W>; u32::BITS as usize],
    castles: castling::Castles<W>,
    pawn_kinds: Kinds,
    /// The kinds whose moves rules make.
    ruled_kinds: Kinds,
    /// Where each man, by `Man::code`, can stand.
    habitats: Vec<Cells<W>>,
    /// The kinds that cannot mate with only their king's help. Boxed, so that the compiler knows the rest never changes.
    harmless: Box<OnceCell<Kinds>>,
}

impl<const W: usize> Ruleset<W> {
    pub fn new(mut spec: Spec, rules: Vec<(Hooks, Arc<dyn Rule<W>>)>, start: &str) -> Result<Self, fen::FenError> {
        let limits = std::mem::take(&mut spec.landings);
        let tables = Tables::new(
            &spec.board,
            &spec.pieces,
            spec.profile.vital.chain(spec.profile.precious).collect(),
            &move |from, to| limits.iter().all(|limit| limit(from, to)),
        );
        let with_hook = |bit: usize| rules.iter().filter(move |(hooks, _)| hooks.bits() >> bit & 1 != 0);
        let mut ruleset = Self {
            start: Position::empty(),
            hooks: rules.iter().map(|&(hooks, _)| hooks).collect(),
            hooked: std::array::from_fn(|bit| with_hook(bit).map(|(_, rule)| rule.clone()).collect()),
            rules: rules.into_iter().map(|(_, rule)| rule).collect(),
            castles: castling::Castles::new(&spec, &tables),
            pawn_kinds: spec.kinds().filter(|&kind| spec.piece(kind).pawn).collect(),
            ruled_kinds: match spec.pieces.iter().all(|piece| piece.is_ruled) {
                true => Kinds::ALL,
                false => spec.kinds().filter(|&kind| spec.piece(kind).is_ruled).collect(),
            },
            habitats: vec![Cells::NONE; spec.pieces.len() * MAX_ARMIES],
            harmless: Box::default(),
            spec,
            tables,
        };
        for man in ruleset.spec.men() {
            ruleset.habitats[man.code()] = ruleset.find_habitat(man);
        }
        ruleset.start = ruleset.read_start(start)?;
        Ok(ruleset)
    }

    #[inline(always)]
    pub fn has_hook(&self, hooks: Hooks) -> bool {
        rarely(self.hooks.intersects(hooks))
    }

    /// The rules that have one hook.
    #[inline(always)]
    pub fn rules_with(&self, hook: Hooks) -> &[Arc<dyn Rule<W>>] {
        if self.has_hook(hook) { &self.hooked[hook.bits().trailing_zeros() as usize] } else { &[] }
    }

    #[inline(always)]
    fn own_step_rules(&self, pos: &Position<W>) -> &[Arc<dyn Rule<W>>] {
        self.rules_with(if pos.turn.is_placing { Hooks::PLACING } else { Hooks::OWN_STEPS })
    }

    #[inline(always)]
    pub fn move_classes(&self) -> &MoveClasses {
        &self.tables.move_classes
    }

    #[inline(always)]
    pub fn keeps(&self, shortcuts: Shortcuts) -> bool {
        self.spec.profile.shortcuts.contains(shortcuts)
    }

    #[inline(always)]
    pub fn is_pawn(&self, man: Man) -> bool {
        self.pawn_kinds.contains(man.kind())
    }

    /// The cells on which a man can stand. A pawn's leave out both back ranks.
    #[inline(always)]
    pub fn habitat(&self, man: Man) -> Cells<W> {
        self.habitats[man.code()]
    }

    /// A man as it comes onto `cell` from off the board.
    pub fn newcomer(&self, army: Army, kind: Kind, cell: Cell) -> Man {
        let man = Man::new(army, kind);
        let is_fresh = self.tables.move_table(man).needs_unmoved && self.spec.homes(army, kind).contains(cell);
        man.with(Flag::Royal, self.spec.piece(kind).royal).with(Flag::Unmoved, is_fresh)
    }

    fn find_habitat(&self, man: Man) -> Cells<W> {
        let (army, piece) = (man.army(), self.spec.piece(man.kind()));
        let zones: &PerArmy<Region> = &piece.promotion.compulsory;
        let open = self.tables.cells & !zones[army].resized();
        if !piece.pawn || self.is_crowded() {
            return open;
        }
        let seeds = self.spec.homes(army, man.kind()) | piece.first_move_from.unwrap_or_default()[army];
        let (mut walkable, mut frontier) = (Cells::NONE, seeds.resized());
        while let Some(from) = frontier.first() {
            walkable |= Cells::one(from);
            let reach = self.tables.reach(man.with(Flag::Unmoved, true), from, Cells::NONE);
            frontier = (frontier | reach.moves | reach.doubles | self.tables.move_table(man).threats[from]) & !walkable;
        }
        open & (walkable | !zones[army.opponent()].resized())
    }
}

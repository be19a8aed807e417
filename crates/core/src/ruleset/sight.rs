//! Where men can go and what they attack, with what the rules have to say about it.

use super::{Hooks, Probe, Ruleset, View};
use crate::board::{Cell, Cells};
use crate::cpu::tuned;
use crate::movegen::{Choices, Each, Reach, Targets};
use crate::piece::Kinds;
use crate::position::{Position, Step};

impl<const W: usize> Ruleset<W> {
    /// Where the man on a cell can go.
    #[inline(always)]
    pub fn reach(&self, pos: &Position<W>, from: Cell) -> Reach<W> {
        if self.has_hook(Hooks::SIGHT) {
            self.redefined_reach(pos, from)
        } else {
            self.tables.reach(pos.at(from), from, pos.occupied())
        }
    }

    #[inline(always)]
    pub fn attackers(&self, pos: &Position<W>, probe: Probe<W>) -> Cells<W> {
        match self.has_hook(Hooks::VIEWS | Hooks::ATTACKERS) {
            true => self.redefined_attackers(pos, probe, probe.cell),
            false => self.tables.attackers(pos, probe.cell, probe.men, probe.blockers),
        }
    }

    /// Those of `men` that are of some kinds.
    #[inline(always)]
    pub fn of_kinds(&self, pos: &Position<W>, kinds: Kinds, men: Cells<W>) -> Cells<W> {
        kinds.fold(Cells::NONE, |found, kind| found | pos.of_kind(self.move_classes(), kind, men))
    }

    /// Gives the moves of a man whose reach a rule has worked out.
    pub fn emit(&self, pos: &Position<W>, from: Cell, reach: Reach<W>, targets: Targets<W>, put: &mut dyn FnMut(Step)) {
        let promoter = &|step: Step, choices: &mut Choices| self.edit_choices(pos, step, choices);
        self.tables.emit(pos, from, reach, targets, promoter, &mut Each(put));
    }

    /// Passes on a move once for each thing that its man may become.
    pub fn promote(&self, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        self.tables.promote(pos, step, &|step, choices| self.edit_choices(pos, step, choices), put);
    }

    /// The men that a step takes off the board on its way.
    #[inline(always)]
    pub fn swept(&self, pos: &Position<W>, step: Step) -> Cells<W> {
        if !self.spec.sweepers.contains(pos.at(step.from()).kind()) || !step.is_move() {
            return Cells::NONE;
        }
        self.rules_with(Hooks::SWEEP).iter().fold(Cells::NONE, |all, rule| all | rule.swept(self, pos, step))
    }

    #[inline(always)]
    pub fn views(&self, pos: &Position<W>) -> Option<[View<W>; 2]> {
        self.rules_with(Hooks::VIEWS).first().map(|rule| rule.views(self, pos))
    }

    pub(super) fn view_of(&self, pos: &Position<W>, cell: Cell) -> View<W> {
        self.views(pos).map_or(View::PLAIN, |[first, second]| if first.men.contains(cell) { first } else { second })
    }

    fn redefined_reach(&self, pos: &Position<W>, from: Cell) -> Reach<W> {
        let blockers = self.view_of(pos, from).blockers(pos.occupied());
        let by_rule = self.rules_with(Hooks::REACH).iter().find_map(|rule| rule.reach(self, pos, from, blockers));
        by_rule.unwrap_or_else(|| self.tables.reach(pos.at(from), from, blockers))
    }

    /// The attackers of the man that stands on `victim`, if it stood on the probe's cell.
    pub(super) fn redefined_attackers(&self, pos: &Position<W>, probe: Probe<W>, victim: Cell) -> Cells<W> {
        let mut found = Cells::NONE;
        if !self.has_hook(Hooks::ALL_ATTACKERS) {
            found = tuned(
                #[inline(always)]
                || self.attackers_in_view(pos, probe, victim),
            );
        }
        self.rules_with(Hooks::ATTACKERS).iter().for_each(|rule| rule.attackers(self, pos, probe, &mut found));
        found
    }

    #[inline(always)]
    fn attackers_in_view(&self, pos: &Position<W>, Probe { cell, men, blockers }: Probe<W>, victim: Cell) -> Cells<W> {
        let Some(views) = self.views(pos) else { return self.tables.attackers(pos, cell, men, blockers) };
        let mut found = Cells::NONE;
        for view in views.iter().filter(|view| view.touchable.contains(victim) && men.intersects(view.men)) {
            found |= self.tables.attackers(pos, cell, men & view.men, view.blockers(blockers));
        }
        found
    }
}

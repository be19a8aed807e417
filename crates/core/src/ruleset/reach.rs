//! Where men can go and what they attack, as the tables say and the rules correct them.

use super::{Hooks, Probe, Ruleset, View};
use crate::board::{Cell, Cells};
use crate::cpu::tuned;
use crate::movegen::{Choices, Each, Reach, Targets};
use crate::piece::Flag;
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

    /// Those of the probe's men that attack its cell.
    #[inline(always)]
    pub fn attackers(&self, pos: &Position<W>, probe: Probe<W>) -> Cells<W> {
        if self.has_hook(Hooks::VIEWS | Hooks::ATTACKERS) {
            self.redefined_attackers(pos, probe, probe.cell)
        } else {
            self.tables.attackers(pos, probe.cell, probe.men, probe.blockers)
        }
    }

    /// Gives the moves of a man whose reach a rule has worked out.
    pub fn emit(&self, pos: &Position<W>, from: Cell, reach: Reach<W>, targets: Targets<W>, put: &mut dyn FnMut(Step)) {
        let edit = |step: Step, choices: &mut Choices| self.edit_promotions(pos, step, choices);
        let promoter = self.promoter(&edit);
        self.tables.emit(pos, from, reach, targets, promoter, &mut Each(put));
    }

    /// Gives a move once for each kind that its man may become.
    pub fn promote(&self, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        self.tables.promote(pos, step, Some(&|step, choices| self.edit_promotions(pos, step, choices)), put);
    }

    /// The men that a step takes off the board on its way.
    #[inline(always)]
    pub fn swept(&self, pos: &Position<W>, step: Step) -> Cells<W> {
        if !self.spec.sweepers.contains(pos.at(step.from()).kind()) || !step.is_move() {
            return Cells::NONE;
        }

        let mut swept = Cells::NONE;
        for rule in self.rules_with(Hooks::SWEEP) {
            swept |= rule.swept(self, pos, step);
        }
        swept
    }

    /// The two groups of men that see different boards, if a rule splits them so.
    #[inline(always)]
    pub fn views(&self, pos: &Position<W>) -> Option<[View<W>; 2]> {
        self.rules_with(Hooks::VIEWS).first().map(|rule| rule.views(self, pos))
    }

    /// How the man on `cell` sees the board.
    pub(super) fn view_of(&self, pos: &Position<W>, cell: Cell) -> View<W> {
        let Some([first, second]) = self.views(pos) else { return View::PLAIN };
        if first.men.contains(cell) { first } else { second }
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
            if pos.flagged(Flag::Royal).contains(victim) {
                found |= self.tables.glarers(pos, probe.cell, probe.men, probe.blockers);
            }
        }
        self.amended_attackers(pos, probe, found)
    }

    /// What the rules on who may capture make of the attackers that have been `found` for a probe.
    #[inline(always)]
    pub fn amended_attackers(&self, pos: &Position<W>, probe: Probe<W>, mut found: Cells<W>) -> Cells<W> {
        for rule in self.rules_with(Hooks::ATTACKERS) {
            rule.attackers(self, pos, probe, &mut found);
        }
        found
    }

    /// Those of the probe's men that attack its cell, before any rule has had its say on who may capture.
    #[inline(always)]
    pub(crate) fn attackers_in_view(&self, pos: &Position<W>, probe: Probe<W>, victim: Cell) -> Cells<W> {
        let Probe { cell, men, blockers } = probe;
        let Some(views) = self.views(pos) else { return self.tables.attackers(pos, cell, men, blockers) };

        let mut found = Cells::NONE;
        for view in &views {
            if view.touchable.contains(victim) && men.intersects(view.men) {
                found |= self.tables.attackers(pos, cell, men & view.men, view.blockers(blockers));
            }
        }
        found
    }
}

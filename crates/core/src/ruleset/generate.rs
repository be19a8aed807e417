//! Move generation, in two tiers: the steps that the check mask and the pins prove legal, and the steps in doubt,
//! which are pseudo-legal.

use super::{Hooks, Ruleset, Scope, View};
use crate::board::{Cell, Cells};
use crate::cpu::tuned;
use crate::movegen::{Choices, Each, Promoter, Sink, Targets};
use crate::position::{Position, Step};
use std::hint::cold_path;

impl<const W: usize> Ruleset<W> {
    /// Gives the steps that are known to be legal without being played.
    #[inline(always)]
    pub(super) fn generate_proven(&self, pos: &Position<W>, scope: &Scope<W>, sink: &mut impl Sink<W>) {
        self.generate_proven_moves(pos, scope, sink);
        if self.has_hook(Hooks::SUPPLY | Hooks::OWN_STEPS | Hooks::PLACING | Hooks::FORMS)
            || (self.has_hook(Hooks::DROPS) && pos.holds_men(pos.turn.seat))
        {
            // The rules get a copy, so that the scope itself can stay in registers.
            let copy = *scope;
            self.proven_steps_by_rules(pos, &copy, sink);
        }
    }

    /// Gives the proven moves and castlings of a scope, for a rule that makes other forms of them.
    pub fn proven_moves(&self, pos: &Position<W>, scope: &Scope<W>, sink: &mut impl Sink<W>) {
        tuned(
            #[inline(always)]
            || self.generate_proven_moves(pos, scope, sink),
        );
    }

    #[inline(always)]
    fn generate_proven_moves(&self, pos: &Position<W>, scope: &Scope<W>, sink: &mut impl Sink<W>) {
        let tables = &self.tables;
        let threats = &scope.threats;
        let occupied = pos.occupied();
        let edit = |step: Step, choices: &mut Choices| self.edit_promotions(pos, step, choices);
        let promoter = self.promoter(&edit);

        let mut movers = (scope.movers & !scope.doubt_from).when(scope.doubt_to != Cells::ALL);
        let targets = scope.targets.within(!scope.doubt_to);
        let evasions = targets.within(threats.check_mask);
        let mut safe = Cells::NONE;

        if let Some(royal) = scope.royal {
            if movers.contains(royal) {
                let mut targets = targets;
                if let Some(spared) = scope.spared {
                    cold_path();
                    targets = targets.within(!tables.direct_checks(pos, royal, spared));
                }
                safe = self.royal_moves(pos, royal, targets, sink);
            }

            // A pinned man stays on the line to its pinner.
            for pinner in threats.pinners {
                cold_path();
                let line = tables.sliders.between(royal, pinner);
                if let Some(from) = (line & movers).first() {
                    let along = evasions.within(line | Cells::one(pinner));
                    tables.emit(pos, from, tables.reach(pos.at(from), from, occupied), along, promoter, sink);
                }
            }
            movers &= !(threats.pinned | Cells::one(royal));
        }

        match scope.spared {
            Some(spared) => self.moves_without_check(pos, movers, evasions, spared, sink),
            None => tables.generate(pos, movers, occupied, evasions, promoter, sink),
        }
        if !scope.has_doubts() {
            self.castlings(pos, scope, safe, sink);
        }
    }

    /// Gives the royal man's legal moves, and returns some cells on which it is safe.
    #[inline(always)]
    fn royal_moves(&self, pos: &Position<W>, royal: Cell, targets: Targets<W>, sink: &mut impl Sink<W>) -> Cells<W> {
        let watch = match self.tables.king_zones.of(pos.at(royal), royal) {
            Some(watch) if !self.has_hook(Hooks::CHECK) => watch,
            _ => {
                self.unusual_royal_moves(pos, royal, targets, sink);
                return Cells::NONE;
            }
        };

        let mut flights = watch.cells & (targets.victims | targets.vacant);
        if flights.any() {
            let foes = self.foes_of(pos, pos.turn.seat);
            let blockers = pos.occupied() ^ Cells::one(royal);
            flights = self.tables.unattacked(pos, watch, flights, foes, blockers);
            sink.spread(Step::plain(royal, 0), flights);
        }
        flights
    }

    /// For a royal man whose flights have no table, and for games that redefine check.
    #[cold]
    fn unusual_royal_moves(&self, pos: &Position<W>, royal: Cell, targets: Targets<W>, sink: &mut impl Sink<W>) {
        let reach = self.tables.reach(pos.at(royal), royal, pos.occupied());
        let quiets = (reach.moves | reach.doubles) & (targets.vacant | targets.promoting);
        let captures = reach.attacks & targets.victims;
        let safe = self.safe_cells(pos, royal, quiets | captures);

        let edit = |step: Step, choices: &mut Choices| self.edit_promotions(pos, step, choices);
        let promoter = self.promoter(&edit);
        self.tables.emit(pos, royal, reach, targets.within(safe), promoter, sink);
    }

    /// Gives the moves that do not directly check the royal man on `spared`.
    #[cold]
    fn moves_without_check(
        &self,
        pos: &Position<W>,
        movers: Cells<W>,
        targets: Targets<W>,
        spared: Cell,
        sink: &mut impl Sink<W>,
    ) {
        tuned(
            #[inline(always)]
            || {
                for from in movers {
                    let targets = targets.within(!self.tables.direct_checks(pos, from, spared));
                    let reach = self.tables.reach(pos.at(from), from, pos.occupied());
                    self.tables.emit(pos, from, reach, targets, None, sink);
                }
            },
        );
    }

    /// Gives the drops, the other forms of moves, and the rules' own steps.
    fn proven_steps_by_rules(&self, pos: &Position<W>, scope: &Scope<W>, sink: &mut dyn Sink<W>) {
        self.drops(pos, scope, scope.targets.vacant & !scope.doubt_to & scope.threats.check_mask, sink);
        for rule in self.rules_with(Hooks::FORMS) {
            rule.proven_forms(self, pos, scope, sink);
        }
        if scope.specials {
            for rule in self.own_step_rules(pos) {
                rule.add_steps(self, pos, sink);
            }
        }
    }

    /// Gives the drops onto `cells`.
    #[inline(always)]
    fn drops(&self, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {
        if cells.any() {
            for rule in self.rules_with(Hooks::DROPS) {
                rule.drops(self, pos, scope, cells, sink);
            }
        }
    }

    /// Gives the candidates that `Scope::doubts`.
    #[inline(always)]
    pub(super) fn generate_doubtful(&self, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        if scope.has_doubts() {
            self.doubtful_moves(pos, scope, put);
        }
        if !pos.ep_targets.is_empty() {
            self.en_passant(pos, scope.movers, scope.targets.victims, put);
        }
    }

    /// Gives the moves in doubt, from the tables and from the rules, each in all its forms.
    fn doubtful_moves(&self, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let mut put_all_forms;
        let put: &mut dyn FnMut(Step) = if self.has_hook(Hooks::VARY) {
            put_all_forms = |step: Step| self.all_forms(pos, step, put);
            &mut put_all_forms
        } else {
            put
        };

        tuned(
            #[inline(always)]
            || self.doubtful_table_moves(pos, scope, &mut Each(&mut *put)),
        );
        for rule in self.rules_with(Hooks::MOVES) {
            rule.moves(self, pos, scope, put);
        }
    }

    #[inline(always)]
    fn doubtful_table_moves(&self, pos: &Position<W>, scope: &Scope<W>, sink: &mut impl Sink<W>) {
        let edit = |step: Step, choices: &mut Choices| self.edit_promotions(pos, step, choices);
        let promoter = self.promoter(&edit);
        let passes = match self.views(pos) {
            // With views, every step is in doubt.
            Some([first, second]) => [(first, Cells::ALL), (second, Cells::ALL)],
            // The men in doubt go anywhere, and the others go to the cells in doubt.
            None => [
                (View { men: scope.doubt_from, ..View::PLAIN }, Cells::ALL),
                (View { men: !scope.doubt_from, ..View::PLAIN }, scope.doubt_to),
            ],
        };
        for (view, cells) in passes {
            let movers = scope.movers & view.men & !scope.ruled;
            if movers.any() && cells.any() {
                let victims = scope.targets.victims & view.touchable;
                let targets = Targets { victims, ..scope.targets }.within(cells);
                self.tables.generate(pos, movers, view.blockers(pos.occupied()), targets, promoter, sink);
            }
        }

        self.castlings(pos, scope, Cells::NONE, sink);
        self.drops(pos, scope, scope.targets.vacant & scope.doubt_to, sink);
    }

    /// Gives a move, and then the other forms that the rules make of it.
    pub(super) fn all_forms(&self, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        put(step);
        for rule in self.rules_with(Hooks::VARY) {
            rule.vary(self, pos, step, put);
        }
    }

    /// `edit`, if some rule changes what men may become.
    #[inline(always)]
    pub(super) fn promoter<'a>(&self, edit: &'a dyn Fn(Step, &mut Choices)) -> Promoter<'a> {
        self.has_hook(Hooks::PROMOTIONS).then_some(edit)
    }

    /// Lets the rules change what the man that makes `step` may become.
    pub fn edit_promotions(&self, pos: &Position<W>, step: Step, choices: &mut Choices) {
        for rule in self.rules_with(Hooks::PROMOTIONS) {
            rule.promotions(self, pos, step, choices);
        }
    }
}

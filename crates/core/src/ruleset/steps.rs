//! Legal steps, in two tiers: those that checkers and pins prove legal, and those that have to be played.

use super::{Hooks, Ruleset, Scope, View};
use crate::board::{Cell, Cells};
use crate::cpu::tuned;
use crate::movegen::{Choices, Count, Each, Sink, Targets};

use crate::piece::Flag;
use crate::position::{Position, Step, Tag};
use std::hint::cold_path;

impl<const W: usize> Ruleset<W> {
    pub fn steps(&self, pos: &Position<W>) -> Vec<Step> {
        self.steps_over(pos, Vec::new())
    }

    /// The same, in the memory of a list that is done with.
    pub fn steps_over(&self, pos: &Position<W>, mut steps: Vec<Step>) -> Vec<Step> {
        let scope = self.scope(pos);
        steps.clear();
        self.candidates(pos, &scope, &mut steps);
        steps.retain(|&step| !scope.doubts(step) || self.passes_test(pos, step));
        steps
    }

    /// Appends the steps of a scope. Those that it doubts may be illegal; see `allows`.
    #[inline(always)]
    pub fn candidates(&self, pos: &Position<W>, scope: &Scope<W>, list: &mut Vec<Step>) {
        tuned(
            #[inline(always)]
            || self.proven(pos, scope, list),
        );
        self.doubtful(pos, scope, &mut |step| list.push(step));
    }

    /// Whether a step from elsewhere, such as the hash table, is among the scope's candidates.
    pub fn is_candidate(&self, pos: &Position<W>, scope: &Scope<W>, step: Step) -> bool {
        let (scope, mut found) = (scope.around(step), false);
        let mut look = |candidate: Step| found |= candidate == step;
        if scope.doubts(step) {
            self.doubtful(pos, &scope, &mut look);
        } else {
            tuned(
                #[inline(always)]
                || self.proven(pos, &scope, &mut Each(look)),
            );
        }
        found
    }

    /// Whether a candidate that has been enacted is legal.
    #[inline(always)]
    pub fn allows(&self, before: &Position<W>, scope: &Scope<W>, step: Step, after: &Position<W>) -> bool {
        !scope.doubts(step) || self.is_lawful(before, step, after)
    }

    pub fn has_step(&self, pos: &Position<W>) -> bool {
        self.has_step_in(pos, &self.scope(pos))
    }

    pub fn has_step_in(&self, pos: &Position<W>, scope: &Scope<W>) -> bool {
        let mut found = tuned(
            #[inline(always)]
            || self.count_proven(pos, scope),
        ) > 0;
        if !found {
            self.doubtful(pos, scope, &mut |step| found = found || self.passes_test(pos, step));
        }
        found
    }

    /// Whether some legal step of a scope passes a test.
    pub fn any_step(&self, pos: &Position<W>, scope: &Scope<W>, mut test: impl FnMut(Step) -> bool) -> bool {
        let mut found = false;
        let mut try_step =
            |step: Step| found = found || (!scope.doubts(step) || self.passes_test(pos, step)) && test(step);
        self.each_candidate(pos, scope, &mut try_step);
        found
    }

    /// The number of legal steps.
    #[inline(always)]
    pub fn count_steps(&self, pos: &Position<W>) -> u32 {
        tuned(
            #[inline(always)]
            || self.find_count(pos),
        )
    }

    /// Where nothing is narrowed or in doubt, most of the scope is constant, and the compiler drops the code for it.
    #[inline(always)]
    pub(super) fn find_count(&self, pos: &Position<W>) -> u32 {
        if !self.has_hook(Hooks::SCOPE | Hooks::CHECK | Hooks::SIGHT | Hooks::MOVES) {
            let scope = self.open_scope(pos);
            if !scope.threats.uncertain {
                let scope = Scope { ruled: Cells::NONE, doubt_from: Cells::NONE, doubt_to: Cells::NONE, ..scope };
                return self.count_legal(pos, &scope);
            }
        }
        let mut scope = self.open_scope(pos);
        self.apply_rules(pos, &mut scope);
        self.count_steps_in(pos, &scope)
    }

    pub fn count_steps_in(&self, pos: &Position<W>, scope: &Scope<W>) -> u32 {
        tuned(
            #[inline(always)]
            || self.count_legal(pos, scope),
        )
    }

    /// How likely a roll is, against the other rolls.
    pub fn odds(&self, roll: Step) -> u32 {
        self.rules_with(Hooks::OWN_STEPS).iter().map(|rule| rule.odds(roll)).product()
    }

    #[inline(always)]
    fn count_legal(&self, pos: &Position<W>, scope: &Scope<W>) -> u32 {
        let mut tested = 0;
        self.doubtful(pos, scope, &mut |step| tested += u32::from(self.passes_test(pos, step)));
        self.count_proven(pos, scope) + tested
    }

    pub(super) fn passes_test(&self, pos: &Position<W>, step: Step) -> bool {
        if step.tag() == Tag::EnPassant
            && !self.has_hook(Hooks::AFTERMATH | Hooks::CHECK)
            && !pos.at(step.from()).is(Flag::Royal)
        {
            let (seat, left) = (pos.turn.seat, pos.occupied() ^ Cells::one(step.from()) ^ Cells::one(step.via()));
            let (foes, blockers) = (self.foes_of(pos, seat) & left, left | Cells::one(step.to()));
            return pos.royal(seat).is_none_or(|royal| self.tables.attackers(pos, royal, foes, blockers).is_empty());
        }
        self.is_lawful(pos, step, &self.make_step(pos, step))
    }

    pub(super) fn is_lawful(&self, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        self.spares_royal(before, after)
            && !self.rules_with(Hooks::VETO).iter().any(|rule| rule.vetoes(self, before, step, after))
    }

    pub(super) fn spares_royal(&self, before: &Position<W>, after: &Position<W>) -> bool {
        let seat = before.turn.seat;
        match after.royal(seat) {
            None => before.royal(seat).is_none(),
            Some(_) if self.postpones_check(after) => self.has_step(after),
            Some(_) => !self.in_check(after, seat),
        }
    }

    pub(super) fn postpones_check(&self, pos: &Position<W>) -> bool {
        self.rules_with(Hooks::POSTPONE).iter().any(|rule| rule.postpones_check(pos))
    }

    fn each_candidate(&self, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        tuned(
            #[inline(always)]
            || self.proven(pos, scope, &mut Each(&mut *put)),
        );
        self.doubtful(pos, scope, put);
    }

    #[inline(always)]
    fn count_proven(&self, pos: &Position<W>, scope: &Scope<W>) -> u32 {
        let mut count = Count(0);
        self.proven(pos, scope, &mut count);
        count.0
    }

    /// The steps that are legal without being played.
    #[inline(always)]
    fn proven(&self, pos: &Position<W>, scope: &Scope<W>, sink: &mut impl Sink<W>) {
        let (tables, threats, occupied) = (&self.tables, &scope.threats, pos.occupied());
        let promoter = &|step: Step, choices: &mut Choices| self.edit_choices(pos, step, choices);
        let mut movers = (scope.movers & !scope.doubt_from).when(scope.doubt_to != Cells::ALL);
        let targets = scope.targets.within(!scope.doubt_to);
        let (check_mask, mut safe) = (targets.within(threats.check_mask), Cells::NONE);
        if let Some(royal) = scope.royal {
            if movers.contains(royal) {
                let mut targets = targets;
                if let Some(spared) = scope.spared {
                    cold_path();
                    targets = targets.within(!tables.direct_checks(pos, royal, spared));
                }
                safe = self.royal_moves(pos, royal, targets, sink);
            }
            for pinner in threats.pinners {
                cold_path();
                let line = tables.sliders.between(royal, pinner);
                if let Some(from) = (line & movers).first() {
                    let along = check_mask.within(line | Cells::one(pinner));
                    tables.emit(pos, from, tables.reach(pos.at(from), from, occupied), along, promoter, sink);
                }
            }
            movers &= !(threats.pinned | Cells::one(royal));
        }
        match scope.spared {
            Some(spared) => self.moves_without_check(pos, movers, check_mask, spared, sink),
            None => tables.generate(pos, movers, occupied, check_mask, promoter, sink),
        }
        if !scope.has_doubts() {
            self.castlings(pos, scope, safe, sink);
        }
        if self.has_hook(Hooks::SUPPLY | Hooks::OWN_STEPS | Hooks::PLACING)
            || self.has_hook(Hooks::DROPS) && pos.holds_men(pos.turn.seat)
        {
            // The rules get a copy, so that the scope itself can stay in registers.
            self.added_steps(pos, &{ *scope }, check_mask.vacant, sink);
        }
    }

    fn added_steps(&self, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {
        self.drops(pos, scope, cells, sink);
        let rules = if scope.specials { self.own_step_rules(pos) } else { &[] };
        rules.iter().for_each(|rule| rule.add_steps(self, pos, sink));
    }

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
                    self.tables.emit(pos, from, reach, targets, &|_, _| {}, sink);
                }
            },
        );
    }

    /// Returns some cells on which the royal man is safe.
    #[inline(always)]
    fn royal_moves(&self, pos: &Position<W>, royal: Cell, targets: Targets<W>, sink: &mut impl Sink<W>) -> Cells<W> {
        let Some(watch) = self.tables.flights.of(pos.at(royal), royal).filter(|_| !self.has_hook(Hooks::CHECK)) else {
            self.unusual_royal_moves(pos, royal, targets, sink);
            return Cells::NONE;
        };
        let mut cells = watch.cells & (targets.victims | targets.vacant);
        if cells.any() {
            let (foes, lifted) = (self.foes_of(pos, pos.turn.seat), pos.occupied() ^ Cells::one(royal));
            cells = self.tables.unattacked(pos, watch, cells, foes, lifted);
            sink.spread(Step::plain(royal, 0), cells);
        }
        cells
    }

    #[cold]
    fn unusual_royal_moves(&self, pos: &Position<W>, royal: Cell, targets: Targets<W>, sink: &mut impl Sink<W>) {
        let reach = self.tables.reach(pos.at(royal), royal, pos.occupied());
        let wanted =
            (reach.moves | reach.doubles) & (targets.vacant | targets.promoting) | reach.attacks & targets.victims;
        let safe = self.safe_cells(pos, royal, wanted);
        let promoter = &|step: Step, choices: &mut Choices| self.edit_choices(pos, step, choices);
        self.tables.emit(pos, royal, reach, targets.within(safe), promoter, sink);
    }

    /// The candidates that `Scope::doubts`.
    #[inline(always)]
    fn doubtful(&self, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        if scope.has_doubts() {
            self.varied_moves(pos, scope, put);
        }
        if !pos.ep_targets.is_empty() {
            self.en_passant(pos, scope.movers, scope.targets.victims, put);
        }
    }

    fn varied_moves(&self, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let mut put_all_forms;
        let put: &mut dyn FnMut(Step) = if self.has_hook(Hooks::VARY) {
            put_all_forms = |step: Step| self.vary(pos, step, put);
            &mut put_all_forms
        } else {
            put
        };
        tuned(
            #[inline(always)]
            || self.doubtful_moves(pos, scope, &mut Each(&mut *put)),
        );
        self.rules_with(Hooks::MOVES).iter().for_each(|rule| rule.moves(self, pos, scope, put));
    }

    /// Passes on a move, and its other forms.
    pub(super) fn vary(&self, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        put(step);
        self.rules_with(Hooks::VARY).iter().for_each(|rule| rule.vary(self, pos, step, put));
    }

    #[inline(always)]
    fn doubtful_moves(&self, pos: &Position<W>, scope: &Scope<W>, sink: &mut impl Sink<W>) {
        let promoter = &|step: Step, choices: &mut Choices| self.edit_choices(pos, step, choices);
        // With views every step is in doubt. Without, the men in doubt go anywhere and the others to the cells in doubt.
        let passes = match self.views(pos) {
            Some(views) => views.map(|view| (view, Cells::ALL)),
            None => [(scope.doubt_from, Cells::ALL), (!scope.doubt_from, scope.doubt_to)]
                .map(|(men, cells)| (View { men, ..View::PLAIN }, cells)),
        };
        for (view, cells) in passes {
            let movers = scope.movers & view.men & !scope.ruled;
            if movers.any() && cells.any() {
                let targets =
                    Targets { victims: scope.targets.victims & view.touchable, ..scope.targets }.within(cells);
                self.tables.generate(pos, movers, view.blockers(pos.occupied()), targets, promoter, sink);
            }
        }
        self.castlings(pos, scope, Cells::NONE, sink);
        self.drops(pos, scope, scope.targets.vacant & scope.doubt_to, sink);
    }

    #[inline(always)]
    fn drops(&self, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {
        if cells.any() {
            self.rules_with(Hooks::DROPS).iter().for_each(|rule| rule.drops(self, pos, scope, cells, sink));
        }
    }

    /// The captures en passant that `movers` can make on `prey`.
    pub(super) fn en_passant(&self, pos: &Position<W>, movers: Cells<W>, victims: Cells<W>, put: &mut dyn FnMut(Step)) {
        if let Some(rule) = self.rules_with(Hooks::EN_PASSANT).first() {
            let ep_targets = pos.ep_targets.as_slice().iter().filter(|ep_target| victims.contains(ep_target.victim));
            return ep_targets.for_each(|&ep_target| rule.en_passant(self, pos, movers, ep_target, put));
        }
        let views = self.views(pos);
        let sees = |from: Cell, victim: Cell| {
            views
                .is_none_or(|views| views.iter().any(|view| view.men.contains(from) && view.touchable.contains(victim)))
        };
        for ep_target in pos
            .ep_targets
            .as_slice()
            .iter()
            .filter(|p| victims.contains(p.victim) && !pos.occupied().contains(p.crossed))
        {
            for from in self.tables.ep_captors[ep_target.crossed] & movers {
                if self.tables.move_table(pos.at(from)).ep_attacks[from].contains(ep_target.crossed)
                    && sees(from, ep_target.victim)
                {
                    self.promote(pos, Step::new(Tag::EnPassant, from, ep_target.crossed, ep_target.victim), put);
                }
            }
        }
    }

    pub(super) fn edit_choices(&self, pos: &Position<W>, step: Step, choices: &mut Choices) {
        self.rules_with(Hooks::PROMOTIONS).iter().for_each(|rule| rule.promotions(self, pos, step, choices));
    }
}

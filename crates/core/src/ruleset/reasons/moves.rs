//! Why a man on the board cannot go to a cell, or cannot move at all.

use super::{Attempt, Cause, Inquiry, Reason};
use crate::board::Cell;
use crate::movegen::Route;
use crate::piece::{Flag, Passage};
use crate::position::{Position, Step, Tag};
use crate::ruleset::Ruleset;

impl<const W: usize> Ruleset<W> {
    /// Whether the piece of the man on `from` has a move to a cell, whatever stands where and whatever the rules say.
    pub fn moves_so(&self, pos: &Position<W>, from: Cell, to: Cell) -> bool {
        self.routes(pos, from).iter().any(|route| route.to == to && !route.is_elsewhere)
    }

    fn routes(&self, pos: &Position<W>, from: Cell) -> Vec<Route> {
        if !pos.men().contains(from) {
            return Vec::new();
        }
        let man = pos.at(from);
        Route::all_from(&self.spec.board, self.spec.piece(man.kind()), man, from)
    }
}

/// Whether picking two cells can stand for a step.
fn joins(step: Step, from: Cell, to: Cell) -> bool {
    let is_by_way_of = matches!(step.tag(), Tag::Castle | Tag::Via) && step.via() == to;
    (step.is_move() || step.tag() == Tag::Token) && step.from() == from && (step.to() == to || is_by_way_of)
}

impl<const W: usize> Inquiry<'_, W> {
    pub fn why_not_cell(&self, cell: Cell) -> Option<Reason> {
        let Self { rules, pos, .. } = *self;
        if let Some(words) = rules.hindrance(pos, Attempt::Cell(cell)) {
            return Some(Reason::new(words));
        }
        if pos.walls().contains(cell) {
            let how = if rules.spec.profile.has_duck { "is moved only after a man has moved" } else { "never moves" };
            return Some(Reason::new(format!("{} {how}", rules.occupant_in_words(pos, cell))));
        }
        if pos.men().contains(cell) {
            return Some(self.why_held(cell).unwrap_or_else(|| self.why_immobile(cell)));
        }

        let token_step = self.open_steps.iter().find(|step| step.tag() == Tag::Token && step.from() == cell)?;
        let cause = self.prohibition(Attempt::Cell(cell), |step| step == *token_step)?;
        Some(Reason::with_cause("that cannot move now", &cause))
    }

    pub fn why_not_move(&self, from: Cell, to: Cell) -> Option<Reason> {
        let Self { rules, pos, .. } = *self;
        let target = rules.spec.board.name(to);
        if !pos.men().contains(from) {
            let cause = self.move_cause(&[], from, to);
            return Some(Reason::with_cause(&format!("that cannot move to {target}"), &cause));
        }
        if let Some(reason) = self.why_held(from) {
            return Some(reason);
        }

        let cause = self.move_cause(&rules.routes(pos, from), from, to);
        // A person who goes from one of their men to another that is out of its reach wants to pick that one up.
        let can_move = || rules.steps(pos).iter().any(|step| step.is_move() && step.from() == to);
        if cause == Cause::NotThatWay && rules.men_of(pos, pos.turn.seat).contains(to) && !can_move() {
            return self.why_not_cell(to);
        }
        Some(Reason::with_cause(&format!("{} cannot move to {target}", rules.occupant_in_words(pos, from)), &cause))
    }

    /// The reason, if a man is another seat's, or a rule keeps it from any move.
    fn why_held(&self, from: Cell) -> Option<Reason> {
        let Self { rules, pos, .. } = *self;
        let board = &rules.spec.board;
        let man = rules.occupant_in_words(pos, from);
        if !rules.men_of(pos, pos.turn.seat).contains(from) {
            let owner = board.army_name(pos.seats().commander(pos.at(from).army()));
            let seat = board.army_name(pos.turn.seat);
            let still = if pos.turn.made > 0 { "still " } else { "" };
            return Some(Reason::new(format!("{man} is {owner}'s, and it is {still}{seat}'s turn")));
        }
        let cause = self.narrowing(Attempt::Cell(from), |scope| scope.movers.contains(from))?;
        Some(Reason::with_cause(&format!("{man} cannot move"), &cause))
    }

    fn why_immobile(&self, from: Cell) -> Reason {
        let Self { rules, pos, .. } = *self;
        let routes = rules.routes(pos, from);
        let has_step_to = |to: Cell| self.open_steps.iter().any(|&step| joins(step, from, to));
        let targets = rules.tables.cells.select(|to| routes.iter().any(|route| route.to == to) || has_step_to(to));
        let causes: Vec<Cause> = targets.iter().map(|to| self.move_cause(&routes, from, to)).collect();
        Reason::with_cause(&format!("{} cannot move", rules.occupant_in_words(pos, from)), &Cause::sum_up(&causes))
    }

    /// `routes` are all those of the man on `from`.
    fn move_cause(&self, routes: &[Route], from: Cell, to: Cell) -> Cause {
        let Self { rules, pos, .. } = *self;
        let attempt = Attempt::Move { from, to };
        if let Some(cause) = self.prohibition(attempt, |step| joins(step, from, to)) {
            return cause;
        }

        let routes: Vec<&Route> = routes.iter().filter(|route| route.to == to).collect();
        if routes.is_empty() {
            let by_rule = || rules.hindrance(pos, attempt).map(Cause::Rule);
            return rules.castling_hindrance(pos, from, to).or_else(by_rule).unwrap_or(Cause::NotThatWay);
        }

        let man = pos.at(from);
        if let Some(cause) = self.confinement(rules.spec.piece(man.kind()), man.army(), to) {
            return cause;
        }
        // The board is to blame only if it closes every route.
        let obstacles: Option<Vec<Cause>> = routes.iter().map(|route| self.obstacle(route, from)).collect();
        if let Some(nearest) = obstacles.and_then(|causes| causes.into_iter().max()) {
            return nearest;
        }
        if let Some(words) = rules.hindrance(pos, attempt) {
            return Cause::Rule(words);
        }

        let mut has_form = false;
        rules.promote(pos, Step::plain(from, to), &mut |_| has_form = true);
        if has_form {
            Cause::Unknown
        } else {
            Cause::Rule("it would have to promote, and has nothing that it may become".into())
        }
    }

    /// What closes a route, if anything on the board does.
    fn obstacle(&self, route: &Route, from: Cell) -> Option<Cause> {
        let Self { rules, pos, .. } = *self;
        let man = pos.at(from);
        if route.is_elsewhere {
            return Some(Cause::NotFromHere);
        }
        let has_first_move = match rules.spec.piece(man.kind()).first_move_from {
            Some(cells) => cells[man.army()].contains(from),
            None => man.is(Flag::Unmoved),
        };
        if route.first_move_only && !has_first_move {
            return Some(Cause::FirstMoveOnly);
        }

        let view = rules.view_of(pos, from);
        let is_taken = (pos.occupied() & view.touchable).contains(route.to);
        let has_victim = is_taken && rules.foes_of(pos, pos.turn.seat).contains(route.to);
        if has_victim && !route.captures {
            return Some(Cause::OnlyMoves);
        }
        if !is_taken && !route.moves {
            return Some(Cause::OnlyCaptures);
        }

        let blockers = view.blockers(pos.occupied());
        let met: Vec<Cell> = route.passed.iter().copied().filter(|&cell| blockers.contains(cell)).collect();
        match (route.passage, &met[..]) {
            (Passage::Free | Passage::Lame, [first, ..]) => Some(self.blockage(*first)),
            (Passage::Hop | Passage::ShortHop, [] | [_, _, ..]) => Some(Cause::NoHurdle),
            (Passage::ShortHop, [hurdle]) if route.passed.last() != Some(hurdle) => Some(Cause::BeyondHurdle),
            _ if is_taken && !has_victim => Some(self.blockage(route.to)),
            _ => None,
        }
    }

    fn blockage(&self, cell: Cell) -> Cause {
        let Self { rules, pos, .. } = *self;
        if pos.occupied().contains(cell) {
            return Cause::Blocked(rules.occupant_in_words(pos, cell));
        }
        let tokens = rules.spec.scenery.token_name.unwrap_or("tokens");
        Cause::Blocked(format!("one of the enemy's {tokens}, on {},", rules.spec.board.name(cell)))
    }
}

//! Finding the most helpful reason why a text in coordinate notation is not a legal step.

use super::{Objection, StepText};
use crate::board::{Board, Cell};
use crate::piece::Man;
use crate::position::{Position, Step};
use crate::ruleset::{Hooks, Rule, Ruleset, Scope};

/// A longer word is not taken for an attempt to name a cell.
const MAX_GUESSED_NAME: usize = 4;

/// A text that begins with the names of two cells.
struct Coordinates<'a> {
    from: Cell,
    to: Cell,
    suffix: &'a str,
}

impl<'a> Coordinates<'a> {
    /// Where one cell's name begins another's, takes the reading that leaves the least over.
    fn parse(board: &Board, text: &'a str) -> Option<Self> {
        let readings = board.cells.iter().filter_map(|from| {
            let rest = text.strip_prefix(board.name(from))?;
            let targets = board.cells.iter().filter(|&to| rest.starts_with(board.name(to)));
            let to = targets.max_by_key(|&to| board.name(to).len())?;
            Some(Self { from, to, suffix: &rest[board.name(to).len()..] })
        });
        readings.min_by_key(|reading| reading.suffix.len())
    }
}

impl<const W: usize> Ruleset<W> {
    /// Why a text means none of the `legal` steps.
    pub(super) fn objection(&self, pos: &Position<W>, legal: &[Step], text: &str) -> Objection {
        if legal.is_empty() {
            return Objection::GameOver(self.ending(pos));
        }
        let legal = self.step_texts(legal);
        if pos.turn.actor.is_none() {
            return Objection::RollDue(legal);
        }
        if pos.turn.is_placing {
            let rule = self.own_step_rules(pos).iter().map(|rule| rule.objection(self, pos)).collect();
            return Objection::Placing { rule, legal };
        }
        if let Some(objection) = self.rule_objection(pos, text) {
            return objection;
        }

        let board = &self.spec.board;
        let text = text.to_ascii_lowercase();
        if let Some(objection) = promotion_objection(&legal, &text).or_else(|| notches_objection(&legal, &text)) {
            return objection;
        }
        if text.replace('0', "o").starts_with("o-o") {
            return Objection::CannotCastle { army: board.army_name(pos.turn.seat).to_string() };
        }
        if text.starts_with("roll") {
            return Objection::NoRollDue;
        }
        if text.contains('@') {
            return drop_objection(&legal);
        }
        if let Some(cell) = unknown_cell(board, &text) {
            return Objection::UnknownCell { cell: cell.into(), legal };
        }
        match Coordinates::parse(board, &text) {
            Some(coordinates) => self.move_objection(pos, &coordinates),
            None => Objection::Unreadable(legal),
        }
    }

    /// Why a step is illegal, if it is pseudo-legal: it exposes the royal man, or a rule forbids it.
    pub(super) fn rule_objection(&self, pos: &Position<W>, text: &str) -> Option<Objection> {
        let scope = self.doubtful_scope(pos);
        let mut candidates = Vec::new();
        self.candidates(pos, &scope, &mut candidates);
        let step = self.find_step(&candidates, text)?;
        let after = self.make_step(pos, step);

        if let Some(royal) = scope.royal
            && !self.leaves_royal_safe(pos, &after)
        {
            let royal = self.spec.piece(pos.at(royal).kind()).name.clone();
            return Some(match after.royal(pos.turn.seat) {
                Some(_) => Objection::RoyalInCheck { royal },
                None => Objection::RoyalLost { royal },
            });
        }

        let narrower = self.narrowing_rule(pos, |scope| self.is_candidate(pos, scope, step));
        let rule = narrower.or_else(|| self.vetoing_rule(pos, step, &after))?;
        Some(Objection::Rule(rule.objection(self, pos)))
    }

    /// The scope before any rule narrows it, with all pseudo-legal steps as its candidates.
    pub(in crate::ruleset) fn doubtful_scope(&self, pos: &Position<W>) -> Scope<W> {
        let mut scope = self.open_scope(pos);
        scope.doubt_all();
        scope
    }

    /// The first rule after which the scope fails a test.
    pub(in crate::ruleset) fn narrowing_rule(
        &self,
        pos: &Position<W>,
        test: impl Fn(&Scope<W>) -> bool,
    ) -> Option<&dyn Rule<W>> {
        let mut scope = self.doubtful_scope(pos);
        for rule in self.rules_with(Hooks::NARROW) {
            rule.narrow(self, pos, &mut scope);
            if !test(&scope) {
                return Some(rule.as_ref());
            }
        }
        for rule in self.rules_with(Hooks::PREFER) {
            rule.prefer(self, pos, &mut scope);
            if !test(&scope) {
                return Some(rule.as_ref());
            }
        }
        None
    }

    pub(in crate::ruleset) fn vetoing_rule(
        &self,
        pos: &Position<W>,
        step: Step,
        after: &Position<W>,
    ) -> Option<&dyn Rule<W>> {
        let rule = self.rules_with(Hooks::VETO).iter().find(|rule| rule.vetoes(self, pos, step, after))?;
        Some(rule.as_ref())
    }

    /// Why no man can go from one cell to the other.
    fn move_objection(&self, pos: &Position<W>, coordinates: &Coordinates) -> Objection {
        let board = &self.spec.board;
        let man = pos.at(coordinates.from);
        let from = board.name(coordinates.from).to_string();
        if man == Man::NOBODY {
            return Objection::EmptyCell { cell: from };
        }

        let turn = pos.turn;
        let piece = self.spec.piece(man.kind()).name.clone();
        if !self.men_of(pos, turn.seat).contains(coordinates.from) {
            let army = board.army_name(turn.seat).to_string();
            if turn.made > 0 {
                return Objection::NotOwnManInMidTurn { piece, from, army, left: turn.left(), length: turn.length };
            }
            return Objection::NotOwnMan { piece, from, army };
        }

        let to = board.name(coordinates.to).to_string();
        match coordinates.suffix {
            "" => Objection::CannotMove { piece, from, to },
            suffix => Objection::CannotMoveWith { piece, from, to, suffix: suffix.into() },
        }
    }
}

/// The objection to a text that one more letter would make legal.
fn promotion_objection(legal: &[StepText], text: &str) -> Option<Objection> {
    let completes = |step: &StepText| step.len() == text.len() + 1 && step.starts_with(text);
    let completions: Vec<StepText> = legal.iter().copied().filter(completes).collect();
    let lacks_letter = completions.iter().any(|step| !step.ends_with(char::is_numeric));
    lacks_letter.then_some(Objection::NoPromotionAmong(completions))
}

/// The objection to a text that is right up to its slash.
fn notches_objection(legal: &[StepText], text: &str) -> Option<Objection> {
    let (plain, given) = text.split_once('/')?;
    let endings: Vec<&str> = legal.iter().filter_map(|step| step.strip_prefix(plain)).collect();
    if endings.is_empty() {
        return None;
    }

    let notches: Vec<String> = endings.into_iter().filter(|ending| ending.starts_with('/')).map(String::from).collect();
    if notches.is_empty() {
        return Some(Objection::CannotRotate);
    }
    Some(Objection::WrongNotches { given: given.into(), legal: notches })
}

fn drop_objection(legal: &[StepText]) -> Objection {
    let drops: Vec<StepText> = legal.iter().copied().filter(|step| step.contains('@')).collect();
    if drops.is_empty() { Objection::NoDrops } else { Objection::WrongDrop(drops) }
}

/// The first of a text's two cells that the board lacks.
fn unknown_cell<'a>(board: &Board, text: &'a str) -> Option<&'a str> {
    // A name begins with its file's letter, or on a board with levels with the digit before that.
    let [_, _, levels] = board.extent;
    let level_digits = if levels > 1 { 1 } else { 0 };
    let mut starts = text.match_indices(|c: char| c.is_ascii_lowercase()).map(|(at, _)| at.checked_sub(level_digits));

    let first = starts.next()??;
    let second = starts.next()??;
    let end = starts.next().flatten().or_else(|| text.find('/')).unwrap_or(text.len());
    let names = [text.get(first..second)?, text.get(second..end)?];

    let looks_like_name = |name: &&str| name.len() <= MAX_GUESSED_NAME && name.ends_with(|c: char| c.is_ascii_digit());
    names.into_iter().take_while(looks_like_name).find(|name| board.cell_named(name).is_none())
}

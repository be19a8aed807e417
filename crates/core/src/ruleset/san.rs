//! Standard algebraic notation, for every board. What it cannot say is written as a plain step.

use super::notation::StepText;
use super::{Hooks, Ruleset};
use crate::board::{Cell, Cells};
use crate::piece::{Kind, Man, kind_lettered};
use crate::position::{Position, Step, Tag};
use arrayvec::ArrayVec;

/// The longest name of a cell, such as `12a10`.
const LONGEST_NAME: usize = 5;

/// What a text says about a move.
struct Pattern<'a> {
    /// Without it, a pawn is meant, or any man on a whole `origin`.
    kind: Option<Kind>,
    /// A file, a rank, a cell or nothing.
    origin: &'a str,
    to: Cell,
    promotion: Option<Kind>,
    notches: u8,
}

/// The legal moves that a text fits. More than one makes it ambiguous.
pub(super) type Fits = ArrayVec<Step, 4>;

impl<const W: usize> Ruleset<W> {
    /// The shortest text that means only this legal step, with `+` or `#` after a check.
    pub fn san(&self, pos: &Position<W>, step: Step) -> StepText {
        let means_step = |text: &StepText| self.read_step(pos, text).is_ok_and(|meant| meant == step);
        let form = match step.tag() {
            Tag::Castle => self.castling_sign(step).and_then(|sign| StepText::from(sign).ok()).filter(means_step),
            tag if is_simple(tag) => self
                .origins(pos, step)
                .into_iter()
                .flatten()
                .map(|origin| self.spell(pos, step, origin))
                .find(means_step),
            _ => None,
        };
        let mut text = form.unwrap_or_else(|| self.step_text(step));
        if !matches!(step.tag(), Tag::Roll | Tag::Verb) && !pos.turn.is_placing {
            text.push_str(self.check_sign(pos, step));
        }
        text
    }

    /// The ways of saying where a move starts, from the shortest.
    fn origins(&self, pos: &Position<W>, step: Step) -> [Option<&str>; 4] {
        let (name, is_flat) = (self.spec.board.name(step.from()), self.spec.board.extent[2] == 1);
        let is_pawn_capture = self.is_unlettered(pos.at(step.from())) && self.victim(pos, step).is_some();
        let rank = (is_flat && !self.is_unlettered(pos.at(step.from()))).then(|| &name[1..]);
        [(!is_pawn_capture).then_some(""), is_flat.then(|| &name[..1]), rank, Some(name)]
    }

    fn spell(&self, pos: &Position<W>, step: Step, origin: &str) -> StepText {
        let (man, board, mut text) = (pos.at(step.from()), &self.spec.board, StepText::new());
        if !self.is_unlettered(man) {
            text.push(self.spec.piece(man.kind()).letter);
        }
        text.push_str(origin);
        match self.victim(pos, step) {
            Some(_) => text.push('x'),
            None if board.extent[2] > 1 && !origin.is_empty() => text.push('-'),
            None => {}
        }
        text.push_str(board.name(step.to()));
        let promotion = step.kind().map(|kind| ['=', self.spec.piece(kind).letter]);
        let turn = (step.notches() > 0).then(|| ['/', char::from(b'0' + step.notches())]);
        promotion.into_iter().chain(turn).flatten().for_each(|symbol| text.push(symbol));
        text
    }

    fn check_sign(&self, pos: &Position<W>, step: Step) -> &'static str {
        let (after, side) = (self.make_step(pos, step), self.spec.side_of(pos.turn.seat));
        let mut foes = self.survivors(&after).filter(|&seat| self.spec.side_of(seat) != side);
        if !foes.any(|seat| self.in_check(&after, seat) && !self.in_check(pos, seat)) {
            return "";
        }
        if self.has_step(&self.play(pos, step)) { "+" } else { "#" }
    }

    fn is_unlettered(&self, man: Man) -> bool {
        self.is_pawn(man) && self.spec.piece(man.kind()).letter == 'P'
    }

    /// Reads a text that has no check sign. A needless origin, and a wrong or missing `x`, do no harm.
    pub(super) fn san_fits(&self, pos: &Position<W>, text: &str) -> Fits {
        self.patterns(text).map(|pattern| self.fits(pos, &pattern)).find(|fits| !fits.is_empty()).unwrap_or_default()
    }

    /// Why no legal move fits a text, if it is in SAN and a move is due.
    pub(super) fn san_objection(&self, pos: &Position<W>, text: &str) -> Option<String> {
        let (board, seat) = (&self.spec.board, pos.turn.seat);
        let pattern = self.patterns(text).next().filter(|pattern| pattern.origin.len() < 2)?;
        let kind = pattern.kind.or_else(|| kind_lettered(&self.spec.pieces, 'P'))?;
        if pos.turn.actor.is_none() || pos.turn.is_placing || !self.has_step(pos) {
            return None;
        }
        let mut promotions = self.spec.piece(kind).promotion.kinds.filter(|_| pattern.promotion.is_none());
        if promotions.any(|kind| !self.fits(pos, &Pattern { promotion: Some(kind), ..pattern }).is_empty()) {
            return Some("the promotion needs a letter".into());
        }
        let men = pos.of_kind(self.move_classes(), kind, self.men_of(pos, seat));
        let moves = men.iter().map(|from| self.step_text(Step::plain(from, pattern.to)));
        let by_rule =
            moves.filter(|text| text.contains(pattern.origin)).find_map(|text| self.rule_objection(pos, &text));
        let (name, army, to) = (&self.spec.piece(kind).name, board.army_name(seat), board.name(pattern.to));
        Some(by_rule.unwrap_or_else(|| format!("no {name} of {army}'s can move to {to} in that way")))
    }

    /// There can be several where a cell's name ends another's.
    fn patterns<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Pattern<'a>> {
        let parts = Some(text).filter(|text| text.is_ascii()).and_then(|text| self.affixes(text));
        parts.into_iter().flat_map(move |(kind, cells, promotion, notches)| {
            (cells.len().saturating_sub(LONGEST_NAME)..cells.len().saturating_sub(1)).filter_map(move |split| {
                let (origin, name) = cells.split_at(split);
                let name = Some(name).filter(|name| name.bytes().all(|byte| !byte.is_ascii_uppercase()))?;
                let to = self.spec.board.cell_named(name)?;
                Some(Pattern { kind, origin: origin.trim_end_matches(['x', 'X', ':', '-']), to, promotion, notches })
            })
        })
    }

    /// The mover's kind, the text that names cells, the promotion and the notches.
    fn affixes<'a>(&self, text: &'a str) -> Option<(Option<Kind>, &'a str, Option<Kind>, u8)> {
        let lettered = |letter: u8| kind_lettered(&self.spec.pieces, letter.into());
        let (text, notches) = match text.as_bytes() {
            [.., b'/', digit @ b'1'..=b'9'] => (&text[..text.len() - 2], digit - b'0'),
            _ => (text, 0),
        };
        let (text, promotion) = match *text.as_bytes() {
            [.., letter] if letter.is_ascii_alphabetic() => {
                (text[..text.len() - 1].trim_end_matches(['=', '/']), Some(lettered(letter)?))
            }
            _ => (text, None),
        };
        let last_file = self.spec.board.file_letter(self.spec.board.extent[0] - 1);
        // A small letter stands for a piece only if it cannot be a file.
        Some(match *text.as_bytes() {
            [letter, ..] if letter.is_ascii_uppercase() || char::from(letter) > last_file => {
                (Some(lettered(letter)?), &text[1..], promotion, notches)
            }
            _ => (None, text, promotion, notches),
        })
    }

    fn fits(&self, pos: &Position<W>, pattern: &Pattern) -> Fits {
        let &Pattern { kind, origin, to, promotion, notches } = pattern;
        let (board, mut scope, mut fits) = (&self.spec.board, self.scope(pos), Fits::new());
        scope.movers = match (origin.len() > 1).then(|| board.cell_named(origin)).flatten() {
            Some(from) => scope.movers & Cells::one(from).when(kind.is_none_or(|kind| pos.at(from).kind() == kind)),
            None => {
                let kind = kind.or_else(|| kind_lettered(&self.spec.pieces, 'P'));
                let men = kind.map_or(Cells::NONE, |kind| pos.of_kind(self.move_classes(), kind, scope.movers));
                men.select(|cell| {
                    origin.is_empty() || [&board.name(cell)[..1], &board.name(cell)[1..]].contains(&origin)
                })
            }
        };
        if !scope.movers.intersects(scope.ruled) && !self.has_hook(Hooks::VARY) && pos.ep_targets.is_empty() {
            scope.targets = scope.targets.within(Cells::one(to));
        }
        scope.specials = false;
        let may_capture = kind.is_some() || !origin.is_empty();
        self.any_step(pos, &scope, |step| {
            let is_alike =
                is_simple(step.tag()) && (step.to(), step.kind(), step.notches()) == (to, promotion, notches);
            is_alike
                && scope.movers.contains(step.from())
                && (may_capture || self.victim(pos, step).is_none())
                && fits.try_push(step).is_err()
        });
        fits
    }
}

/// Whether a step's two cells say all about it.
fn is_simple(tag: Tag) -> bool {
    matches!(tag, Tag::Move | Tag::DoubleStep | Tag::EnPassant)
}

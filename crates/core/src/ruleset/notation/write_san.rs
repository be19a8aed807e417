//! Writing standard algebraic notation (SAN), for every board. What SAN cannot say is written in coordinates.

use super::{PAWN_LETTER, StepText, is_simple, push_notches};
use crate::piece::Man;
use crate::position::{Position, Step, Tag};
use crate::ruleset::Ruleset;
use arrayvec::ArrayVec;

impl<const W: usize> Ruleset<W> {
    /// The shortest text that means only this legal step, with `+` or `#` after a check.
    pub fn san(&self, pos: &Position<W>, step: Step) -> StepText {
        let mut text = self.shortest_san(pos, step).unwrap_or_else(|| self.step_text(step));
        if !matches!(step.tag(), Tag::Roll | Tag::Verb) && !pos.turn.is_placing {
            let sign = self.check_sign(pos, step);
            // Where men have promoted forms, a plus sign would mean a promotion.
            if sign != "+" || !self.spec.has_promoted_forms() {
                text.push_str(sign);
            }
        }
        text
    }

    fn shortest_san(&self, pos: &Position<W>, step: Step) -> Option<StepText> {
        let reads_back = |text: &StepText| self.parse_step(pos, text).is_ok_and(|read| read == step);
        if let Some(sign) = self.castling_sign(step) {
            return StepText::from(&format!("{sign}{}", self.gate_text(step))).ok().filter(reads_back);
        }
        if !is_simple(step) {
            return None;
        }
        self.disambiguations(pos, step).into_iter().map(|origin| self.spell(pos, step, origin)).find(reads_back)
    }

    /// The ways of saying where a move starts, from the shortest: not at all, by file, by rank, and by cell.
    fn disambiguations(&self, pos: &Position<W>, step: Step) -> ArrayVec<&str, 4> {
        let [_, _, levels] = self.spec.board.extent;
        let cell = self.spec.board.name(step.from());
        let is_pawn = self.is_unlettered(pos.at(step.from()));

        let mut origins = ArrayVec::new();
        if !is_pawn || self.victim(pos, step).is_none() {
            origins.push("");
        }
        if levels == 1 {
            let (file, rank) = cell.split_at(1);
            origins.push(file);
            if !is_pawn {
                origins.push(rank);
            }
        }
        origins.push(cell);
        origins
    }

    fn spell(&self, pos: &Position<W>, step: Step, origin: &str) -> StepText {
        let board = &self.spec.board;
        let [_, _, levels] = board.extent;
        let man = pos.at(step.from());

        let mut text = StepText::new();
        if !self.is_unlettered(man) {
            text.push_str(&self.spec.piece(man.kind()).symbol);
        }
        text.push_str(origin);
        // A pawn's `x` would need a file before it, as if it had gone sideways.
        let captures_on_its_way = self.swept(pos, step).any() && !self.is_unlettered(man);
        if self.victim(pos, step).is_some() || captures_on_its_way {
            text.push('x');
        } else if levels > 1 && !origin.is_empty() {
            // Without it, the origin's rank would run into the target's level.
            text.push('-');
        }
        text.push_str(board.name(step.to()));
        if let Some(sign) = self.form_sign(step) {
            text.push(sign);
        } else if let Some(kind) = step.kind() {
            text.push('=');
            text.push(self.spec.piece(kind).letter);
        }
        text.push_str(&self.gate_text(step));
        push_notches(&mut text, step);
        text
    }

    fn check_sign(&self, pos: &Position<W>, step: Step) -> &'static str {
        let after = self.make_step(pos, step);
        let side = self.spec.side_of(pos.turn.seat);
        let mut foes = self.survivors(&after).filter(|&seat| self.spec.side_of(seat) != side);
        if !foes.any(|seat| self.in_check(&after, seat) && !self.in_check(pos, seat)) {
            return "";
        }
        if self.has_step(&self.play(pos, step)) { "+" } else { "#" }
    }

    /// Whether SAN leaves out the man's letter.
    fn is_unlettered(&self, man: Man) -> bool {
        let piece = self.spec.piece(man.kind());
        // The pawns of shogi and xiangqi, whose moves are no progress, are written like any man.
        piece.pawn && piece.makes_progress && piece.letter == PAWN_LETTER && piece.base.is_none()
    }
}

//! What a position must satisfy before the generator and the search may trust it.

use super::FenError;
use crate::board::Army;
use crate::piece::Flag;
use crate::position::{Position, Turn};
use crate::ruleset::{Hooks, Ruleset};

impl<const W: usize> Ruleset<W> {
    pub(super) fn validate(&self, mut pos: Position<W>) -> Result<Position<W>, FenError> {
        self.check_state(&mut pos).map_err(FenError::Illegal)?;
        let earlier = self.survivors(&pos).filter(|&seat| seat < pos.turn.seat).last();
        let last_mover = earlier.or(self.survivors(&pos).last()).unwrap_or_default();
        self.hand_over(&mut pos, last_mover);
        if self.is_between_turns(&pos) {
            self.prune_passings(&mut pos);
        }
        Ok(pos)
    }

    fn check_state(&self, pos: &mut Position<W>) -> Result<(), String> {
        let board = &self.spec.board;
        if pos.turn.is_placing {
            return if self.has_hook(Hooks::PLACING) {
                self.resume(pos)
            } else {
                Err("this game has no placing".into())
            };
        }
        board.armies().try_for_each(|army| self.check_royals(pos, army))?;
        let stray = pos.occupied().iter().find(|&cell| !self.habitat(pos.at(cell)).contains(cell));
        if let Some(cell) = stray.filter(|_| !self.spec.pawns_can_stray && !self.is_over(pos)) {
            let (army, piece) = (board.army_name(pos.at(cell).army()), &self.spec.piece(pos.at(cell).kind()).name);
            return Err(format!("{army}'s {piece} cannot stand on {}", board.name(cell)));
        }
        if !self.has_hook(Hooks::SETTLE) && (Turn { actor: Some(pos.turn.seat), ..pos.turn }) != Turn::of(pos.turn.seat)
        {
            return Err("a turn has one move in this game".into());
        }
        self.resume(pos)?;
        if self.is_crowded() {
            // A third player's move can leave any king attacked.
            let (seat, name) = (pos.turn.seat, board.army_name(pos.turn.seat));
            return if pos.seats().is_out(seat) {
                Err(format!("{name} is out, and cannot be to move"))
            } else {
                Ok(())
            };
        }
        let waiting = pos.turn.seat.opponent();
        if self.in_check(pos, waiting) && !self.postpones_check(pos) && !self.is_over(pos) {
            return Err(format!("the side not to move ({}) is in check", board.army_name(waiting)));
        }
        Ok(())
    }

    pub(super) fn resume(&self, pos: &mut Position<W>) -> Result<(), String> {
        let rules = if pos.turn.is_placing { self.rules_with(Hooks::PLACING) } else { &self.rules };
        rules.iter().try_for_each(|rule| rule.resume(self, pos))
    }

    fn check_royals(&self, pos: &Position<W>, army: Army) -> Result<(), String> {
        let name = self.spec.board.army_name(army);
        let king = self.spec.pieces.iter().find(|piece| piece.royal).map_or("royal man", |piece| &piece.name);
        let royals = pos.flagged(Flag::Royal);
        match ((royals & pos.army(army)).count(), self.spec.starts_with_royal(army) && !pos.seats().is_out(army)) {
            (1.., false) if pos.seats().is_out(army) => Err(format!("{name} is out, but has a {king}")),
            (0, true)
                if !self.spec.royals_can_fall || royals.is_empty() && self.spec.starts_with_royal(army.opponent()) =>
            {
                Err(format!("{name} has no {king}"))
            }
            (1, false) => Err(format!("{name} plays without a {king} in this game")),
            (2.., _) => Err(format!("{name} has more than one {king}")),
            _ => Ok(()),
        }
    }
}

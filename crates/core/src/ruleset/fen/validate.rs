//! What a position must satisfy before the generator and the search may trust it.

use super::{PositionError, has_sfen};
use crate::board::Army;
use crate::piece::Flag;
use crate::position::{Position, Turn};
use crate::ruleset::{Hooks, Ruleset};

impl<const W: usize> Ruleset<W> {
    /// Checks a position, and brings it into the state in which playing a step would have left it.
    pub(super) fn validate(&self, mut pos: Position<W>) -> Result<Position<W>, PositionError> {
        if pos.turn.is_placing {
            if !self.has_hook(Hooks::PLACING) {
                return Err(PositionError::NoPlacing);
            }
            self.resume_rules(&mut pos)?;
        } else {
            for army in self.spec.board.armies() {
                self.validate_royals(&pos, army)?;
            }
            self.validate_habitats(&pos)?;
            self.validate_turn_length(pos.turn)?;
            self.resume_rules(&mut pos)?;
            self.validate_seat_to_move(&pos)?;
        }

        let last_mover = self.previous_seat(&pos);
        self.hand_over(&mut pos, last_mover);
        if self.is_between_turns(&pos) {
            self.prune_ep_targets(&mut pos);
        }
        Ok(pos)
    }

    /// Lets each rule check its own state, and restore what follows from it.
    pub(super) fn resume_rules(&self, pos: &mut Position<W>) -> Result<(), PositionError> {
        let rules = if pos.turn.is_placing { self.rules_with(Hooks::PLACING) } else { &self.rules };
        for rule in rules {
            rule.resume(self, pos).map_err(PositionError::Rule)?;
        }
        Ok(())
    }

    fn previous_seat(&self, pos: &Position<W>) -> Army {
        let earlier_in_round = self.survivors(pos).filter(|&seat| seat < pos.turn.seat).last();
        earlier_in_round.or_else(|| self.survivors(pos).last()).unwrap_or_default()
    }

    fn validate_royals(&self, pos: &Position<W>, seat: Army) -> Result<(), PositionError> {
        let spec = &self.spec;
        let royals = pos.flagged(Flag::Royal);
        let held = spec.kinds().filter(|&kind| spec.piece(kind).royal).map(|kind| self.count_held(pos, seat, kind));
        let count = (royals & pos.army(seat)).count() + held.sum::<u32>();
        let is_out = pos.seats().is_out(seat);
        let should_have_one = spec.starts_with_royal(seat) && !is_out;

        let army = spec.board.army_name(seat).to_string();
        let royal = spec.pieces.iter().find(|piece| piece.royal).map_or("royal man", |piece| &piece.name).to_string();
        if count > 0 && is_out {
            return Err(PositionError::OutWithRoyal { army, royal });
        }
        if count > 1 {
            return Err(PositionError::TooManyRoyals { army, royal });
        }
        if count == 1 && !should_have_one {
            return Err(PositionError::UnexpectedRoyal { army, royal });
        }
        if count == 0 && should_have_one {
            // The game ends when the first royal man falls, so both cannot be gone.
            let have_both_fallen = royals.is_empty() && spec.starts_with_royal(seat.opponent());
            // In a mating problem of shogi the attacker has no king.
            let may_lack_one = spec.royals_can_fall || has_sfen(spec);
            if !may_lack_one || have_both_fallen {
                return Err(PositionError::NoRoyal { army, royal });
            }
        }
        Ok(())
    }

    fn validate_habitats(&self, pos: &Position<W>) -> Result<(), PositionError> {
        let stray = pos.men().iter().find(|&cell| !self.habitat(pos.at(cell)).contains(cell));
        let Some(cell) = stray else { return Ok(()) };
        if self.spec.pawns_can_stray || self.is_over(pos) {
            return Ok(());
        }

        let man = pos.at(cell);
        Err(PositionError::StrayMan {
            army: self.spec.board.army_name(man.army()).to_string(),
            piece: self.spec.piece(man.kind()).name.clone(),
            cell: self.spec.board.name(cell).to_string(),
        })
    }

    fn validate_turn_length(&self, turn: Turn) -> Result<(), PositionError> {
        let is_one_move = turn.made == 0 && turn.length == 1;
        if !is_one_move && !self.has_hook(Hooks::SETTLE) {
            return Err(PositionError::LongTurn);
        }
        Ok(())
    }

    fn validate_seat_to_move(&self, pos: &Position<W>) -> Result<(), PositionError> {
        let name = |seat: Army| self.spec.board.army_name(seat).to_string();
        let seat = pos.turn.seat;
        if self.is_multiplayer() {
            if pos.seats().is_out(seat) {
                return Err(PositionError::OutToMove { army: name(seat) });
            }
            // A third player's move can leave any king attacked.
            return Ok(());
        }

        let waiting = seat.opponent();
        if self.in_check(pos, waiting) && !self.postpones_check(pos) && !self.is_over(pos) {
            return Err(PositionError::OppositeCheck { army: name(waiting) });
        }
        Ok(())
    }
}

//! Killer turns. Siblings differ by a move or two, so the reply that refutes one often refutes many.
//!
//! To try a known turn costs a few steps, and to find it again costs a beam, which may well miss it.

use super::{TurnBuffers, TurnNode};
use crate::search::params;
use crate::search::worker::Worker;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::WHOLE;

/// The turns that have done best lately. The latest has rank 0.
#[derive(Default)]
pub struct KillerTurns(Vec<Vec<Step>>);

impl KillerTurns {
    fn get(&self, rank: usize) -> Option<&Vec<Step>> {
        self.0.get(rank)
    }

    /// Moves a turn to the front. If it is known already, those behind it keep their ranks.
    pub fn remember(&mut self, turn: &[Step]) {
        match self.0.iter().position(|known| known == turn) {
            Some(rank) => self.0[..=rank].rotate_right(1),
            None => {
                self.0.truncate(params::BEAM_KILLER_TURNS - 1);
                self.0.insert(0, turn.to_vec());
            }
        }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Has the next search of the root try this turn first.
    pub(in crate::search) fn set_root_killer_turn(&mut self, turn: &[Step]) {
        if let Some(buffers) = self.turn_buffers.first_mut() {
            buffers.killers.remember(turn);
        }
    }

    /// Searches the first of the known mates that is one here too.
    pub(super) fn try_known_mates(&mut self, node: &mut TurnNode<W>, buffers: &mut TurnBuffers<W>) {
        let mut mates = (0..).map_while(|rank| buffers.mates.get(rank));
        if let Some((mate, end)) = mates.find_map(|turn| Some((turn, self.winning_end(node.pos, turn)?))) {
            buffers.turn.clone_from(mate);
            self.try_turn_to(&end, node, buffers);
        }
    }

    /// The position after a turn, if that is legal and wins on the spot.
    fn winning_end(&mut self, pos: &Position<W>, turn: &[Step]) -> Option<Position<W>> {
        let rules = self.rules;
        self.end_of_turn(pos, turn)
            .filter(|end| !rules.has_step(end) && rules.ending(end).share(pos.turn.seat) == WHOLE)
    }

    /// Searches the latest killer turn, and the others too where each costs only an evaluation.
    pub(super) fn try_killers(&mut self, node: &mut TurnNode<W>, buffers: &mut TurnBuffers<W>) {
        let count = if self.is_last_reply(node) { params::BEAM_KILLER_TURNS } else { 1 };
        for rank in 0..count {
            let Some(killer) = buffers.killers.get(rank).filter(|_| !self.is_done_with(node)) else { break };
            buffers.turn.clone_from(killer);
            self.try_turn(node, buffers);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::position::Tag;

    #[test]
    fn the_turn_that_has_been_of_no_use_for_longest_is_forgotten() {
        let turn = |number: usize| vec![Step::new(Tag::Move, 0, number as u8, 0)];
        let full = params::BEAM_KILLER_TURNS;
        let mut killers = KillerTurns::default();
        for number in (1..=full).chain([1, full + 1]) {
            killers.remember(&turn(number));
        }

        let expected: Vec<_> = [full + 1, 1].into_iter().chain((3..=full).rev()).map(turn).collect();
        assert_eq!(killers.0, expected);
    }
}

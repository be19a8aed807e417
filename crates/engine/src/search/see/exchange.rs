//! An exchange that is played out capture by capture. That is slower than the swap algorithm, but it gives a value
//! and not only a bound, and it follows the twists that rules add.

use super::{least_valuable, men_besides};
use crate::eval::Evaluator;
use crate::search::score::Score;
use hensoku_core::board::{Cell, Cells};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Probe, Twists};

/// The captures on the target of a step.
pub struct Exchange<'a, const W: usize> {
    pub evaluator: &'a Evaluator<W>,
    pub twists: &'a Twists,
    pub pos: &'a Position<W>,
    pub step: Step,
}

/// How an exchange stands between two captures.
#[derive(Clone, Copy)]
struct Stage<const W: usize> {
    /// The man on the target.
    victim: Man,
    /// The other men that are left.
    men: Cells<W>,
    /// Keeps the men on the victim's board.
    board: Cells<W>,
    to_capture: Cells<W>,
    waiting: Cells<W>,
}

impl<const W: usize> Exchange<'_, W> {
    /// What the opponent wins back from the man that has `arrived` by the step.
    #[inline(never)]
    pub fn loss(&self, arrived: Man) -> Score {
        let Self { evaluator, twists, pos, step } = *self;
        let rules = &*evaluator.rules;

        if twists.moving_cells.contains(step.to()) {
            return 0;
        }
        self.best_capture(Stage {
            victim: rules.victim(pos, step).map_or(arrived, |victim| self.after_capture(arrived, victim)),
            men: men_besides(pos, step),
            board: if step.is_move() { !pos.board_of(step.from()) } else { Cells::ALL },
            to_capture: rules.foes_of(pos, pos.turn.seat),
            waiting: rules.men_of(pos, pos.turn.seat),
        })
    }

    /// What the side to capture wins, or 0 if it had better not.
    fn best_capture(&self, stage: Stage<W>) -> Score {
        let Some(from) = self.next_captor(stage) else { return 0 };
        let captor = self.pos.at(from);
        let gain = self.gain(captor, stage.victim);
        if gain <= 0 || stage.victim.is(Flag::Royal) {
            return gain.max(0);
        }
        let reply = self.best_capture(Stage {
            victim: self.after_capture(captor, stage.victim),
            men: stage.men ^ Cells::one(from),
            board: !stage.board,
            to_capture: stage.waiting,
            waiting: stage.to_capture,
        });
        (gain - reply).max(0)
    }

    /// The least valuable attacker whose capture would stand.
    fn next_captor(&self, stage: Stage<W>) -> Option<Cell> {
        let Self { evaluator, twists, pos, step } = *self;
        let rules = &*evaluator.rules;
        let probe = Probe { cell: step.to(), men: stage.men & stage.to_capture, blockers: stage.men };
        let attackers = if twists.captors_change_boards {
            // The position does not know which board the victim has come to.
            let on_board = rules.tables.attackers(pos, probe.cell, probe.men & stage.board, stage.men & stage.board);
            rules.amended_attackers(pos, probe, on_board)
        } else {
            rules.attackers(pos, probe)
        };

        let cheapest = |attackers| least_valuable(evaluator, pos, attackers).map(|(from, _)| from);
        let first = cheapest(attackers)?;
        // A king may not step into check, whatever could be refused afterwards.
        let is_refused = twists.allows_refusal && !stage.victim.is(Flag::Royal);
        if is_refused { cheapest(attackers ^ Cells::one(first)) } else { Some(first) }
    }

    /// What one capture wins at once.
    pub fn gain(&self, captor: Man, victim: Man) -> Score {
        let value = |man| self.evaluator.piece_value(man);
        value(victim) + value(self.after_capture(captor, victim)) - value(captor)
    }

    fn after_capture(&self, captor: Man, victim: Man) -> Man {
        if self.twists.captors_change_kind { captor.as_kind(victim.kind()) } else { captor }
    }
}

//! The order of compulsory captures. It decides scores too, since quiescence soon follows only the first of them.

use super::MovePicker;
use crate::eval::{Evaluator, MAX_EVAL};
use crate::search::history::PieceTo;
use crate::search::params;
use crate::search::see;
use crate::search::worker::Worker;
use hensoku_core::board::Cells;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;

impl<const W: usize> MovePicker<W> {
    /// Ranks the captures that have just been generated.
    #[inline(never)]
    pub(super) fn rank_compulsory_captures(&mut self, worker: &mut Worker<W>, pos: &Position<W>) {
        let continuations = worker.continuations(0);
        let Worker { evaluator, history, step_stack, rank_stack, .. } = worker;
        let steps = &step_stack[self.base..];
        if steps.len() == 1 {
            return self.ranking.rank(rank_stack, steps, |_| 0);
        }

        self.ranking.rank(rank_stack, steps, |step| {
            let histories = history.capture(pos, step) + history.continuation(continuations, PieceTo::of(pos, step));
            static_rank(evaluator, pos, step) + histories * params::COMPULSORY_HISTORY_QUARTERS / 4
        });
    }
}

/// A large victim comes first even where the goal is to lose men, since the side with more of them has more choice.
/// A captor that attacks another enemy comes late, since it can be led on from capture to capture.
#[inline(always)]
fn static_rank<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> i32 {
    let Evaluator { rules, tunables, .. } = evaluator;
    let victim = see::gain(evaluator, pos, step).clamp(-MAX_EVAL, MAX_EVAL);
    let attacks = attacks_after(rules, pos, step);
    let is_led_on = attacks.intersects(rules.foes_of(pos, pos.turn.seat));

    tunables.order_compulsory_victim * victim
        - tunables.order_led_on * i32::from(is_led_on)
        - tunables.order_captor_reach * attacks.count() as i32
}

/// What a captor attacks from where it lands.
#[inline(always)]
fn attacks_after<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Cells<W> {
    if !step.is_move() {
        return Cells::NONE;
    }
    let captor = pos.at(step.from());
    let blockers = pos.occupied() & !Cells::one(step.from());
    rules.tables.move_table(captor).attacks(&rules.tables.sliders, captor, step.to(), blockers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::start_of;
    use hensoku_core::variant::with_ruleset;

    fn first_in_antichess(fen: &str) -> String {
        with_ruleset!(&start_of("antichess").variant.ruleset, rules => {
            let evaluator = Evaluator::new(rules.clone());
            let pos = rules.read_fen(fen, &mut Vec::new()).unwrap();
            let steps = rules.steps(&pos);
            assert_eq!(steps.len(), 2);
            let first = steps.into_iter().max_by_key(|&step| static_rank(&evaluator, &pos, step)).unwrap();
            rules.step_text(first).to_string()
        })
    }

    #[test]
    fn a_capture_that_leads_to_another_comes_last() {
        assert_eq!(first_in_antichess("8/3p3p/8/8/p2R4/8/8/8 w - - 0 1"), "d4a4");
        assert_eq!(first_in_antichess("8/3p4/p7/8/p2R4/8/8/8 w - - 0 1"), "d4d7");
    }

    #[test]
    fn the_larger_victim_comes_first() {
        assert_eq!(first_in_antichess("8/8/8/2q1p3/3P4/8/8/8 w - - 0 1"), "d4c5");
        assert_eq!(first_in_antichess("8/8/8/2p1q3/3P4/8/8/8 w - - 0 1"), "d4e5");
    }
}

//! How much of a game's result the dice have decided.
//!
//! A roll's luck is the worth of the position after it, less the average over all rolls. That is zero in the long run,
//! however poor the estimates. So a score without it is as true as the plain one, and needs far fewer games.

use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits, MAX_LINES};

const HASH_MEGABYTES: usize = 1;
/// The search of a throw begins no deeper iteration after so many nodes.
const NODES: u64 = 400;

/// The part of the point that the rolls have given to the first side, from step `first_step` on.
///
/// Returns `None` unless the game has dice and two sides, or if there is no memory for a search.
pub fn of_game(game: &Game, first_step: usize, evaluator: impl FnOnce() -> AnyEvaluator) -> Option<f64> {
    let spec = game.variant.spec();
    if !spec.has_chance || spec.sides() != 2 {
        return None;
    }
    let mut engine = Engine::new(evaluator(), HASH_MEGABYTES).ok()?;
    engine.lines = MAX_LINES;

    let mut replay = game.truncated(first_step);
    let mut luck = 0.0;
    for step in game.steps_in(first_step..game.played()) {
        if replay.turn().actor.is_none() {
            luck += for_side(of_roll(&mut engine, &replay, step), replay.side_to_act());
        }
        replay.play(&[step]);
    }
    Some(luck)
}

/// Turns the first side's luck into that of `side`, or back.
pub fn for_side(luck: f64, side: Army) -> f64 {
    if side == Army::WHITE { luck } else { -luck }
}

/// For the side that rolls. The search does not know which roll has come, so it cannot favour that.
fn of_roll(engine: &mut Engine, game: &Game, roll: Step) -> f64 {
    let report = engine.think_alone(game, &Limits { soft_nodes: Some(NODES), ..Limits::default() });
    let line = report.lines.iter().find(|line| line.steps.first() == Some(&roll));
    line.map_or(0.0, |line| line.assessment.expectation - report.assessment.expectation)
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_engine::testing::start_of;

    fn luck_of(game: &Game) -> Option<f64> {
        of_game(game, 0, || AnyEvaluator::built_in(&game.variant))
    }

    /// The luck of each roll that is due.
    fn luck_by_roll(game: &Game) -> Vec<f64> {
        let after = |roll| {
            let mut game = game.clone();
            game.play(&[roll]);
            of_game(&game, game.played() - 1, || AnyEvaluator::built_in(&game.variant)).unwrap()
        };
        game.steps().into_iter().map(after).collect()
    }

    #[test]
    fn the_rolls_that_mate_are_lucky_and_all_rolls_cancel_out() {
        // Four moves mate from the start, so a four, a five or a six does.
        let [one, two, three, mate] = luck_by_roll(&start_of("dicecount"))[..] else { panic!("four rolls differ") };
        assert!(mate > 0.2 && one < -0.2, "{one} {mate}");
        assert!((one + two + three + 3.0 * mate).abs() < 1e-3);
    }

    #[test]
    fn a_lucky_roll_of_black_counts_against_white() {
        let mut game = start_of("dicecount");
        for text in ["roll1", "a2a3"] {
            game.play(&[game.read_step(text).unwrap()]);
        }
        assert!(luck_by_roll(&game).last().is_some_and(|&mate| mate < -0.2));
    }

    #[test]
    fn it_is_measured_only_with_dice() {
        assert_eq!(luck_of(&start_of("dice")), Some(0.0));
        assert_eq!(luck_of(&start_of("chess")), None);
    }
}

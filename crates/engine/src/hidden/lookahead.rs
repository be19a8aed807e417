//! Scoring a try: one ply ahead in a particle, and by what the player can see of its own men. Scores are centipawns.

use crate::eval::Evaluator;
use crate::search::see;
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, WHOLE};

const WIN: i32 = 3000;
/// Stalemate is looked for only where the enemy has no more men than this.
const MAX_MEN_IN_STALEMATE: u32 = 4;

/// How often an enemy who cannot see finds a capture: of a man that has just shown itself, by a pawn, and otherwise.
const FINDS_REVEALED_MAN_PERCENT: i32 = 95;
const FINDS_PAWN_CAPTURE_PERCENT: i32 = 95;
const FINDS_OTHER_CAPTURE_PERCENT: i32 = 24;

/// Penalties for a step that lets a pawn capture its man, and for a check. Either begins an exchange, which goes worse
/// than SEE says, since the player will not know which particle is true.
const INTO_PAWN_TRY: i32 = 60;
const CHECK: i32 = 40;

/// The penalty for each man that no other defends.
const UNDEFENDED: i32 = 13;
/// The penalty for each earlier time that the men have stood so.
const REPETITION: i32 = 25;
/// The bonus for a pawn move, and what it gains by each turn since the last one.
const PAWN_MOVE: i32 = 6;
const PAWN_MOVE_PER_TURN: i32 = 3;

/// The mover's score in `after`, less what an enemy who cannot see either is likely to take. `captures` is scratch space.
pub fn score_in_particle<const W: usize>(
    evaluator: &Evaluator<W>,
    before: &Position<W>,
    step: Step,
    after: &Position<W>,
    captures: &mut Vec<Step>,
) -> i32 {
    let rules = &*evaluator.rules;
    let seat = before.turn.seat;
    let scope = rules.scope(after);

    let may_be_over = scope.in_check() || scope.movers.count() <= MAX_MEN_IN_STALEMATE;
    if may_be_over && !rules.has_step_in(after, &scope) {
        return match rules.ending(after).share(seat) {
            WHOLE => WIN + evaluator.evaluate(before).max(0),
            0 => -WIN,
            _ => 0,
        };
    }

    // The umpire announces checks and captures.
    let is_announced = scope.in_check() || rules.victim(before, step).is_some();
    let revealed = is_announced.then_some(step.to());
    captures.clear();
    rules.candidates(after, &scope.captures(), captures);
    let risk = captures.iter().map(|&capture| expected_loss(evaluator, after, capture, revealed)).max();
    let is_pawn_try = |capture: &Step| capture.to() == step.to() && rules.is_pawn(after.at(capture.from()));
    let exposure = INTO_PAWN_TRY * i32::from(captures.iter().any(is_pawn_try)) + CHECK * i32::from(scope.in_check());
    -evaluator.evaluate(after) - exposure - risk.unwrap_or(0).clamp(0, WIN)
}

/// What the exchange that an enemy's capture begins would cost, times the chance that the enemy finds it.
fn expected_loss<const W: usize>(
    evaluator: &Evaluator<W>,
    pos: &Position<W>,
    capture: Step,
    revealed: Option<Cell>,
) -> i32 {
    let percent = if revealed == Some(capture.to()) {
        FINDS_REVEALED_MAN_PERCENT
    } else if evaluator.rules.is_pawn(pos.at(capture.from())) {
        FINDS_PAWN_CAPTURE_PERCENT
    } else {
        FINDS_OTHER_CAPTURE_PERCENT
    };
    see::value(evaluator, pos, capture) * percent / 100
}

/// What a try does for the player's own men: it should keep them defended, and get on with the game.
///
/// `own` has those men alone, and `history` has their cells after the earlier turns, the latest first.
pub fn score_own_men<const W: usize>(
    rules: &Ruleset<W>,
    own: &Position<W>,
    seat: Army,
    attempt: Step,
    history: &[Cells<W>],
) -> i32 {
    if !attempt.is_move() || !own.occupied().contains(attempt.from()) {
        return 0;
    }
    let after = rules.make_step(own, attempt);
    let men = after.occupied();

    let is_undefended = |cell: Cell| rules.tables.attackers(&after, cell, men, men).is_empty();
    let undefended = (men & !after.flagged(Flag::Royal)).select(is_undefended);
    let repetitions = history.iter().filter(|&&earlier| earlier == men).count();
    let mut score = -UNDEFENDED * undefended.count() as i32 - REPETITION * repetitions as i32;

    let pawns = own.army(seat).select(|cell| rules.is_pawn(own.at(cell)));
    if pawns.contains(attempt.from()) {
        let turns_since_pawn_move = history.iter().take_while(|&&earlier| (earlier & pawns) == pawns).count();
        score += PAWN_MOVE + PAWN_MOVE_PER_TURN * turns_since_pawn_move as i32;
    }
    score
}

//! Static exchange evaluation (SEE): what a step wins if both sides go on capturing on its target.

mod exchange;

use super::score::Score;
use crate::eval::Evaluator;
use exchange::Exchange;
use hensoku_core::board::{Cell, Cells};
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::piece::Man;
use hensoku_core::position::{Position, Step, Tag};
use hensoku_core::ruleset::{Hooks, Probe, Ruleset, Twists};

/// What a step wins at once, by capture and by promotion.
#[inline(always)]
pub fn gain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> Score {
    let rules = &*evaluator.rules;
    let profile = &rules.spec.profile;
    let changes_captor = profile.captors_perish || profile.captors_change_kind();
    if step.is_plain() && !rules.has_hook(Hooks::SWEEP) && !changes_captor {
        return victim_value(evaluator, pos, pos.at(step.to()));
    }
    special_gain(evaluator, pos, step)
}

/// What the seat to move wins if a man goes, which may be its own.
#[inline(always)]
fn victim_value<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, victim: Man) -> Score {
    let value = evaluator.piece_value(victim);
    if victim.army() == pos.turn.seat { -value } else { value }
}

#[inline(never)]
fn special_gain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> Score {
    let rules = &*evaluator.rules;
    let mut gain = 0;
    if let Some(victim) = rules.victim(pos, step) {
        gain += match twisted_exchange(evaluator, pos, step) {
            Some(exchange) if victim.army() != pos.turn.seat => exchange.gain(pos.at(step.from()), victim),
            _ => victim_value(evaluator, pos, victim),
        };
        if rules.spec.profile.captors_perish {
            return gain + blast_gain(evaluator, pos, step);
        }
    }
    if rules.has_hook(Hooks::SWEEP) {
        for cell in rules.swept(pos, step) {
            gain += victim_value(evaluator, pos, pos.at(cell));
        }
    }
    if step.is_move()
        && let Some(promoted) = step.kind()
    {
        let mover = pos.at(step.from());
        gain += evaluator.piece_value(mover.as_kind(promoted)) - evaluator.piece_value(mover);
    }
    gain
}

#[inline(always)]
fn twisted_exchange<'a, const W: usize>(
    evaluator: &'a Evaluator<W>,
    pos: &'a Position<W>,
    step: Step,
) -> Option<Exchange<'a, W>> {
    let twists = evaluator.rules.spec.profile.twists.as_deref()?;
    Some(Exchange { evaluator, twists, pos, step })
}

/// What a capture that costs its own man wins, besides its victim.
fn blast_gain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, capture: Step) -> Score {
    let around = evaluator.blasted(pos, capture.to()) & !Cells::one(capture.capture_cell());
    evaluator.worth_to(pos.turn.seat, pos, around | Cells::one(capture.from()))
}

/// Whether the exchange that a step begins wins at least `threshold`. Pins are ignored.
#[inline(always)]
pub fn at_least<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step, threshold: Score) -> bool {
    let to = step.to();
    let mut is_drop = false;
    if !step.is_ordinary() {
        match step.tag() {
            // The man comes back to where it stood, so it runs no new risk.
            Tag::Via if step.from() == to => return gain(evaluator, pos, step) >= threshold,
            Tag::Move | Tag::DoubleStep | Tag::EnPassant | Tag::Via => {}
            Tag::Drop => is_drop = true,
            _ => return threshold <= 0,
        }
    }

    // The step fails even if it is not answered.
    let surplus = gain(evaluator, pos, step) - threshold;
    if surplus < 0 {
        return false;
    }
    // A captor that perishes cannot be taken back.
    if rarely(evaluator.rules.spec.profile.captors_perish) {
        return true;
    }

    // A drop names its kind, as a promotion does.
    let mover = if is_drop { Man::new(pos.turn.seat, 0) } else { pos.at(step.from()) };
    let arrived = step.kind().map_or(mover, |kind| mover.as_kind(kind));
    if let Some(exchange) = twisted_exchange(evaluator, pos, step) {
        return surplus >= exchange.loss(arrived);
    }

    // The step succeeds even if its man is lost for nothing.
    let balance = surplus - evaluator.piece_value(arrived);
    if balance >= 0 {
        return true;
    }

    let men = men_besides(pos, step);
    if rarely(evaluator.rules.spec.profile.has_duck) && duck_can_shield(&evaluator.rules, pos, to, men) {
        return true;
    }
    tuned(
        #[inline(always)]
        move || wins_swap(evaluator, pos, to, men, balance),
    )
}

/// The men that a step leaves on the board, but for the one on its target.
#[inline(always)]
fn men_besides<const W: usize>(pos: &Position<W>, step: Step) -> Cells<W> {
    let vacated = if step.is_move() { Cells::one(step.from()) } else { Cells::NONE };
    pos.occupied() & !vacated & !Cells::one(step.to())
}

/// Whether the duck can keep a man on `cell` from being taken: it has one attacker at most, and that from afar.
#[inline(never)]
fn duck_can_shield<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, cell: Cell, occupied: Cells<W>) -> bool {
    let men = occupied & pos.men();
    let attackers = rules.attackers(pos, Probe { cell, men: men & rules.foes_of(pos, pos.turn.seat), blockers: men });
    attackers.count() <= 1 && attackers.iter().all(|from| rules.tables.sliders.between(from, cell).any())
}

/// The swap algorithm: the sides take turns to capture on `cell` with their least valuable attacker.
///
/// Returns whether the mover makes up a `balance` that is negative if its man there is lost. `men` are the others left.
#[inline(always)]
fn wins_swap<const W: usize>(
    evaluator: &Evaluator<W>,
    pos: &Position<W>,
    cell: Cell,
    mut men: Cells<W>,
    mut balance: Score,
) -> bool {
    let rules = &*evaluator.rules;
    let mut to_capture = rules.foes_of(pos, pos.turn.seat);
    let mut waiting = rules.men_of(pos, pos.turn.seat);
    let mut mover_wins = true;

    while balance < 0 {
        let attackers = rules.attackers(pos, Probe { cell, men: men & to_capture, blockers: men });
        let Some((attacker, value)) = least_valuable(evaluator, pos, attackers) else { break };
        men ^= Cells::one(attacker);
        balance = -balance - 1 - value;
        mover_wins = !mover_wins;
        std::mem::swap(&mut to_capture, &mut waiting);
    }
    mover_wins
}

/// What a capture wins, once both sides have gone on capturing on its target for as long as that pays.
pub fn value<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, capture: Step) -> Score {
    let rules = &*evaluator.rules;
    if rules.spec.profile.captors_perish {
        return gain(evaluator, pos, capture);
    }
    let plain = Twists::default();
    let twists = rules.spec.profile.twists.as_deref().unwrap_or(&plain);
    let exchange = Exchange { evaluator, twists, pos, step: capture };
    gain(evaluator, pos, capture) - exchange.loss(pos.at(capture.from()))
}

/// Its cell and its value.
#[inline(always)]
fn least_valuable<const W: usize>(
    evaluator: &Evaluator<W>,
    pos: &Position<W>,
    attackers: Cells<W>,
) -> Option<(Cell, Score)> {
    // An attacker's value is packed above its cell, so that the minimum gives both without a branch.
    let mut cheapest = i32::MAX;
    for attacker in attackers {
        cheapest = cheapest.min((evaluator.piece_value(pos.at(attacker)) << Cell::BITS) | i32::from(attacker));
    }
    (cheapest != i32::MAX).then_some((cheapest as Cell, cheapest >> Cell::BITS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::start_of;
    use hensoku_core::variant::with_ruleset;

    /// Whether White's capture on d5 wins anything.
    fn wins(game: &str, fen: &str) -> bool {
        with_ruleset!(&start_of(game).variant.ruleset, rules => {
            let pos = rules.read_fen(fen, &mut Vec::new()).unwrap();
            let capture = rules.steps(&pos).into_iter().find(|&step| rules.step_text(step).ends_with("d5")).unwrap();
            at_least(&Evaluator::new(rules.clone()), &pos, capture, 1)
        })
    }

    #[test]
    fn the_value_of_an_exchange_is_the_highest_threshold_that_it_reaches() {
        let fens = [
            "7k/8/8/3p4/8/2N5/8/K7 w",
            "7k/8/2p5/3p4/8/2N5/8/K7 w",
            "3r3k/3q4/8/3p4/8/2N5/3R4/K2R4 w",
            "3r3k/8/2p1p3/3n4/2P5/1B6/8/K2Q4 w",
        ];
        for game in ["chess", "kamikaze"] {
            with_ruleset!(&start_of(game).variant.ruleset, rules => {
                let evaluator = Evaluator::new(rules.clone());
                for fen in fens {
                    let pos = rules.read_fen(fen, &mut Vec::new()).unwrap();
                    for capture in rules.steps(&pos).into_iter().filter(|&step| rules.victim(&pos, step).is_some()) {
                        let value = value(&evaluator, &pos, capture);
                        let reaches = |threshold| at_least(&evaluator, &pos, capture, threshold);
                        assert!(reaches(value) && !reaches(value + 1), "{game}: {} in {fen}", rules.step_text(capture));
                    }
                }
            });
        }
    }

    #[test]
    fn a_twist_turns_the_verdict_of_chess() {
        let guarded_pawn = "7k/8/2p5/3p4/8/2N5/8/K7 w";
        let cases = [
            // The knight passes to the other board, or is carried off.
            ("alice", guarded_pawn, true),
            ("revolving", guarded_pawn, true),
            // The recapture is refused.
            ("refusal", guarded_pawn, true),
            // The queen becomes a pawn.
            ("frankfurt", "7k/8/8/3p4/8/8/8/K2Q4 w", false),
        ];
        for (game, fen, expected) in cases {
            assert_eq!([wins(game, fen), wins("chess", fen)], [expected, !expected], "{game}: {fen}");
        }
        assert!(!wins("refusal", "7k/8/2p1p3/3p4/8/2N5/8/K7 w"), "only one recapture can be refused");
    }

    #[test]
    fn a_captor_that_perishes_is_paid_for_by_what_goes_with_it() {
        let cases = [
            ("7k/8/8/3p4/8/2N5/8/K7 w", [true, false, false]),
            ("7k/8/3q4/3p4/8/2N5/8/K7 w", [false, false, true]),
            ("7k/8/2p5/3r4/8/2N5/8/K7 w", [true, true, true]),
        ];
        for (fen, expected) in cases {
            assert_eq!(["chess", "kamikaze", "atomic"].map(|game| wins(game, fen)), expected, "{fen}");
        }
    }
}

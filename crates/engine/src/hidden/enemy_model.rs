//! How a particle follows a move. The enemy is taken to play as people do who cannot see: it keeps its men defended.
//!
//! An enemy that moved at random would soon have loose men everywhere, and every capture would look safe.

use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::cpu::tuned;
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;
use hensoku_core::umpire::{Announcement, News};
use rand::RngExt;

/// A careful enemy weighs so many steps, unless one leaves no man loose.
const STEPS_WEIGHED: u32 = 4;
/// It is careful so often. Otherwise it plays any step, so that the particles also cover a bolder one.
const CAREFUL_PERCENT: u32 = 80;

/// The position after a step, if `seat` would see and hear of it what the news says.
pub fn play_if_consistent<const W: usize>(
    rules: &Ruleset<W>,
    particle: &Position<W>,
    step: Step,
    seat: Army,
    news: &News<W>,
) -> Option<Position<W>> {
    let seen = news.sight.position();
    let after = rules.play(particle, step);
    let is_consistent = after.army(seat) == seen.army(seat)
        && after.hand(seat) == seen.hand(seat)
        && seen.army(seat).iter().all(|cell| after.at(cell).code() == seen.at(cell).code())
        && Announcement::after(rules, particle, step, &after) == news.announcement;
    is_consistent.then_some(after)
}

/// The position after one of the enemy's legal steps that are consistent with the news. `steps` is scratch space.
pub fn play_likely_step<const W: usize>(
    rules: &Ruleset<W>,
    particle: &Position<W>,
    seat: Army,
    news: &News<W>,
    steps: &mut Vec<Step>,
    random: &mut Random,
) -> Option<Position<W>> {
    let scope = rules.scope(particle);
    let has_lost_man = particle.army(seat).count() > news.sight.position().army(seat).count();
    steps.clear();
    rules.candidates(particle, &if has_lost_man { scope.captures() } else { scope }, steps);

    let mut steps_to_weigh = if random.random_ratio(CAREFUL_PERCENT, 100) { STEPS_WEIGHED } else { 1 };
    let mut fewest_loose = u32::MAX;
    let mut best = None;
    while !steps.is_empty() && steps_to_weigh > 0 && fewest_loose > 0 {
        let step = steps.swap_remove(random.random_range(..steps.len()));
        if let Some(after) = play_if_consistent(rules, particle, step, seat, news)
            && rules.allows(particle, &scope, step, &after)
        {
            steps_to_weigh -= 1;
            let loose = loose_men(rules, &after, seat.opponent());
            if loose < fewest_loose {
                fewest_loose = loose;
                best = Some(after);
            }
        }
    }
    best
}

/// How many of an army's men no regular man defends.
pub fn loose_men<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, army: Army) -> u32 {
    tuned(
        #[inline(always)]
        || {
            let men = pos.army(army);
            (men & !pos.flagged(Flag::Royal) & !rules.tables.regular_attacks(pos, army, men)).count()
        },
    )
}

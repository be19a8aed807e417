//! The tunables that a game has until it is tuned itself. They follow from its rules.

use super::tunables::Tunables;
use hensoku_core::piece::Kinds;
use hensoku_core::ruleset::{Captives, Ruleset};

/// A quiet step can begin a long forced line, so the evaluation says less and depth is worth more.
const COMPULSORY_CAPTURES: Tunables = Tunables {
    rfp_margin: 115,
    razoring_margin: 430,
    futility_margin: 135,
    futility_base: 155,
    lmp_base: 72,
    lmp_growth: 24,
    lmr_base: 900,
    lmr_log_weight: 540,
    few_replies: 2,
    singular_margin: 13,
    qs_compulsory_plies: 2,
    order_offer: 9000,
    history_malus: 250,
    correction_weight: 65,
    ..Tunables::CHESS
};

/// A man that is given up for an attack may come back from the hand, or be worth a tempo.
const DROPS: Tunables =
    Tunables { aspiration_delta: 26, see_noisy_margin: 180, see_check_margin: 200, ..Tunables::CHESS };

/// A check is worth a piece.
const COUNTED_CHECKS: Tunables =
    Tunables { see_noisy_margin: 150, see_check_margin: 400, lmr_check: 1500, ..Tunables::CHESS };

/// Men count for less than the kings' steps.
const RACES: Tunables = Tunables { see_quiet_margin: 85, see_noisy_margin: 160, ..Tunables::CHESS };

/// Quiet threats decide, and no exchange settles them.
const BLASTS: Tunables =
    Tunables { lmp_base: 72, futility_base: 130, lmr_base: 450, move_checks: 1, ..Tunables::CHESS };

/// Most pairs of moves come in both orders, and most second moves are beside the point.
const DOUBLE_MOVES: Tunables = Tunables { lmr_base: 1300, lmr_log_weight: 520, ..Tunables::CHESS };

impl Tunables {
    pub(crate) fn of_family<const W: usize>(rules: &Ruleset<W>) -> Self {
        let profile = &rules.spec.profile;
        let families = [
            (profile.forces_captures, COMPULSORY_CAPTURES),
            (profile.blasted != Kinds::NONE, BLASTS),
            (rules.spec.captives != Captives::Lost, DROPS),
            (profile.checks_matter, COUNTED_CHECKS),
            (profile.goals.iter().any(|goal| goal.any()), RACES),
            (profile.has_double_moves, DOUBLE_MOVES),
        ];
        families.into_iter().find_map(|(is_member, tunables)| is_member.then_some(tunables)).unwrap_or(Self::CHESS)
    }
}

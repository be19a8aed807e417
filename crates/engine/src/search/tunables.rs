//! The numbers of the search that differ from game to game. `hensoku tune` moves them, and a network carries them.
//!
//! Depths are in steps and margins in centipawns, unless a line says otherwise. A margin "per depth" is multiplied by
//! the depth that is left. None is a divisor, so hot code never divides at run time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The values, by name, in which a network departs from its game's family.
pub type TunedValues = BTreeMap<String, i32>;

/// A line of the table.
pub struct Tunable {
    pub name: &'static str,
    pub range: RangeInclusive<i32>,
    /// How far SPSA moves it each way in a trial. That should be worth a few Elo.
    pub step: i32,
    field: fn(&mut Tunables) -> &mut i32,
}

impl Tunable {
    pub fn named(name: &str) -> Option<&'static Self> {
        TUNABLES.iter().find(|tunable| tunable.name == name)
    }

    pub fn of(&self, mut tunables: Tunables) -> i32 {
        *(self.field)(&mut tunables)
    }

    /// A value outside the range is taken to its nearer end.
    pub fn set(&self, tunables: &mut Tunables, value: i32) {
        *(self.field)(tunables) = value.clamp(*self.range.start(), *self.range.end());
    }
}

impl Tunables {
    /// A name that this version lacks is passed over, so that a network outlives a change of the search.
    pub fn with(mut self, values: &TunedValues) -> Self {
        for (name, &value) in values {
            if let Some(tunable) = Tunable::named(name) {
                tunable.set(&mut self, value);
            }
        }
        self
    }
}

/// Each line has a name, its value in chess, its range and its step.
macro_rules! tunables {
    ($($(#[$doc:meta])+ $name:ident = $value:expr, $range:expr, $step:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tunables {
            $($(#[$doc])+ pub $name: i32,)+
        }

        impl Tunables {
            pub(crate) const CHESS: Self = Self { $($name: $value,)+ };
        }

        pub static TUNABLES: &[Tunable] = &[
            $(Tunable { name: stringify!($name), range: $range, step: $step, field: |all| &mut all.$name },)+
        ];
    };
}

tunables! {
    // ---- The root ----
    /// How far the first aspiration window reaches to each side of the last score.
    aspiration_delta = 16, 2..=200, 5;

    // ---- Pruning of whole nodes ----
    /// Reverse futility pruning (RFP): the margin per depth.
    rfp_margin = 56, 0..=1000, 16;
    /// The part of that margin that does not depend on depth.
    rfp_base = 10, 0..=1000, 16;
    /// Razoring: the margin per depth.
    razoring_margin = 210, 0..=3000, 70;
    /// Null-move pruning (NMP): how far the evaluation has to be above beta.
    nmp_margin = 0, -500..=1000, 25;
    /// What the search after a null move is always reduced by.
    nmp_reduction = 4, 1..=8, 1;
    /// ProbCut: how far above beta a shallow search of a capture has to come.
    probcut_margin = 130, 20..=3000, 40;
    /// How far above beta a shallow TT score has to be to stand for such a search.
    tt_probcut_margin = 280, 20..=5000, 90;

    // ---- Pruning of single steps ----
    /// Late-move pruning (LMP) begins after so many sixteenths of a step.
    lmp_base = 48, 0..=1000, 16;
    /// And so many more, times the square of the depth.
    lmp_growth = 16, 4..=200, 5;
    /// Futility pruning: the margin per depth that is left after LMR.
    futility_margin = 75, 0..=1000, 22;
    /// The part of that margin that does not depend on depth.
    futility_base = 90, 0..=2000, 30;
    /// What the margin of one quiet step shrinks by, for each 1024 that its history is below zero.
    futility_history = 14, 0..=100, 10;
    /// What the margin of a capture has besides its victim.
    noisy_futility_margin = 80, 0..=3000, 50;
    /// A quiet step is pruned if its history is this far below zero, per depth.
    history_pruning_margin = 4000, 0..=60_000, 1500;
    /// SEE pruning: what a quiet step may lose, per depth after LMR.
    see_quiet_margin = 62, 0..=1000, 20;
    /// What a noisy step may lose, per depth.
    see_noisy_margin = 110, 0..=1000, 40;
    /// What SEE lets a check lose besides, in pruning and in ordering.
    see_check_margin = 0, 0..=3000, 130;
    /// What a noisy step may lose, and still come before the quiet ones and be tried in quiescence.
    good_noisy_margin = 30, 0..=1000, 60;
    /// Safe checks by a move escape pruning, and come early: 0 nowhere, 1 in the main search, 2 in quiescence too.
    move_checks = 0, 0..=2, 1;
    /// The same for safe checks by a drop at close range.
    drop_checks = 2, 0..=2, 1;
    /// A king's steps towards its goal escape pruning within this distance of it.
    urgent_goal_distance = 3, 0..=8, 3;

    // ---- Late-move reductions (LMR), in 1024ths of a step ----
    /// The least depth for LMR.
    lmr_min_depth = 2, 2..=6, 1;
    /// The part of the base reduction that depends on neither depth nor move count.
    lmr_base = 700, 0..=3000, 250;
    /// The weight of the product of their natural logarithms.
    lmr_log_weight = 427, 0..=1200, 70;
    /// More if the evaluation is not improving.
    lmr_not_improving = 1024, 0..=3000, 350;
    /// More at a cut node.
    lmr_cut_node = 1024, 0..=3000, 400;
    /// More if the next ply has had many cutoffs.
    lmr_many_cutoffs = 800, 0..=3000, 400;
    /// More if the TT move is noisy.
    lmr_noisy_tt_move = 700, 0..=3000, 400;
    /// More for each step that has raised alpha, after the first.
    lmr_alpha_raise = 600, 0..=3000, 400;
    /// Less in a position that has been on a PV.
    lmr_tt_pv = 1024, 0..=3000, 400;
    /// Less for a check.
    lmr_check = 1024, 0..=4000, 450;
    /// Less for a noisy step.
    lmr_noisy = 1024, 0..=4000, 450;
    /// Less for each 1024 of the step's history.
    lmr_history = 100, 0..=500, 35;
    /// Less for each centipawn by which correction history has moved the evaluation.
    lmr_correction = 6, 0..=40, 4;
    /// A reduced step that beats alpha by this much is searched again beyond its full depth.
    lmr_deeper_margin = 45, 0..=1000, 18;
    /// One that beats it by less than this is searched again short of it.
    lmr_shallower_margin = 7, 0..=100, 5;
    /// Hindsight: a reduced step loses one more depth if it cost its maker over so many centipawns.
    hindsight_margin = 80, 0..=1000, 30;

    // ---- Extensions ----
    /// A check or a compulsion that leaves no more steps than this is extended.
    few_replies = 1, 0..=4, 1;
    /// The least depth for singular extensions.
    singular_min_depth = 5, 3..=12, 1;
    /// How far the other steps must fall below the TT score, in sixteenths of a centipawn per depth.
    singular_margin = 18, 2..=300, 8;
    /// How much further they must fall for a double extension.
    double_extension_margin = 16, 0..=500, 10;
    /// The same for a triple extension of a quiet step.
    triple_extension_margin = 80, 0..=2000, 35;
    /// A cut node that is too shallow for that search extends its TT move if the evaluation is this far below alpha.
    shallow_extension_margin = 25, 0..=5000, 25;
    /// What a TT move that is not singular loses, at a node that is likely to fail high.
    negative_extension = 2, 0..=3, 1;

    // ---- Quiescence search ----
    /// Lazy evaluation: how much a step can change the evaluation, besides by what it wins.
    lazy_eval_margin = 100, 20..=3000, 35;
    /// Delta pruning: a capture is skipped if its victim and this much more would not reach alpha.
    qs_delta_margin = 170, 0..=3000, 55;
    /// After so many captures of a node, only recaptures are tried.
    qs_max_captures = 3, 1..=32, 1;
    /// For so many plies, every compulsory capture is tried.
    qs_compulsory_plies = 3, 0..=8, 1;

    // ---- Move ordering and histories ----
    /// What a quiet step's rank gains if the enemy attacks its target.
    order_offer = 0, -30_000..=30_000, 6000;
    /// What a compulsory capture's rank gains for each centipawn of its victim.
    order_compulsory_victim = 10, -16..=16, 5;
    /// What it loses if the captor then attacks another enemy.
    order_led_on = 9500, 0..=40_000, 4000;
    /// What it loses for each cell that the captor then attacks.
    order_captor_reach = 200, 0..=1000, 200;
    /// The bonus for a cutoff, per depth.
    history_bonus = 220, 120..=1000, 60;
    /// The malus for a step that failed before it, per depth.
    history_malus = 220, 120..=1000, 60;
    /// What a quiet step's history gains for each centipawn that the step adds to the evaluation.
    history_eval_weight = 12, 0..=60, 5;
    /// What the sum of the correction histories counts for, in 16,384ths of a centipawn.
    correction_weight = 50, 0..=300, 18;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::AnyEvaluator;
    use crate::net::Weights;
    use crate::testing::start_of;

    #[test]
    fn each_family_keeps_within_the_ranges() {
        for game in ["chess", "antichess", "atomic", "crazyhouse", "shogi", "3check", "racingkings", "doublemove"] {
            let tunables = AnyEvaluator::built_in(&start_of(game).variant).tunables();
            for tunable in TUNABLES {
                assert!(tunable.range.contains(&tunable.of(tunables)), "{} in {game}", tunable.name);
            }
        }
    }

    #[test]
    fn a_weights_file_carries_values_and_outlives_their_names() {
        let variant = start_of("chess").variant.clone();
        let mut weights = Weights::neutral(&variant);
        let values = [("rfp_margin", 77), ("lmr_base", i32::MAX), ("gone", 1)];
        weights.header.search = values.map(|(name, value)| (name.into(), value)).into();

        let stored = Weights::from_bytes(&weights.to_bytes()).unwrap();
        let tunables = AnyEvaluator::with_weights(&variant, Some(&stored)).unwrap().tunables();
        assert_eq!(tunables, Tunables { rfp_margin: 77, lmr_base: 3000, ..Tunables::CHESS });
    }
}

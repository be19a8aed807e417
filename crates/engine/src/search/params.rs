//! Every tunable number of the search, in one table.
//!
//! Depths are in steps and margins in centipawns, unless a line says otherwise. A margin "per depth" is multiplied by
//! the depth that is left. An SPSA tuner needs only another expansion of `params!`, which sees each name and value.

use super::score::Score;
use hensoku_core::ruleset::Profile;
use std::time::Duration;

/// Makes a constant of each `fixed` line, so that hot code never divides at run time, and a field of `FamilyParams`
/// of each `by_family` line.
macro_rules! params {
    (
        by_family { $($(#[$field_doc:meta])+ $field:ident: $field_type:ty = $ordinary:expr, $compulsory:expr;)+ }
        fixed { $($(#[$doc:meta])+ $name:ident: $type:ty = $value:expr;)+ }
    ) => {
        /// The parameters that differ between families of games.
        #[derive(Clone, Copy)]
        pub struct FamilyParams {
            $($(#[$field_doc])+ pub $field: $field_type,)+
        }

        impl FamilyParams {
            const ORDINARY: Self = Self { $($field: $ordinary,)+ };
            const COMPULSORY_CAPTURES: Self = Self { $($field: $compulsory,)+ };
        }

        $($(#[$doc])+ pub const $name: $type = $value;)+
    };
}

params! {
    // The value for ordinary games, and then for games with compulsory captures. There a quiet step can begin a long
    // forced line, so the evaluation says less and depth is worth more. Self-play set both columns.
    by_family {
        /// Reverse futility pruning: the margin per depth.
        rfp_margin: Score = 56, 115;
        /// Razoring: the margin per depth.
        razoring_margin: Score = 210, 430;
        /// Futility pruning: the margin per depth that is left after LMR.
        futility_margin: Score = 75, 155;
        /// Late-move reductions: the scale of the base reduction, over `SCALE_UNIT`.
        lmr_scale: i32 = 8, 11;
        /// Late-move pruning: the scale of the move count, over `SCALE_UNIT`.
        lmp_scale: i32 = 8, 12;
        /// A check or a compulsion that leaves no more steps than this is extended.
        few_replies: u32 = 1, 2;
        /// For so many plies of quiescence, every compulsory capture is tried.
        qs_compulsory_plies: i32 = 3, 1;
    }

    fixed {
        // ---- Aspiration windows ----
        /// Shallower iterations have a full window.
        ASPIRATION_MIN_DEPTH: i32 = 5;
        /// How far the first window reaches to each side of the last score.
        ASPIRATION_DELTA: Score = 14;
        /// After each failure the delta grows by so many thirds of itself.
        ASPIRATION_GROWTH_THIRDS: Score = 2;
        /// Beyond this delta, the side that fails is opened fully.
        ASPIRATION_MAX_DELTA: Score = 400;
        /// The most depth that fail-highs in a row take off the next search.
        ASPIRATION_MAX_REDUCTION: i32 = 3;

        // ---- Transposition table ----
        /// A bound does not replace its position's entry of this search if that is so much deeper.
        TT_KEEP_DEPTH: i32 = 4;
        /// In replacement, each search since an entry was stored counts as so much less depth.
        TT_AGE_WEIGHT: i32 = 4;
        /// No TT cutoff is made within so many turns of a draw by no progress.
        TT_NO_PROGRESS_MARGIN: u16 = 8;
        /// The same for a count, as in makruk. It is short, and the mate that it allows is often as long.
        TT_COUNT_MARGIN: u16 = 24;

        // ---- Static evaluation ----
        /// How much a step can change the evaluation, besides by what it wins.
        LAZY_EVAL_MARGIN: Score = 100;
        /// That margin grows by what the step wins, over this.
        LAZY_EVAL_GAIN_DIVISOR: Score = 4;
        /// A lazy stand-pat score weighs the top of its range so many times as much as the bottom.
        LAZY_EVAL_TOP_WEIGHT: Score = 3;
        /// The evaluation takes at least so many idle turns of each seat to fade by half.
        FADE_MIN_TURNS: u16 = 50;

        // ---- Reverse futility pruning (RFP) and razoring ----
        /// The greatest depth for RFP.
        RFP_MAX_DEPTH: i32 = 8;
        /// The part of its margin that does not depend on depth.
        RFP_BASE_MARGIN: Score = 10;
        /// The greatest depth for razoring.
        RAZORING_MAX_DEPTH: i32 = 3;
        /// There is no razoring from this alpha up.
        RAZORING_ALPHA_LIMIT: Score = 2000;

        // ---- Null-move pruning (NMP) ----
        /// The least depth for NMP.
        NMP_MIN_DEPTH: i32 = 3;
        /// What the search after a null move is always reduced by.
        NMP_BASE_REDUCTION: i32 = 4;
        /// It is reduced by one more for each so much depth.
        NMP_DEPTH_DIVISOR: i32 = 3;
        /// It is reduced by one more for each so much that the evaluation is above beta.
        NMP_EVAL_DIVISOR: Score = 200;
        /// The most that the evaluation adds to the reduction.
        NMP_MAX_EVAL_REDUCTION: i32 = 3;

        // ---- Pruning of single steps ----
        /// Late-move pruning (LMP) begins after this many steps plus the square of the depth.
        LMP_BASE_COUNT: i32 = 3;
        /// The greatest depth at which idle steps, such as turns in place, are not generated.
        IDLE_PRUNING_MAX_DEPTH: i32 = 3;
        /// The greatest depth after LMR for futility pruning.
        FUTILITY_MAX_DEPTH: i32 = 7;
        /// The greatest depth for history pruning.
        HISTORY_PRUNING_MAX_DEPTH: i32 = 4;
        /// A quiet step is pruned if its history is this far below zero, per depth.
        HISTORY_PRUNING_MARGIN: i32 = 4000;
        /// The greatest depth for SEE pruning.
        SEE_PRUNING_MAX_DEPTH: i32 = 8;
        /// What a quiet step may lose, per depth after LMR.
        SEE_QUIET_MARGIN: Score = 55;
        /// What a noisy step may lose, per depth.
        SEE_NOISY_MARGIN: Score = 95;
        /// A noisy step may also lose its capture history, over this.
        SEE_HISTORY_DIVISOR: i32 = 64;
        /// The least depth at which the duck is also tried on the cell where the opponent would put it next.
        DUCK_TAKEN_CELL_MIN_DEPTH: i32 = 3;
        /// What a capture must win for one of three players to make it.
        SEE_SELFISH_THRESHOLD: Score = 50;

        // ---- Late-move reductions (LMR), in 1024ths of a step ----
        /// The least depth for LMR.
        LMR_MIN_DEPTH: i32 = 3;
        /// So many steps of a node are not reduced.
        LMR_MIN_MOVES: i32 = 1;
        /// The same at a PV node.
        LMR_MIN_MOVES_PV: i32 = 2;
        /// The part of the base reduction that depends on neither depth nor move count.
        LMR_BASE: u32 = 700;
        /// The weight of the product of their logarithms, over `LMR_LOG_DIVISOR`.
        LMR_LOG_WEIGHT: u32 = 10;
        /// See `LMR_LOG_WEIGHT`.
        LMR_LOG_DIVISOR: u32 = 24;
        /// More if the evaluation is not improving.
        LMR_NOT_IMPROVING: i32 = 1024;
        /// More at a cut node.
        LMR_CUT_NODE: i32 = 1024;
        /// More if the next ply has had over `LMR_CUTOFF_COUNT` cutoffs.
        LMR_MANY_CUTOFFS: i32 = 1024;
        /// See `LMR_MANY_CUTOFFS`.
        LMR_CUTOFF_COUNT: u8 = 2;
        /// Less in a position that has been on a PV.
        LMR_TT_PV: i32 = 1024;
        /// Less for a check.
        LMR_CHECK: i32 = 1024;
        /// Less for a noisy step.
        LMR_NOISY: i32 = 1024;
        /// Less by the step's history, over this.
        LMR_HISTORY_DIVISOR: i32 = 9;
        /// The most whole steps of reduction in a game of chance.
        LMR_MAX_WITH_CHANCE: i32 = 1;
        /// A reduced step that beats alpha by this much is searched again beyond its full depth.
        LMR_DEEPER_MARGIN: Score = 45;
        /// What that margin grows by, per depth.
        LMR_DEEPER_DEPTH_MARGIN: Score = 2;

        // ---- Other reductions ----
        /// The least depth for internal iterative reductions (IIR).
        IIR_MIN_DEPTH: i32 = 4;
        /// Hindsight: a step that was reduced by this much gets one back if it raised its maker's evaluation.
        HINDSIGHT_EXTEND_REDUCTION: u8 = 3;
        /// A step that was reduced by this much loses one more if it cost its maker over `HINDSIGHT_MARGIN`.
        HINDSIGHT_REDUCE_REDUCTION: u8 = 2;
        /// See `HINDSIGHT_REDUCE_REDUCTION`.
        HINDSIGHT_MARGIN: Score = 80;
        /// The least depth for that further reduction.
        HINDSIGHT_MIN_DEPTH: i32 = 2;

        // ---- Extensions ----
        /// Nothing is extended from so many times the root's depth on.
        EXTENSION_PLY_FACTOR: i32 = 2;
        /// The least depth for singular extensions.
        SINGULAR_MIN_DEPTH: i32 = 7;
        /// The TT entry may be so much shallower than the node.
        SINGULAR_TT_DEPTH_MARGIN: i32 = 3;
        /// How far the other steps must fall below the TT score, per depth.
        SINGULAR_MARGIN: Score = 2;
        /// The other steps are searched to the depth of a child, over this.
        SINGULAR_DEPTH_DIVISOR: i32 = 2;
        /// How much further they must fall for a double extension.
        DOUBLE_EXTENSION_MARGIN: Score = 25;

        // ---- Quiescence search ----
        /// Delta pruning: a capture is skipped if its victim and this much more would not reach alpha.
        QS_DELTA_MARGIN: Score = 170;
        /// Without SEE nothing else thins the captures out, so from this ply on only recaptures are tried.
        QS_RECAPTURES_PLY: i32 = 3;
        /// The most plies, since rebirths and cross-checks can go on for ever.
        QS_MAX_PLIES: i32 = 16;
        /// After so many nodes of one quiescence search, each seat keeps what it has. Only a crowd of men gets there.
        QS_MAX_NODES: u64 = 2000;

        // ---- Move ordering ----
        /// MVV-LVA: the weight of the victim's value against the attacker's.
        MVV_WEIGHT: i32 = 16;
        /// The most that the attacker's value counts.
        LVA_MAX: i32 = 1000;
        /// Capture history is added, over this.
        CAPTURE_HISTORY_DIVISOR: i32 = 2;
        /// A noisy step whose SEE is below this is tried after the quiet ones.
        GOOD_NOISY_THRESHOLD: Score = -30;
        /// Where contact is sought, what each enemy next to a quiet step's target adds to its history.
        CONTACT_BONUS: i32 = 8000;

        // ---- Histories ----
        /// The bound on every history value.
        HISTORY_MAX: i32 = 16_384;
        /// The bonus for a cutoff, per depth.
        HISTORY_BONUS_PER_DEPTH: i32 = 220;
        /// What is taken off that bonus.
        HISTORY_BONUS_OFFSET: i32 = 120;
        /// The greatest bonus.
        HISTORY_BONUS_MAX: i32 = 1900;
        /// The step before a node that fails low gets the bonus, over this.
        FAIL_LOW_BONUS_DIVISOR: i32 = 2;
        /// The bonus for a quiet step that leaves the evaluation as it is.
        EVAL_BONUS_BASE: i32 = 300;
        /// What each centipawn that the step gains adds to it.
        EVAL_BONUS_WEIGHT: i32 = 12;
        /// The bound on that bonus.
        EVAL_BONUS_MAX: i32 = 1000;
        /// Correction history: the bonus for each centipawn of error, per depth.
        CORRECTION_BONUS_WEIGHT: i32 = 2;
        /// The bound on that bonus.
        CORRECTION_BONUS_MAX: i32 = 4096;
        /// The sum of the correction histories, over this, is in centipawns.
        CORRECTION_DIVISOR: i32 = 300;

        // ---- Time management ----
        /// So many overheads stay on the clock, against a stall.
        TIME_RESERVE_OVERHEADS: u32 = 6;
        /// The rest is spread over at most so many turns.
        TIME_HORIZON: u32 = 28;
        /// The part of the increment that goes into a turn's allotment.
        TIME_INCREMENT_SHARE: f64 = 0.8;
        /// The overhead, over this, is taken off the allotment.
        TIME_OVERHEAD_DIVISOR: u32 = 2;
        /// The allotment is at least the clock beyond the reserve, over this.
        TIME_MIN_DIVISOR: u32 = 100;
        /// A turn may always take the clock over this, even out of the reserve.
        TIME_SCRAMBLE_DIVISOR: u32 = 200;
        /// The soft limit, in allotments.
        TIME_SOFT_FACTOR: f64 = 0.7;
        /// The hard limit, in allotments.
        TIME_HARD_FACTOR: u32 = 4;
        /// The greatest part of the clock beyond the reserve that a turn may take.
        TIME_MAX_SHARE: f64 = 0.55;
        /// The same for the last turn before the clock is filled again.
        TIME_MAX_SHARE_LAST_TURN: f64 = 0.85;
        /// A search with a shorter hard limit uses one thread.
        TIME_MIN_FOR_HELPERS: Duration = Duration::from_millis(5);
        /// The soft limit is scaled by this, less the best step's share of the nodes.
        TIME_NODES_BASE: f64 = 1.6;
        /// What stands in for that share where turns are long.
        TIME_NODES_LONG_TURNS: f64 = 0.7;
        /// The soft limit is scaled by this when the best step has just changed.
        TIME_STABILITY_BASE: f64 = 1.25;
        /// What each iteration with the same best step takes off that scale.
        TIME_STABILITY_STEP: f64 = 0.05;
        /// The most iterations that count so.
        TIME_STABILITY_MAX: u32 = 8;
        /// A fall of the score, over this, is the part by which the soft limit grows.
        TIME_FALL_DIVISOR: f64 = 100.0;
        /// The greatest fall that counts.
        TIME_FALL_MAX: Score = 50;
        /// The greatest rise that counts.
        TIME_RISE_MAX: Score = 10;

        // ---- Mates and proofs ----
        /// A forced result ends the search at so many times its distance in turns, plus `MATE_STOP_MARGIN`.
        MATE_STOP_FACTOR: i32 = 2;
        /// See `MATE_STOP_FACTOR`.
        MATE_STOP_MARGIN: i32 = 6;
        /// The exact look for a mate in two waits for so many nodes, times the square of the root's steps.
        SHORT_MATE_NODES_FACTOR: u64 = 10;
        /// Each of the two provers gets one node for so many of an iteration's.
        PROOF_NODES_DIVISOR: u64 = 8;
        /// Fewer nodes than this prove nothing, and are not spent.
        PROOF_MIN_NODES: u64 = 400;
        /// How many positions a prover expands between two looks at its quota.
        PROOF_BATCH: u64 = 24;
        /// How many positions a prover may keep.
        PROOF_CAPACITY: usize = 1 << 18;

        // ---- Reports ----
        /// What a win that is all but proved shows as, unless another line's evaluation is higher.
        UNPROVED_WIN_CENTIPAWNS: Score = 3000;
        /// A step that has to be guessed is chosen among so many, over the moves left in the turn.
        GUESS_MAX_STEPS: usize = 1024;

        // ---- Chance nodes ----
        /// The least depth for Star2's probes.
        STAR2_MIN_DEPTH: i32 = 2;
        /// A turn at the root is not dropped from the race before so many rolls.
        RACE_MIN_ROLLS: usize = 3;
        /// The square of how many standard errors it must be behind.
        RACE_CONFIDENCE: f64 = 1.8;

        // ---- Long turns: depth. Width is worth more. ----
        /// From the second iteration on, the search is at least so many turns deep.
        BEAM_BASE_TURNS: u32 = 2;
        /// Without dice, it goes a turn deeper after each so many iterations.
        BEAM_ITERATIONS_PER_TURN: u32 = 10;
        /// From this iteration on, a game of dice sees the mover's own next roll, and with it the worth of a threat.
        BEAM_THREAT_ITERATION: u32 = 4;
        /// After it, deep nodes sample one more roll for each so many iterations.
        BEAM_ITERATIONS_PER_ROLL: usize = 2;
        /// A search to a given depth goes on widening for so many iterations more.
        BEAM_EXTRA_ITERATIONS: u32 = 3;
        /// The last iteration. By then every width has met its limit of memory.
        BEAM_LAST_ITERATION: u32 = 30;

        // ---- Long turns: width. Each iteration doubles the work. ----
        /// At the root, one turn from it, and deeper.
        BEAM_WIDTHS: [Widths; 3] = [
            Widths { mate: Growth::new(24, 10), beam: Growth::new(4, 6), turns: Growth::new(4, 6) },
            Widths { mate: Growth::new(6, 6), beam: Growth::new(2, 3), turns: Growth::new(2, 2) },
            Widths { mate: Growth::new(3, 3), beam: Growth::new(2, 1), turns: Growth::new(2, 0) },
        ];
        /// The same with dice.
        BEAM_WIDTHS_WITH_CHANCE: [Widths; 3] = [
            Widths { mate: Growth::new(16, 8), beam: Growth::new(6, 7), turns: Growth::new(3, 8) },
            Widths { mate: Growth::new(2, 6), beam: Growth::new(2, 3), turns: Growth::new(1, 1) },
            Widths { mate: Growth::new(2, 0), beam: Growth::new(2, 0), turns: Growth::new(1, 0) },
        ];
        /// How many rolls are sampled one turn from the root.
        BEAM_REPLY_ROLLS: Growth = Growth::new(6, 7);
        /// So many turns are listed for each that is to be searched, since some will lose at once.
        BEAM_LISTED_PER_TURN: usize = 8;
        /// A beam below the root gets the root's memory, over this.
        BEAM_INNER_MEMORY_DIVISOR: usize = 16;
        /// In mid-turn the best next capture counts for 100 over this of its worth.
        BEAM_CAPTURE_DIVISOR: Score = 125;
        /// Against so few men, the turns that the evaluation likes best are often stalemates.
        BEAM_STALEMATE_MEN: u32 = 4;

        // ---- Long turns: a lone king, which is mated only once it is shut in ----
        /// Its beam is at least so wide, so as to list all its turns then.
        LONE_KING_BEAM_WIDTH: usize = 12;
        /// What a turn loses for each cell that it lets the king walk to.
        LONE_KING_ROOM_WEIGHT: Score = 4;
        /// What it loses for each neighbour of the most open of those cells.
        LONE_KING_OPENNESS_WEIGHT: Score = 40;

        // ---- Long turns: the mating net ----
        /// No one mixture finds every mate, so the runs of the beam take these by turns.
        MATE_WEIGHTS: [MateWeights; 3] = [
            MateWeights { first_attacker: 16, second_attacker: 6, capture: 12, promotion: 14, noise: 24 },
            MateWeights { first_attacker: 16, second_attacker: 3, capture: 24, promotion: 24, noise: 32 },
            MateWeights { first_attacker: 12, second_attacker: 8, capture: 6, promotion: 6, noise: 40 },
        ];
        /// A cell that this turn cannot attack counts as so many moves beyond the turn's end.
        MATE_OUT_OF_REACH: u8 = 3;
        /// The most moves that count for a second attacker.
        MATE_SECOND_ATTACKER_MAX: i32 = 4;
        /// The king's own cell counts as so many flight cells.
        MATE_KING_CELL_WEIGHT: i32 = 2;
        /// An attacker's piece is worth so many moves of a pawn towards the king.
        MATE_OWN_PIECE_WEIGHT: i32 = 4;
        /// A defender's piece counts as so many men more than a pawn.
        MATE_FOE_PIECE_WEIGHT: i32 = 2;

        // ---- Skill levels. The handicap is how many levels are missing. ----
        /// The nodes for a turn at level 0.
        SKILL_BASE_NODES: f64 = 64.0;
        /// What each level multiplies them by.
        SKILL_NODES_GROWTH: f64 = 1.55;
        /// Evaluation noise is the handicap, times the handicap plus this, over `SKILL_NOISE_DIVISOR`.
        SKILL_NOISE_OFFSET: u32 = 10;
        /// See `SKILL_NOISE_OFFSET`.
        SKILL_NOISE_DIVISOR: u32 = 5;
        /// Blindness is the cube of the handicap, over this.
        SKILL_BLINDNESS_DIVISOR: u32 = 32;
        /// A move that goes further than so many cells is no harder to see.
        SKILL_MAX_DISTANCE: i32 = 4;
        /// The greatest chance in a thousand of overlooking a move.
        SKILL_MAX_BLINDNESS: u64 = 900;
    }
}

/// The value of `lmr_scale` or `lmp_scale` that changes nothing.
pub const SCALE_UNIT: i32 = 8;

impl FamilyParams {
    pub fn of(profile: &Profile) -> Self {
        if profile.forces_captures { Self::COMPULSORY_CAPTURES } else { Self::ORDINARY }
    }
}

/// A width that grows with each iteration.
#[derive(Clone, Copy)]
pub struct Growth {
    pub initial: usize,
    /// In tenths of a doubling.
    pub rate: u32,
}

impl Growth {
    const fn new(initial: usize, rate: u32) -> Self {
        Self { initial, rate }
    }
}

/// How wide a node with a long turn looks.
#[derive(Clone, Copy)]
pub struct Widths {
    /// The beam that looks for a mate.
    pub mate: Growth,
    /// The beam that looks for good turns.
    pub beam: Growth,
    /// How many of those that do not lose at once are searched.
    pub turns: Growth,
}

/// What one run of the beam that looks for a mate values.
#[derive(Clone, Copy)]
pub struct MateWeights {
    pub first_attacker: i32,
    pub second_attacker: i32,
    pub capture: i32,
    pub promotion: i32,
    pub noise: u64,
}

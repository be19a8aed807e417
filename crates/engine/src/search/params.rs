//! The numbers of the search that are the same in every game. Those that differ are in `tunables`.
//!
//! Depths are in steps and margins in centipawns, unless a line says otherwise.

use super::score::Score;
use std::time::Duration;

// ---- Aspiration windows ----
/// Shallower iterations have a full window.
pub const ASPIRATION_MIN_DEPTH: i32 = 5;
/// After each failure the delta grows by so many thirds of itself.
pub const ASPIRATION_GROWTH_THIRDS: Score = 2;
/// Beyond this delta, the side that fails is opened fully.
pub const ASPIRATION_MAX_DELTA: Score = 400;
/// The most depth that fail-highs in a row take off the next search.
pub const ASPIRATION_MAX_REDUCTION: i32 = 3;

// ---- Transposition table ----
/// A bound does not replace its position's entry of this search if that is so much deeper.
pub const TT_KEEP_DEPTH: i32 = 4;
/// In replacement, each search since an entry was stored counts as so much less depth.
pub const TT_AGE_WEIGHT: i32 = 4;
/// No TT cutoff is made within so many turns of a draw by no progress.
pub const TT_NO_PROGRESS_MARGIN: u16 = 8;
/// The same for a count, as in makruk. It is short, and the mate that it allows is often as long.
pub const TT_COUNT_MARGIN: u16 = 24;

// ---- Static evaluation ----
/// The margin of lazy evaluation grows by what the step wins, over this.
pub const LAZY_EVAL_GAIN_DIVISOR: Score = 4;
/// A lazy stand-pat score weighs the top of its range so many times as much as the bottom.
pub const LAZY_EVAL_TOP_WEIGHT: Score = 3;
/// The evaluation takes at least so many idle turns of each seat to fade by half.
pub const FADE_MIN_TURNS: u16 = 50;

// ---- Reverse futility pruning (RFP) and razoring ----
/// The greatest depth for RFP.
pub const RFP_MAX_DEPTH: i32 = 8;
/// The greatest depth for razoring.
pub const RAZORING_MAX_DEPTH: i32 = 3;
/// There is no razoring from this alpha up.
pub const RAZORING_ALPHA_LIMIT: Score = 2000;

// ---- Null-move pruning (NMP) ----
/// The least depth for NMP.
pub const NMP_MIN_DEPTH: i32 = 3;
/// The search after a null move is reduced by one more for each so much depth.
pub const NMP_DEPTH_DIVISOR: i32 = 3;
/// It is reduced by one more for each so much that the evaluation is above beta.
pub const NMP_EVAL_DIVISOR: Score = 200;
/// The most that the evaluation adds to the reduction.
pub const NMP_MAX_EVAL_REDUCTION: i32 = 3;

// ---- ProbCut ----
/// The least depth for ProbCut.
pub const PROBCUT_MIN_DEPTH: i32 = 5;
/// How much shallower its search is.
pub const PROBCUT_REDUCTION: i32 = 4;

// ---- Pruning of single steps ----
/// The greatest depth at which idle steps, such as turns in place, are not generated.
pub const IDLE_PRUNING_MAX_DEPTH: i32 = 3;
/// The greatest depth after LMR for futility pruning.
pub const FUTILITY_MAX_DEPTH: i32 = 7;
/// The greatest depth for history pruning.
pub const HISTORY_PRUNING_MAX_DEPTH: i32 = 4;
/// The greatest depth for SEE pruning.
pub const SEE_PRUNING_MAX_DEPTH: i32 = 8;
/// Besides its margin, a noisy step may lose its capture history, over this.
pub const SEE_HISTORY_DIVISOR: i32 = 64;
/// The least depth at which the duck is also tried on the cell where the opponent would put it next.
pub const DUCK_TAKEN_CELL_MIN_DEPTH: i32 = 3;
/// What a capture must win for one of three players to make it.
pub const SEE_SELFISH_THRESHOLD: Score = 50;

// ---- Late-move reductions (LMR) ----
/// So many steps of a node are not reduced.
pub const LMR_MIN_MOVES: i32 = 1;
/// The same at a PV node.
pub const LMR_MIN_MOVES_PV: i32 = 2;
/// The next ply has had many cutoffs if it has had over so many.
pub const LMR_CUTOFF_COUNT: u8 = 2;
/// The most whole steps of reduction in a game of chance.
pub const LMR_MAX_WITH_CHANCE: i32 = 1;
/// What the margin for a deeper second search grows by, per depth.
pub const LMR_DEEPER_DEPTH_MARGIN: Score = 2;

// ---- Other reductions ----
/// The least depth for internal iterative reductions (IIR).
pub const IIR_MIN_DEPTH: i32 = 4;
/// Hindsight: a step that was reduced by this much gets one back if it raised its maker's evaluation.
pub const HINDSIGHT_EXTEND_REDUCTION: u8 = 3;
/// A step that was reduced by this much loses one more if it cost its maker much.
pub const HINDSIGHT_REDUCE_REDUCTION: u8 = 2;
/// The least depth for that further reduction.
pub const HINDSIGHT_MIN_DEPTH: i32 = 2;

// ---- Extensions ----
/// Nothing is extended from so many times the root's depth on.
pub const EXTENSION_PLY_FACTOR: i32 = 2;
/// The TT entry may be so much shallower than the node.
pub const SINGULAR_TT_DEPTH_MARGIN: i32 = 3;
/// The other steps are searched to the depth of a child, over this.
pub const SINGULAR_DEPTH_DIVISOR: i32 = 2;

// ---- Quiescence search ----
/// Without SEE nothing else thins the captures out, so from this ply on only recaptures are tried.
pub const QS_RECAPTURES_PLY: i32 = 3;
/// The most plies, since rebirths and cross-checks can go on for ever.
pub const QS_MAX_PLIES: i32 = 16;
/// After so many nodes of one quiescence search, each seat keeps what it has. Only a crowd of men gets there.
pub const QS_MAX_NODES: u64 = 2000;

// ---- Move ordering ----
/// MVV-LVA: the weight of the victim's value against the attacker's.
pub const MVV_WEIGHT: i32 = 16;
/// The most that the attacker's value counts.
pub const LVA_MAX: i32 = 1000;
/// Capture history is added, over this.
pub const CAPTURE_HISTORY_DIVISOR: i32 = 2;
/// For a compulsory capture, so many quarters of its capture and continuation histories are added.
pub const COMPULSORY_HISTORY_QUARTERS: i32 = 3;
/// Where contact is sought, what each enemy next to a quiet step's target adds to its history.
pub const CONTACT_BONUS: i32 = 8000;

// ---- Histories ----
/// The bound on every history value.
pub const HISTORY_MAX: i32 = 16_384;
/// What is taken off a bonus or a malus.
pub const HISTORY_BONUS_OFFSET: i32 = 120;
/// The greatest bonus or malus.
pub const HISTORY_BONUS_MAX: i32 = 1900;
/// A cutoff counts as one depth deeper if it beats beta by this much.
pub const HISTORY_SURPRISE_MARGIN: Score = 70;
/// The step before a node that fails low gets the bonus, over this.
pub const FAIL_LOW_BONUS_DIVISOR: i32 = 2;
/// The bonus for a quiet step that leaves the evaluation as it is.
pub const EVAL_BONUS_BASE: i32 = 300;
/// The bound on that bonus.
pub const EVAL_BONUS_MAX: i32 = 1000;
/// Correction history: the bonus for each centipawn of error, per depth.
pub const CORRECTION_BONUS_WEIGHT: i32 = 2;
/// The bound on that bonus.
pub const CORRECTION_BONUS_MAX: i32 = 4096;

// ---- Time management ----
/// So many overheads stay on the clock, against a stall.
pub const TIME_RESERVE_OVERHEADS: u32 = 6;
/// The rest is spread over at most so many turns.
pub const TIME_HORIZON: u32 = 28;
/// However long a turn is, it is spread over at least so many.
pub const TIME_MIN_HORIZON: u32 = 4;
/// And over at least the move number, over this.
pub const TIME_AGE_DIVISOR: u32 = 2;
/// The soft limit's horizon where captures are compulsory: such games are short, and many turns need no thought.
pub const TIME_HORIZON_COMPULSORY_CAPTURES: u32 = 10;
/// The part of the increment that goes into a turn's allotment.
pub const TIME_INCREMENT_SHARE: f64 = 0.8;
/// The overhead, over this, is taken off the allotment.
pub const TIME_OVERHEAD_DIVISOR: u32 = 2;
/// The allotment is at least the clock beyond the reserve, over this.
pub const TIME_MIN_DIVISOR: u32 = 100;
/// A turn may always take the clock over this, even out of the reserve.
pub const TIME_SCRAMBLE_DIVISOR: u32 = 200;
/// The soft limit, in allotments.
pub const TIME_SOFT_FACTOR: f64 = 0.7;
/// The hard limit, in allotments.
pub const TIME_HARD_FACTOR: u32 = 4;
/// The greatest part of the clock beyond the reserve that a turn may take.
pub const TIME_MAX_SHARE: f64 = 0.55;
/// The same for the last turn before the clock is filled again.
pub const TIME_MAX_SHARE_LAST_TURN: f64 = 0.85;
/// A turn without a choice gets the soft limit over this.
pub const TIME_FORCED_DIVISOR: u32 = 50;
/// It gets at most this, so that it still seems to be played at once.
pub const TIME_FORCED_MAX: Duration = Duration::from_millis(30);
/// A search with a shorter hard limit uses one thread.
pub const TIME_MIN_FOR_HELPERS: Duration = Duration::from_millis(5);
/// The soft limit is scaled by this, less the best step's share of the nodes.
pub const TIME_NODES_BASE: f64 = 1.6;
/// What stands in for that share where turns are long.
pub const TIME_NODES_LONG_TURNS: f64 = 0.7;
/// The soft limit is scaled by this when the best step has just changed.
pub const TIME_STABILITY_BASE: f64 = 1.25;
/// What each iteration with the same best step takes off that scale.
pub const TIME_STABILITY_STEP: f64 = 0.05;
/// The most iterations that count so.
pub const TIME_STABILITY_MAX: u32 = 8;
/// A fall of the score, over this, is the part by which the soft limit grows.
pub const TIME_FALL_DIVISOR: f64 = 100.0;
/// The greatest fall that counts.
pub const TIME_FALL_MAX: Score = 50;
/// The greatest rise that counts.
pub const TIME_RISE_MAX: Score = 10;

// ---- Mates and proofs ----
/// A forced result ends the search at so many times its distance in turns, plus `MATE_STOP_MARGIN`.
pub const MATE_STOP_FACTOR: i32 = 2;
/// See `MATE_STOP_FACTOR`.
pub const MATE_STOP_MARGIN: i32 = 6;
/// The exact look for a mate in two waits for so many nodes, times the square of the root's steps.
pub const SHORT_MATE_NODES_FACTOR: u64 = 10;
/// Each of the two provers gets one node for so many of an iteration's.
pub const PROOF_NODES_DIVISOR: u64 = 8;
/// Fewer nodes than this prove nothing, and are not spent.
pub const PROOF_MIN_NODES: u64 = 400;
/// How many positions a prover expands between two looks at its quota.
pub const PROOF_BATCH: u64 = 24;
/// How many positions a prover may keep.
pub const PROOF_CAPACITY: usize = 1 << 18;

// ---- Reports ----
/// What a win that is all but proved shows as, unless another line's evaluation is higher.
pub const UNPROVED_WIN_CENTIPAWNS: Score = 3000;
/// A step that has to be guessed is chosen among so many, over the moves left in the turn.
pub const GUESS_MAX_STEPS: usize = 1024;

// ---- Chance nodes ----
/// The least depth for Star2's probes.
pub const STAR2_MIN_DEPTH: i32 = 2;
/// A turn at the root is not dropped from the race before so many rolls.
pub const RACE_MIN_ROLLS: usize = 3;
/// The square of how many standard errors it must be behind.
pub const RACE_CONFIDENCE: f64 = 1.8;

// ---- Long turns: depth. Width is worth more. ----
/// From the second iteration on, the search is at least so many turns deep.
pub const BEAM_BASE_TURNS: u32 = 2;
/// Without dice, it goes a turn deeper after each so many iterations.
pub const BEAM_ITERATIONS_PER_TURN: u32 = 8;
/// From this iteration on, a game of dice sees the mover's own next roll, and with it the worth of a threat.
pub const BEAM_THREAT_ITERATION: u32 = 6;
/// After it, deep nodes sample one more roll for each so many iterations.
pub const BEAM_ITERATIONS_PER_ROLL: usize = 2;
/// One die is never sampled, so that turn costs more, and comes later.
pub const BEAM_THREAT_ITERATION_ONE_DIE: u32 = 8;
/// A search to a given depth goes on widening for so many iterations more.
pub const BEAM_EXTRA_ITERATIONS: u32 = 3;
/// The last iteration. By then every width has met its limit of memory.
pub const BEAM_LAST_ITERATION: u32 = 30;

// ---- Long turns: width. Each iteration doubles the work. ----
/// At the root, one turn from it, and deeper.
pub const BEAM_WIDTHS: [Widths; 3] = [
    Widths { mate: Growth::new(24, 9), beam: Growth::new(4, 6), turns: Growth::new(4, 6) },
    Widths { mate: Growth::new(12, 8), beam: Growth::new(4, 5), turns: Growth::new(2, 2) },
    Widths { mate: Growth::new(3, 3), beam: Growth::new(2, 1), turns: Growth::new(2, 0) },
];
/// The same with several dice.
pub const BEAM_WIDTHS_WITH_DICE: [Widths; 3] = [
    Widths { mate: Growth::new(16, 8), beam: Growth::new(6, 7), turns: Growth::new(3, 8) },
    Widths { mate: Growth::new(2, 6), beam: Growth::new(2, 3), turns: Growth::new(1, 1) },
    Widths { mate: Growth::new(2, 0), beam: Growth::new(2, 0), turns: Growth::new(1, 0) },
];
/// With one die more replies are searched, or else a threat that is easily parried would count in full.
pub const BEAM_WIDTHS_WITH_ONE_DIE: [Widths; 3] = [
    BEAM_WIDTHS_WITH_DICE[0],
    Widths { turns: Growth::new(1, 4), ..BEAM_WIDTHS_WITH_DICE[1] },
    BEAM_WIDTHS_WITH_DICE[2],
];
/// How many rolls are sampled one turn from the root.
pub const BEAM_REPLY_ROLLS: Growth = Growth::new(6, 7);
/// So many turns are listed for each that is to be searched, since some will lose at once.
pub const BEAM_LISTED_PER_TURN: usize = 32;
/// Each height keeps so many killer turns, and as many mates.
pub const BEAM_KILLER_TURNS: usize = 16;
/// A beam below the root gets the root's memory, over this.
pub const BEAM_INNER_MEMORY_DIVISOR: usize = 16;
/// In mid-turn the best next capture counts for 100 over this of its worth.
pub const BEAM_CAPTURE_DIVISOR: Score = 125;
/// Against so few men, the turns that the evaluation likes best are often stalemates.
pub const BEAM_STALEMATE_MEN: u32 = 4;

// ---- Long turns: a lone king, which is mated only once it is shut in ----
/// Its beam is at least so wide, so as to list all its turns then.
pub const LONE_KING_BEAM_WIDTH: usize = 12;
/// What a turn loses for each cell that it lets the king walk to.
pub const LONE_KING_ROOM_WEIGHT: Score = 4;
/// What it loses for each neighbour of the most open of those cells.
pub const LONE_KING_OPENNESS_WEIGHT: Score = 40;

// ---- Long turns: the mating net ----
/// No one mixture finds every mate, so the runs of the beam take these by turns.
pub const MATE_WEIGHTS: [MateWeights; 3] = [
    MateWeights { first_attacker: 16, second_attacker: 6, capture: 12, promotion: 14, noise: 24 },
    MateWeights { first_attacker: 16, second_attacker: 3, capture: 24, promotion: 24, noise: 32 },
    MateWeights { first_attacker: 12, second_attacker: 8, capture: 6, promotion: 6, noise: 40 },
];
/// A cell that this turn cannot attack counts as so many moves beyond the turn's end.
pub const MATE_OUT_OF_REACH: u8 = 3;
/// The most moves that count for a second attacker.
pub const MATE_SECOND_ATTACKER_MAX: i32 = 4;
/// The king's own cell counts as so many flight cells.
pub const MATE_KING_CELL_WEIGHT: i32 = 2;
/// An attacker's piece is worth so many moves of a pawn towards the king.
pub const MATE_OWN_PIECE_WEIGHT: i32 = 4;
/// A defender's piece counts as so many men more than a pawn.
pub const MATE_FOE_PIECE_WEIGHT: i32 = 2;

// ---- Skill levels. The handicap is how many levels are missing. ----
/// The nodes for a turn at level 0.
pub const SKILL_BASE_NODES: f64 = 64.0;
/// What each level multiplies them by.
pub const SKILL_NODES_GROWTH: f64 = 1.55;
/// Evaluation noise is the handicap, times the handicap plus this, over `SKILL_NOISE_DIVISOR`.
pub const SKILL_NOISE_OFFSET: u32 = 10;
/// See `SKILL_NOISE_OFFSET`.
pub const SKILL_NOISE_DIVISOR: u32 = 5;
/// Blindness is the cube of the handicap, over this.
pub const SKILL_BLINDNESS_DIVISOR: u32 = 32;
/// A move that goes further than so many cells is no harder to see.
pub const SKILL_MAX_DISTANCE: i32 = 4;
/// The greatest chance in a thousand of overlooking a move.
pub const SKILL_MAX_BLINDNESS: u64 = 900;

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

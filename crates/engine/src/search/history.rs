//! One thread's histories: butterfly, continuation and capture history for move ordering, and correction history for
//! the evaluation.

use super::params;
use super::score::Score;
use bytemuck::zeroed_box;
use hensoku_core::board::{Army, Cells};
use hensoku_core::piece::Kind;
use hensoku_core::position::{MoveClass, Position, Step};

/// Men and targets are folded into this many pairs, so the tables have one size for every game.
const PIECE_TOS: usize = 1024;
/// By the words of a board class: how far apart the pairs of two men begin. No class has three words.
const PIECE_STRIDES: [usize; 4] = [64, 100, 0, 200];
/// The same: what keeps a step that moves no man, such as a drop, apart from a move of the same kind.
const DROP_KIND_OFFSETS: [Kind; 4] = [6, 14, 0, 6];
/// Keeps steps apart that end on one cell and turn differently there.
const NOTCH_STRIDE: u8 = 37;
/// The values of a `Cell`.
const CELLS: usize = 256;
/// Butterfly history folds the seats into so many.
const SEATS: usize = 2;
/// Whether the origin is attacked, and whether the target is.
const THREATS: usize = 4;
const BUTTERFLIES: usize = SEATS * CELLS * CELLS * THREATS;
/// Capture history folds the kinds of victim into so many.
const VICTIMS: usize = 8;
/// The size of each correction history.
const CORRECTIONS: usize = 1 << 14;

/// A man and the cell that it goes to.
#[derive(Clone, Copy, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    #[inline(always)]
    pub fn of<const W: usize>(pos: &Position<W>, step: Step) -> Self {
        let seat = pos.turn.seat;
        if step.is_plain() {
            return Self::new::<W>(seat, pos.at(step.from()).kind(), step.to());
        }
        let kind = if step.is_move() {
            pos.at(step.from()).kind()
        } else {
            step.kind().unwrap_or(step.via()) + DROP_KIND_OFFSETS[W - 1]
        };
        Self::new::<W>(seat, kind, target(step))
    }

    #[inline]
    fn new<const W: usize>(seat: Army, kind: Kind, target: u8) -> Self {
        let man = usize::from(kind) * SEATS + seat.index();
        // The first man's pairs begin at 1, since 0 stands for no step.
        Self(((man * PIECE_STRIDES[W - 1] + usize::from(target) + 1) % PIECE_TOS) as u16)
    }

    #[inline]
    fn is_step(self) -> bool {
        self.0 != 0
    }

    /// The remainder changes nothing, and saves a bounds check.
    #[inline]
    fn index(self) -> usize {
        usize::from(self.0) % PIECE_TOS
    }
}

/// The steps that continuation history pairs a step with: those one, two and four plies before it.
pub type Continuations = [PieceTo; 3];

/// What the history of a quiet step depends on, besides the step.
#[derive(Clone, Copy)]
pub struct QuietContext<const W: usize> {
    pub continuations: Continuations,
    /// The cells that the enemy attacks. To leave one or to enter one makes it another step.
    pub attacked: Cells<W>,
}

/// Where a step is kept in butterfly history.
#[derive(Clone, Copy)]
pub struct Butterfly(u32);

impl Butterfly {
    /// A step that moves no man has an origin for its kind, counted down from the last cell.
    #[inline(always)]
    pub fn of<const W: usize>(seat: Army, step: Step, attacked: Cells<W>) -> Self {
        let from = if step.is_move() { step.from() } else { u8::MAX - step.kind().unwrap_or_default() };
        let is_threatened = step.is_move() && attacked.contains(step.from());
        Self::new::<W>(seat, [from, target(step)], [is_threatened, attacked.contains(step.to())])
    }

    /// Each pair is for the origin and the target.
    #[inline(always)]
    fn new<const W: usize>(seat: Army, [from, target]: [u8; 2], are_attacked: [bool; 2]) -> Self {
        // Rows are no longer than the board needs, so that they share cache lines.
        let row_length = W * u64::BITS as usize;
        let row = (seat.index() % SEATS) * CELLS + usize::from(from);
        let threats = 2 * usize::from(are_attacked[0]) + usize::from(are_attacked[1]);
        Self(((row * row_length + usize::from(target) % row_length) * THREATS + threats) as u32)
    }

    /// The remainder changes nothing, and saves a bounds check.
    #[inline]
    fn index(self) -> usize {
        self.0 as usize % BUTTERFLIES
    }
}

pub struct Histories {
    /// Butterfly history: by seat, origin, target and the threats to both.
    butterfly: Box<[i16; BUTTERFLIES]>,
    /// Continuation history: by an earlier step and this one.
    continuation: Box<[i16; PIECE_TOS * PIECE_TOS]>,
    /// Capture history: by the step and the victim's kind.
    capture: Box<[i16; PIECE_TOS * VICTIMS]>,
    /// Correction history: how far searches have come out above the evaluation, by pawn structure.
    pawn_correction: Box<[i16; CORRECTIONS]>,
    /// The same by White's other men.
    white_correction: Box<[i16; CORRECTIONS]>,
    /// The same by Black's other men.
    black_correction: Box<[i16; CORRECTIONS]>,
    /// The same by the last two steps.
    continuation_correction: Box<[i16; CORRECTIONS]>,
}

impl Histories {
    pub fn new() -> Self {
        Self {
            butterfly: zeroed_box(),
            continuation: zeroed_box(),
            capture: zeroed_box(),
            pawn_correction: zeroed_box(),
            white_correction: zeroed_box(),
            black_correction: zeroed_box(),
            continuation_correction: zeroed_box(),
        }
    }

    /// The sum of a quiet step's butterfly and continuation histories.
    #[inline(always)]
    pub fn quiet<const W: usize>(&self, pos: &Position<W>, context: QuietContext<W>, step: Step) -> i32 {
        let seat = pos.turn.seat;
        let piece_to;
        let butterfly;
        // Nearly every step is plain, and this one test serves both indices.
        if step.is_plain() {
            let cells = [step.from(), step.to()];
            piece_to = PieceTo::new::<W>(seat, pos.at(step.from()).kind(), step.to());
            butterfly = Butterfly::new::<W>(seat, cells, cells.map(|cell| context.attacked.contains(cell)));
        } else {
            piece_to = PieceTo::of(pos, step);
            butterfly = Butterfly::of(seat, step, context.attacked);
        }

        i32::from(self.butterfly[butterfly.index()]) + self.continuation(context.continuations, piece_to)
    }

    /// The sum of a step's continuation histories. The earliest step counts half.
    #[inline(always)]
    pub fn continuation(&self, [last, second, fourth]: Continuations, piece_to: PieceTo) -> i32 {
        let after = |earlier: PieceTo| i32::from(self.continuation[continuation_index(earlier, piece_to)]);
        after(last) + after(second) + (after(fourth) >> 1)
    }

    pub fn update_quiet<const W: usize>(
        &mut self,
        pos: &Position<W>,
        context: QuietContext<W>,
        step: Step,
        bonus: i32,
    ) {
        self.update_butterfly(Butterfly::of(pos.turn.seat, step, context.attacked), bonus);
        self.update_continuation(context.continuations, PieceTo::of(pos, step), bonus);
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, butterfly: Butterfly, bonus: i32) {
        apply_bonus(&mut self.butterfly[butterfly.index()], bonus);
    }

    #[inline(always)]
    pub fn update_continuation(&mut self, continuations: Continuations, piece_to: PieceTo, bonus: i32) {
        for earlier in continuations.into_iter().filter(|earlier| earlier.is_step()) {
            apply_bonus(&mut self.continuation[continuation_index(earlier, piece_to)], bonus);
        }
    }

    #[inline(always)]
    pub fn capture<const W: usize>(&self, pos: &Position<W>, step: Step) -> i32 {
        self.capture[capture_index(pos, step)].into()
    }

    pub fn update_capture<const W: usize>(&mut self, pos: &Position<W>, step: Step, bonus: i32) {
        apply_bonus(&mut self.capture[capture_index(pos, step)], bonus);
    }

    /// The sum of the correction histories.
    #[inline(always)]
    pub fn correction<const W: usize>(&self, pos: &Position<W>, last_steps: [PieceTo; 2]) -> i32 {
        let indices = CorrectionIndices::of(pos, last_steps);
        i32::from(self.pawn_correction[indices.pawns])
            + i32::from(self.white_correction[indices.white])
            + i32::from(self.black_correction[indices.black])
            + i32::from(self.continuation_correction[indices.steps])
    }

    /// Learns from a search that came out `error` above the evaluation.
    pub fn update_correction<const W: usize>(
        &mut self,
        pos: &Position<W>,
        last_steps: [PieceTo; 2],
        error: Score,
        depth: i32,
    ) {
        let bonus = (error * depth * params::CORRECTION_BONUS_WEIGHT)
            .clamp(-params::CORRECTION_BONUS_MAX, params::CORRECTION_BONUS_MAX);
        let indices = CorrectionIndices::of(pos, last_steps);
        if last_steps.iter().all(|step| step.is_step()) {
            apply_bonus(&mut self.continuation_correction[indices.steps], bonus);
        }
        apply_bonus(&mut self.pawn_correction[indices.pawns], bonus);
        apply_bonus(&mut self.white_correction[indices.white], bonus);
        apply_bonus(&mut self.black_correction[indices.black], bonus);
    }
}

/// History gravity: moves a value towards its bound, by less as it gets nearer.
#[inline]
fn apply_bonus(value: &mut i16, bonus: i32) {
    debug_assert!(bonus.abs() <= params::HISTORY_MAX);
    *value += (bonus - i32::from(*value) * bonus.abs() / params::HISTORY_MAX) as i16;
}

/// The cell that a step goes to, displaced for each way of turning there.
#[inline]
fn target(step: Step) -> u8 {
    step.to().wrapping_add(step.notches().wrapping_mul(NOTCH_STRIDE))
}

#[inline]
fn continuation_index(earlier: PieceTo, piece_to: PieceTo) -> usize {
    earlier.index() * PIECE_TOS + piece_to.index()
}

#[inline(always)]
fn capture_index<const W: usize>(pos: &Position<W>, step: Step) -> usize {
    let victim = pos.at(step.to()).kind();
    PieceTo::of(pos, step).index() * VICTIMS + usize::from(victim) % VICTIMS
}

/// Where a position lies in each correction history.
struct CorrectionIndices {
    pawns: usize,
    white: usize,
    black: usize,
    steps: usize,
}

impl CorrectionIndices {
    #[inline(always)]
    fn of<const W: usize>(pos: &Position<W>, [last, second]: [PieceTo; 2]) -> Self {
        let seat = pos.turn.seat;
        let pawns = pos.of_class(MoveClass::Pawn);
        Self {
            pawns: correction_index(pawns, seat),
            white: correction_index(pos.army(Army::WHITE) & !pawns, seat),
            black: correction_index(pos.army(Army::BLACK) & !pawns, seat),
            steps: correction_index(Cells([continuation_index(second, last) as u64]), seat),
        }
    }
}

/// A multiplicative hash of a set of cells and the seat to move.
#[inline(always)]
fn correction_index<const W: usize>(cells: Cells<W>, seat: Army) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

    let mut hash = 0_u64;
    for word in cells.0 {
        hash = (hash ^ word ^ (word >> 29)).wrapping_mul(GOLDEN_RATIO).rotate_left(31);
    }
    ((hash >> 17) ^ u64::from(seat.0)) as usize % CORRECTIONS
}

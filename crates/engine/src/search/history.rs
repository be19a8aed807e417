//! What one thread has learnt about steps and about the evaluation's errors.

use super::score::Score;
use bytemuck::zeroed_box;
use hensoku_core::board::{Army, Cells};
use hensoku_core::piece::{Kind, Man};
use hensoku_core::position::{MoveClass, Position, Step};

/// Men and targets are folded into this many pairs, so the tables have one size for every game.
const PIECE_TOS: usize = 1024;
const CORRECTIONS: usize = 1 << 14;
const LIMIT: i32 = 16_384;

/// A man and the cell that it goes to.
#[derive(Clone, Copy, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    #[inline(always)]
    pub fn of<const W: usize>(pos: &Position<W>, step: Step) -> Self {
        let (kind, target) = match () {
            () if step.is_plain() => (pos.at(step.from()).kind(), step.to()),
            () if step.is_move() => (pos.at(step.from()).kind(), target(step)),
            () => (step.kind().unwrap_or(step.via()) + 6, target(step)),
        };
        Self::of_kind::<W>(pos.turn.seat, kind, target)
    }

    #[inline(always)]
    fn of_kind<const W: usize>(seat: Army, kind: Kind, target: u8) -> Self {
        let man = usize::from(kind) * 2 + seat.index();
        Self(((man * [64, 100, 0, 200][W - 1] + usize::from(target) + 1) % PIECE_TOS) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % PIECE_TOS
    }
}

/// The steps before a node: the last, and the one before that.
pub type Context = [PieceTo; 2];

pub struct Histories {
    /// By seat, start and target.
    quiets: Box<[i16; 1 << 17]>,
    /// By an earlier step and this one.
    continuations: Box<[i16; PIECE_TOS * PIECE_TOS]>,
    /// By the step and the victim's kind.
    captures: Box<[i16; PIECE_TOS * 8]>,
    /// How far searches have come out above the evaluation, by pawn structure and by each army's pieces.
    corrections: [Box<[i16; CORRECTIONS]>; 3],
}

/// Moves a value towards the limit, by less as it gets nearer.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
}

impl Histories {
    pub fn new() -> Self {
        Self {
            quiets: zeroed_box(),
            continuations: zeroed_box(),
            captures: zeroed_box(),
            corrections: [zeroed_box(), zeroed_box(), zeroed_box()],
        }
    }

    #[inline(always)]
    pub fn quiet<const W: usize>(&self, pos: &Position<W>, context: Context, step: Step) -> i32 {
        let (piece_to, index) = match step.is_plain() {
            true => (
                PieceTo::of_kind::<W>(pos.turn.seat, pos.at(step.from()).kind(), step.to()),
                cells_index::<W>(pos.turn.seat, step.from(), step.to()),
            ),
            false => (PieceTo::of(pos, step), quiet_index::<W>(pos.turn.seat, step)),
        };
        let [last, earlier] = [context[0].index() * PIECE_TOS, context[1].index() * PIECE_TOS];
        i32::from(self.quiets[index])
            + i32::from(self.continuations[last + piece_to.index()])
            + i32::from(self.continuations[earlier + piece_to.index()])
    }

    pub fn reward_quiet<const W: usize>(&mut self, pos: &Position<W>, context: Context, step: Step, bonus: i32) {
        self.reward_route::<W>(pos.turn.seat, step, bonus);
        self.reward_sequel(context, PieceTo::of(pos, step), bonus);
    }

    #[inline(always)]
    pub fn reward_route<const W: usize>(&mut self, seat: Army, step: Step, bonus: i32) {
        nudge(&mut self.quiets[quiet_index::<W>(seat, step)], bonus);
    }

    #[inline(always)]
    pub fn reward_sequel(&mut self, context: Context, piece_to: PieceTo, bonus: i32) {
        for earlier in context {
            nudge(&mut self.continuations[earlier.index() * PIECE_TOS + piece_to.index()], bonus);
        }
    }

    #[inline(always)]
    pub fn capture<const W: usize>(&self, pos: &Position<W>, step: Step) -> i32 {
        self.captures[capture_index(pos, step)].into()
    }

    pub fn reward_capture<const W: usize>(&mut self, pos: &Position<W>, step: Step, bonus: i32) {
        nudge(&mut self.captures[capture_index(pos, step)], bonus);
    }

    #[inline(always)]
    pub fn correction<const W: usize>(&self, pos: &Position<W>) -> Score {
        let ([pawns, whites, blacks], indices) = (&self.corrections, correction_indices(pos));
        (i32::from(pawns[indices[0]]) + i32::from(whites[indices[1]]) + i32::from(blacks[indices[2]])) / 300
    }

    /// Learns from a search that came out `error` above the evaluation.
    pub fn correct<const W: usize>(&mut self, pos: &Position<W>, error: Score, depth: i32) {
        for (table, index) in self.corrections.iter_mut().zip(correction_indices(pos)) {
            nudge(&mut table[index], (error * depth * 2).clamp(-LIMIT / 4, LIMIT / 4));
        }
    }
}

/// The cell that a step goes to, displaced for each way of turning there.
#[inline(always)]
fn target(step: Step) -> u8 {
    step.to().wrapping_add(step.notches().wrapping_mul(37))
}

#[inline(always)]
fn quiet_index<const W: usize>(seat: Army, step: Step) -> usize {
    let from = if step.is_move() { step.from() } else { u8::MAX - step.kind().unwrap_or_default() };
    cells_index::<W>(seat, from, target(step))
}

#[inline(always)]
fn cells_index<const W: usize>(seat: Army, from: u8, target: u8) -> usize {
    // Rows are no longer than the board needs, so that they share cache lines.
    ((seat.index() % 2) << 8 | usize::from(from)) * (64 * W) + usize::from(target) % (64 * W)
}

#[inline(always)]
fn capture_index<const W: usize>(pos: &Position<W>, step: Step) -> usize {
    let victim: Man = pos.at(step.to());
    PieceTo::of(pos, step).index() * 8 + usize::from(victim.kind() % 8)
}

#[inline(always)]
fn correction_indices<const W: usize>(pos: &Position<W>) -> [usize; 3] {
    let (pawns, seat) = (pos.of_class(MoveClass::Pawn), u64::from(pos.turn.seat.0));
    let index = |cells: Cells<W>| {
        let mix = |key: u64, word: u64| (key ^ word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31);
        (cells.0.into_iter().fold(0, mix) >> 17 ^ seat) as usize % CORRECTIONS
    };
    [index(pawns), index(pos.army(Army::WHITE) & !pawns), index(pos.army(Army::BLACK) & !pawns)]
}

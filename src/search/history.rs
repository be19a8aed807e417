//! What one thread has learnt about steps and about the evaluation's errors.

use super::score::Score;
use crate::board::{Army, Cells};
use crate::piece::Man;
use crate::position::{Position, Step, Way, scramble};

/// Men and targets are folded into this many features, so the tables have one size for every game.
const FEATURES: usize = 1024;
const CORRECTIONS: usize = 1 << 14;
const LIMIT: i32 = 16_384;

/// A man and the cell that it goes to.
#[derive(Clone, Copy, Default)]
pub struct Feature(u16);

impl Feature {
    #[inline(always)]
    pub fn of<const W: usize>(pos: &Position<W>, step: Step) -> Self {
        let kind = if step.is_move() { pos.at(step.from()).kind() } else { step.kind().unwrap_or(step.via()) + 6 };
        let man = usize::from(kind) * 2 + pos.turn.seat.index();
        Self(((man * [64, 100, 0, 200][W - 1] + usize::from(target(step)) + 1) % FEATURES) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % FEATURES
    }
}

/// The steps before a node: the last, and the one before that.
pub type Context = [Feature; 2];

pub struct History {
    /// By seat, start and target.
    quiets: Box<[i16; 1 << 17]>,
    /// By an earlier step and this one.
    continuations: Box<[i16; FEATURES * FEATURES]>,
    /// By the step and the victim's kind.
    captures: Box<[i16; FEATURES * 8]>,
    /// How far searches have come out above the evaluation, by pawn structure and by each army's pieces.
    corrections: [Box<[i16; CORRECTIONS]>; 3],
}

fn zeroed<const N: usize>() -> Box<[i16; N]> {
    vec![0; N].try_into().expect("the length is N")
}

/// Moves a value towards the limit, by less as it gets nearer.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
}

impl History {
    pub fn new() -> Self {
        Self {
            quiets: zeroed(),
            continuations: zeroed(),
            captures: zeroed(),
            corrections: [zeroed(), zeroed(), zeroed()],
        }
    }

    #[inline(always)]
    pub fn quiet<const W: usize>(&self, pos: &Position<W>, context: Context, step: Step) -> i32 {
        let feature = Feature::of(pos, step);
        let continuation =
            |earlier: Feature| i32::from(self.continuations[earlier.index() * FEATURES + feature.index()]);
        i32::from(self.quiets[quiet_index(pos.turn.seat, step)]) + continuation(context[0]) + continuation(context[1])
    }

    pub fn reward_quiet<const W: usize>(&mut self, pos: &Position<W>, context: Context, step: Step, bonus: i32) {
        let feature = Feature::of(pos, step);
        nudge(&mut self.quiets[quiet_index(pos.turn.seat, step)], bonus);
        for earlier in context {
            nudge(&mut self.continuations[earlier.index() * FEATURES + feature.index()], bonus);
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
        let entries = self.corrections.iter().zip(correction_indices(pos));
        entries.map(|(table, index)| i32::from(table[index])).sum::<i32>() / 300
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
fn quiet_index(seat: Army, step: Step) -> usize {
    let from = if step.is_move() { step.from() } else { u8::MAX - step.kind().unwrap_or_default() };
    (seat.index() % 2) << 16 | usize::from(from) << 8 | usize::from(target(step))
}

#[inline(always)]
fn capture_index<const W: usize>(pos: &Position<W>, step: Step) -> usize {
    let victim: Man = pos.at(step.to());
    Feature::of(pos, step).index() * 8 + usize::from(victim.kind() % 8)
}

#[inline(always)]
fn correction_indices<const W: usize>(pos: &Position<W>) -> [usize; 3] {
    let (pawns, seat) = (pos.way(Way::Pawn), u64::from(pos.turn.seat.0));
    let index = |cells: Cells<W>| {
        scramble(cells.0.iter().fold(seat, |key, &word| key.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31) ^ word))
            as usize
            % CORRECTIONS
    };
    [index(pawns), index(pos.army(Army::WHITE) & !pawns), index(pos.army(Army::BLACK) & !pawns)]
}

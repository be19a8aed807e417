//! The little that is kept of each game.

use super::estimate::Tally;
use crate::repeats::moves_digest;
use hensoku_core::board::Army;
use hensoku_core::game::{Game, History, with_history};
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Outcome, Spec, WHOLE};

/// Neighbouring positions are so alike that more of them would add nothing.
const MAX_SAMPLES: usize = 32;

/// What the findings need of a game that has ended.
#[derive(Clone)]
pub struct GameRecord {
    pub(super) outcome: Outcome,
    pub(super) digest: u64,
    pub(super) turns: usize,
    /// The legal steps at each decision.
    pub(super) branching: Tally,
    /// Positions from all through the game.
    pub(super) samples: Vec<Sample>,
}

/// The material in one position.
#[derive(Clone)]
pub(super) struct Sample {
    pub mover: Army,
    /// By side and then kind: how many more men it has than at the start, on the board or in hand.
    pub gains: Vec<Vec<i16>>,
}

impl GameRecord {
    /// The first `given` steps were played before self-play began.
    pub fn new(game: &Game, given: usize, outcome: Outcome) -> Self {
        let mut turns = game.choices();
        turns.retain(|turn| turn.end > given);
        let starts: Vec<usize> = turns.iter().map(|turn| turn.start.max(given)).collect();
        Self {
            outcome,
            digest: moves_digest(game, given),
            turns: turns.len(),
            branching: with_history!(game.history(), history => branching(history, given)),
            samples: with_history!(game.history(), history => samples(history, given, &starts)),
        }
    }

    /// A side's part of the point, from 0 to 1.
    pub fn share(&self, side: Army) -> f64 {
        f64::from(self.outcome.share(side)) / f64::from(WHOLE)
    }

    pub fn is_won_by(&self, side: Army) -> bool {
        self.outcome.share(side) == WHOLE
    }
}

fn branching<const W: usize>(history: &History<W>, given: usize) -> Tally {
    let mut tally = Tally::default();
    for (pos, _) in &history.past[given..] {
        if pos.turn.actor.is_some() {
            tally.sum += history.rules.steps(pos).len();
            tally.count += 1;
        }
    }
    tally
}

/// Evenly spread over the quiet positions among those at `turn_starts`.
fn samples<const W: usize>(history: &History<W>, given: usize, turn_starts: &[usize]) -> Vec<Sample> {
    let spec = &history.rules.spec;
    let at_start = material(spec, history.after(given));
    let positions = turn_starts.iter().map(|&played| history.after(played));
    let all_in_play = |pos: &&Position<W>| spec.board.armies().all(|seat| !pos.seats().is_out(seat));
    let positions = positions.filter(|pos| !pos.turn.is_placing).take_while(all_in_play);
    let all: Vec<Sample> = positions
        .map(|pos| Sample { mover: spec.side_of(pos.turn.to_act()), gains: difference(material(spec, pos), &at_start) })
        .collect();

    // In the middle of an exchange the material says little. But with long turns nearly every turn captures.
    let is_quiet = |[now, next]: &&[Sample; 2]| spec.profile.has_long_turns || now.gains == next.gains;
    let quiet: Vec<&Sample> = all.array_windows().filter(is_quiet).map(|[now, _]| now).collect();

    // An odd stride gives each of two sides the move as often.
    let stride = quiet.len().div_ceil(MAX_SAMPLES) | 1;
    quiet.into_iter().step_by(stride).cloned().collect()
}

/// By side and then kind.
fn material<const W: usize>(spec: &Spec, pos: &Position<W>) -> Vec<Vec<i16>> {
    let mut counts = vec![vec![0; spec.pieces.len()]; spec.sides().into()];
    for army in spec.board.armies() {
        let side = &mut counts[spec.side_of(army).index()];
        for cell in pos.army(army) {
            side[usize::from(pos.at(cell).kind())] += 1;
        }
        for (kind, count) in pos.held(army) {
            side[usize::from(kind)] += i16::from(count);
        }
    }
    counts
}

fn difference(mut counts: Vec<Vec<i16>>, at_start: &[Vec<i16>]) -> Vec<Vec<i16>> {
    for (count, first) in counts.iter_mut().flatten().zip(at_start.iter().flatten()) {
        *count -= first;
    }
    counts
}

//! Adds games of self-play to a file. A seed and the number of games in the file decide all that come after them.

use super::control::{Control, News};
use super::data::{Amount, GameWriter};
use super::in_order::{Stop, run_in_order};
use super::self_play::{Finished, Searcher, play_alone};
use super::starts::Start;
use super::{TrainError, random_for};
use std::ops::ControlFlow;
use std::time::Duration;

/// Plays until the deadline, or until what the file has `is_enough`.
pub fn generate(
    searcher: Searcher,
    seed: u64,
    writer: &mut GameWriter,
    control: Control,
    deadline: Duration,
    is_enough: impl Fn(Amount) -> bool + Sync,
) -> Result<(), TrainError> {
    let first_number = writer.amount().games;
    let play = |number: u64, stop: Stop| {
        let mut random = random_for(seed, first_number + number);
        let start = Start::varied(searcher.game, &mut random);
        Ok(play_alone(searcher, &start, random, stop)?)
    };
    let write = |finished: Finished| {
        writer.add(finished.game, finished.nodes)?;
        (control.tell)(News::Game);
        Ok(if is_enough(writer.amount()) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };

    run_in_order(&|| control.is_past(deadline), play, write)?;
    Ok(writer.flush()?)
}

//! The referee plays one game between seats, for matches, the arena, self-play and gating alike.
//!
//! It runs the clocks, rolls the dice, judges each answer, acts as the umpire and adjudicates. A [`Seat`] only chooses.

mod adjudication;
mod clock;
mod error;
mod judge;
mod local;
mod opening;
mod seat;
#[cfg(test)]
mod tests;

use adjudication::Adjudicator;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::mix64;
use hensoku_core::ruleset::Outcome;
use hensoku_engine::deadline::Instant;
use judge::Judge;
use rand::SeedableRng;
use std::ops::Range;
use std::time::Duration;

pub use adjudication::{Adjudication, Streak};
pub use clock::{Clock, Clocks, TimeControl, TimeLimit};
pub use error::{IllegalMove, Interrupted, ProtocolError, SeatError};
pub use judge::FailedTry;
pub use local::{RandomSeat, SearchSeat};
pub use opening::{BalancedOpenings, shuffled_array};
pub use seat::{Answer, Evaluation, Request, Seat, Seating};

/// How a game has ended.
pub struct Ending {
    pub outcome: Outcome,
    pub termination: Termination,
}

pub enum Termination {
    /// By the rules, or by resignation.
    Normal,
    /// By the scores, or by the move limit.
    Adjudication,
    /// A side has not played on. If it ran out of time, it may still have a share of the point.
    Forfeit { side: Army, error: SeatError },
}

/// A turn that a seat has thought about.
pub struct TurnRecord {
    /// Its place among the game's steps.
    pub steps: Range<usize>,
    pub evaluation: Option<Evaluation>,
    pub time: Duration,
}

pub struct Referee {
    game: Game,
    clocks: Clocks,
    adjudicator: Adjudicator,
    judge: Judge,
    /// The seed of the next roll. Each has a generator of its own, so two games stay in step whatever is played.
    next_roll: u64,
    /// How many steps of the random opening are left, and what chooses them.
    random_steps: u32,
    opening_random: Random,
    turns: Vec<TurnRecord>,
}

impl Referee {
    /// For an untimed game that goes on from `opening`. Games with the same `seed` have the same rolls.
    pub fn new(opening: Game, adjudication: Adjudication, seed: u64) -> Self {
        Self {
            clocks: Clocks::untimed(&opening),
            adjudicator: Adjudicator::new(adjudication, &opening),
            judge: Judge::default(),
            next_roll: seed,
            random_steps: 0,
            opening_random: Random::seed_from_u64(mix64(seed)),
            turns: Vec::new(),
            game: opening,
        }
    }

    pub fn with_clocks(self, clocks: Clocks) -> Self {
        Self { clocks, ..self }
    }

    /// Plays so many steps at random before the seats take over. Rolls and secret set-ups do not count.
    pub fn with_random_steps(self, random_steps: u32) -> Self {
        Self { random_steps, ..self }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    pub fn turns(&self) -> &[TurnRecord] {
        &self.turns
    }

    pub fn failed_tries(&self) -> &[FailedTry] {
        self.judge.failed_tries()
    }

    /// Plays the game to its end, unless `stop` says otherwise before some turn.
    pub fn play(&mut self, mut seating: Seating, stop: &dyn Fn() -> bool) -> Result<Ending, Interrupted> {
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(Ending { outcome, termination: Termination::Normal });
            }
            if let Some(outcome) = self.adjudicator.verdict(&self.game) {
                return Ok(Ending { outcome, termination: Termination::Adjudication });
            }
            if stop() {
                return Err(Interrupted);
            }

            let side = self.game.side_to_act();
            if self.game.turn().actor.is_none() {
                self.roll();
            } else if self.random_steps > 0 && !is_secret_set_up(&self.game) {
                self.random_steps -= 1;
                self.game.play_at_random(&mut self.opening_random);
            } else if let Err(error) = self.play_turn(seating.seat_of(side)) {
                return self.end_by_error(side, error);
            }
        }
    }

    /// How the game ends when the seat of a side does not play on.
    pub fn end_by_error(&self, side: Army, error: SeatError) -> Result<Ending, Interrupted> {
        match error {
            SeatError::Interrupted => Err(Interrupted),
            SeatError::Resigned => {
                Ok(Ending { outcome: self.game.loss_of(side, "resignation"), termination: Termination::Normal })
            }
            SeatError::OutOfTime => Ok(Ending {
                outcome: self.game.loss_on_time(side, "time forfeit"),
                termination: Termination::Forfeit { side, error },
            }),
            error => Ok(Ending {
                outcome: self.game.loss_of(side, "forfeit"),
                termination: Termination::Forfeit { side, error },
            }),
        }
    }

    fn roll(&mut self) {
        self.game.roll(&mut Random::seed_from_u64(self.next_roll));
        self.next_roll = self.next_roll.wrapping_add(1);
    }

    /// Asks a seat until its turn is over. That takes several answers after failed tries, or if it answers by step.
    fn play_turn(&mut self, seat: &mut dyn Seat) -> Result<(), SeatError> {
        let mover = self.game.seat_to_act();
        let side = self.game.side_to_act();
        let first_step = self.game.played();
        let mut time = Duration::ZERO;
        self.clocks.begin_turn(mover, self.game.move_number());

        let evaluation = loop {
            let asked_at = Instant::now();
            let answer = seat.answer(&Request {
                game: &self.game,
                clocks: &self.clocks,
                failed_tries: self.judge.failed_tries(),
                deadline: asked_at + self.clocks.allowance(mover),
            })?;
            let elapsed = asked_at.elapsed();
            self.clocks.spend(mover, elapsed);
            time += elapsed;

            match answer {
                Answer::Step(step) => {
                    self.game.play(&[step]);
                    return Ok(());
                }
                Answer::Turn { steps, evaluation } => {
                    self.game.play(&steps);
                    break Some(evaluation);
                }
                Answer::Text { text, evaluation } => {
                    if self.judge.play(&mut self.game, &text, seat.answers_by_step())? {
                        break evaluation;
                    }
                }
            }
        };

        self.clocks.add_increment(mover);
        self.adjudicator.record(side, evaluation.map(Evaluation::centipawns));
        self.turns.push(TurnRecord { steps: first_step..self.game.played(), evaluation, time });
        Ok(())
    }
}

/// Whether men are being placed that the other side may not see.
fn is_secret_set_up(game: &Game) -> bool {
    game.turn().is_placing && game.has_secrets()
}

//! Games of imperfect information. The open search never runs on a position that the mover may not see.
//!
//! Kriegspiel is played by determinization: `belief` samples positions that fit what the umpire has said, with the
//! enemy moving as `enemy_model` expects. `lookahead` scores each try in them, and `lone_king` takes over against a bare
//! king. `committee` shares the work among threads. `setup` chooses a secret starting array. `effort` turns
//! the limits of either into nodes.

mod belief;
mod committee;
mod effort;
mod enemy_model;
mod gains;
mod kriegspiel;
mod lone_king;
mod lookahead;
mod setup;
#[cfg(test)]
mod tests;
mod whereabouts;

use crate::deadline::Deadline;
use crate::eval::Evaluator;
use crate::search::{Assessment, Engine, Line, Report};
use committee::Hearing;
use hensoku_core::game::History;
use hensoku_core::position::Step;
use hensoku_core::ruleset::Secrets;
use hensoku_core::umpire::{Sight, Testimony, Umpire};
use std::time::Duration;

pub use effort::Effort;
pub use whereabouts::{Whereabouts, enemy_whereabouts};

/// What a seat has decided to do.
struct Choice {
    steps: Vec<Step>,
    centipawns: i32,
    nodes: u64,
    /// The umpire's words for each illegal try that came first.
    refusals: Vec<String>,
}

impl Choice {
    fn into_report(self, has_network: bool, time: Duration) -> Report {
        let assessment = Assessment::of(self.centipawns, false);
        Report {
            depth: 1,
            seldepth: 1,
            nodes: self.nodes,
            time,
            hashfull: 0,
            assessment,
            has_network,
            is_exact: false,
            lines: vec![Line { assessment, is_lower_bound: false, steps: self.steps, likelihood: None }],
            notes: self.refusals,
        }
    }
}

/// The turn of a seat from which something is hidden, or `None` if it sees everything or has no step.
pub fn think<const W: usize>(
    evaluator: &Evaluator<W>,
    history: &History<W>,
    engine: &mut Engine,
    effort: Effort,
    deadline: &Deadline,
) -> Option<Report> {
    let rules = &*evaluator.rules;
    let now = &history.now;
    if !rules.has_step(now) {
        return None;
    }

    let choice = match rules.spec.secrets {
        Secrets::Array if now.turn.is_placing => {
            let sight = Sight::of(rules, now, now.turn.seat);
            setup::choose(evaluator, &sight, engine, effort, deadline)
        }
        Secrets::Men { .. } => try_until_legal(evaluator, history, engine, effort, deadline),
        _ => return None,
    };
    Some(choice.into_report(evaluator.has_network(), deadline.elapsed()))
}

/// The next try of a seat that has been told no more than this.
pub fn think_blind<const W: usize>(
    evaluator: &Evaluator<W>,
    testimony: &Testimony<W>,
    engine: &mut Engine,
    effort: Effort,
    deadline: &Deadline,
) -> Report {
    let meter = &mut deadline.meter(&evaluator.rules);
    let choice = Hearing { evaluator, testimony, deadline }.next_try(engine, effort, meter);
    choice.into_report(evaluator.has_network(), deadline.elapsed())
}

/// What an umpire would have told the seat to move, in a game that holds the true positions.
fn testimony_of<const W: usize>(history: &History<W>) -> Testimony<W> {
    let seat = history.now.turn.seat;
    let mut umpire = Umpire::new(&history.rules, *history.after(0));
    let briefing = umpire.brief(seat);
    let news = history.past.iter().map(|&(_, step)| umpire.play(step, seat)).collect();
    Testimony { briefing, news, refused: Vec::new() }
}

/// Replays the game through an umpire to the player, who then tries steps.
fn try_until_legal<const W: usize>(
    evaluator: &Evaluator<W>,
    history: &History<W>,
    engine: &mut Engine,
    effort: Effort,
    deadline: &Deadline,
) -> Choice {
    let meter = &mut deadline.meter(&evaluator.rules);
    let umpire = Umpire::new(&evaluator.rules, history.now);
    let mut testimony = testimony_of(history);

    let mut nodes = 0;
    let mut refusals = Vec::new();
    loop {
        let choice = Hearing { evaluator, testimony: &testimony, deadline }.next_try(engine, effort, meter);
        nodes += choice.nodes;
        let Some(&attempt) = choice.steps.first() else { return Choice { nodes, refusals, ..choice } };
        match umpire.judge(attempt) {
            Ok(step) => return Choice { steps: vec![step], centipawns: choice.centipawns, nodes, refusals },
            Err(illegal) => {
                refusals.push(illegal.to_string());
                testimony.refused.push(attempt);
            }
        }
    }
}

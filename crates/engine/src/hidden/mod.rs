//! Games with secrets. The open search never runs on a position that the mover may not see.

mod array;
mod belief;
mod hunt;
mod player;
#[cfg(test)]
mod tests;

use crate::eval::Evaluator;
use crate::search::{Assessment, Engine, Limits, Line, Report};
use hensoku_core::position::Step;
use hensoku_core::ruleset::Secrets;
use hensoku_core::umpire::{Past, Sight, Testimony, Umpire};
use player::Player;
use std::time::Instant;

/// Time is turned into work at a fixed rate, so that a choice depends on the seed and not on the machine's load.
const NODES_A_SECOND: f64 = 600_000.0;
const BUDGETS: std::ops::RangeInclusive<u64> = 100..=150_000;
const NODES_FOR_EACH_WORLD: u64 = 20;

/// Steps, their score in centipawns, and the nodes that it took to choose them.
type Choice = (Vec<Step>, i32, u64);

/// The turn of a seat from which something is hidden, or `None` if it sees everything or has no step.
pub fn think<const W: usize>(
    evaluator: &Evaluator<W>,
    (past, now): Past<W>,
    engine: &mut Engine,
    limits: &Limits,
) -> Option<Report> {
    let (rules, start, mut notes) = (&*evaluator.rules, Instant::now(), Vec::new());
    let choice = match rules.spec.secrets {
        _ if !rules.has_step(now) => return None,
        Secrets::Array if now.turn.is_placing => {
            array::choose(evaluator, &Sight::of(rules, now, now.turn.seat), &mut engine.random)
        }
        Secrets::Men { .. } => try_until_legal(evaluator, (past, now), engine, limits, &mut notes),
        _ => return None,
    };
    Some(report(choice, start, notes))
}

/// Replays the game through an umpire to the player, who then tries steps.
fn try_until_legal<const W: usize>(
    evaluator: &Evaluator<W>,
    (past, now): Past<W>,
    engine: &mut Engine,
    limits: &Limits,
    refusals: &mut Vec<String>,
) -> Choice {
    let (rules, seat) = (&*evaluator.rules, now.turn.seat);
    let mut umpire = Umpire::new(rules, past.first().map_or(*now, |(start, _)| *start));
    let briefing = umpire.brief(seat);
    let news = past.iter().map(|&(_, step)| umpire.play(step, seat)).collect();
    let (mut testimony, mut all_nodes) = (Testimony { briefing, news, refused: Vec::new() }, 0);
    loop {
        let (attempts, outlook, nodes) = attempt(evaluator, &testimony, engine, limits);
        all_nodes += nodes;
        match attempts.first().map(|&attempt| umpire.judge(attempt)).transpose() {
            Ok(step) => return (Vec::from_iter(step), outlook, all_nodes),
            Err(words) => refusals.push(words),
        }
        testimony.refused.extend(attempts);
    }
}

/// The next try of a seat that has been told no more than this.
pub fn think_blind<const W: usize>(
    evaluator: &Evaluator<W>,
    testimony: &Testimony<W>,
    engine: &mut Engine,
    limits: &Limits,
) -> Report {
    let start = Instant::now();
    report(attempt(evaluator, testimony, engine, limits), start, Vec::new())
}

/// The player is kept for its next try.
fn attempt<const W: usize>(
    evaluator: &Evaluator<W>,
    testimony: &Testimony<W>,
    engine: &mut Engine,
    limits: &Limits,
) -> Choice {
    let (Testimony { briefing, news, refused }, budget) = (testimony, budget(limits, engine));
    let (keepsake, random) = (&mut engine.blind_players[briefing.seat.index()], &mut engine.random);
    let worlds = |news_to_hear: usize| (budget / NODES_FOR_EACH_WORLD) as usize * 4 / news_to_hear.max(4) + 8;
    let kept = keepsake.take().and_then(|kept| kept.downcast::<Player<W>>().ok());
    let mut player = kept
        .filter(|player| player.is_behind(testimony))
        .unwrap_or_else(|| Box::new(Player::new(&evaluator.rules, *briefing, worlds(news.len()), random)));
    let unheard = &news[player.heard.len()..];
    for (index, &item) in unheard.iter().enumerate() {
        player.hear(evaluator, item, worlds(if index + 2 < unheard.len() { unheard.len() } else { 0 }), random);
    }
    refused[player.refused.len()..].iter().for_each(|&attempt| player.hear_refusal(evaluator, attempt, random));
    let (nodes_before, attempt) = (player.nodes, player.attempt(evaluator, budget, random));
    let choice = (Vec::from_iter(attempt), player.outlook(evaluator), player.nodes - nodes_before);
    *keepsake = Some(player);
    choice
}

fn report((steps, centipawns, nodes): Choice, start: Instant, notes: Vec<String>) -> Report {
    let assessment = Assessment::of(centipawns, false);
    let lines = vec![Line { assessment, steps, likelihood: None }];
    Report { depth: 1, seldepth: 1, nodes, time: start.elapsed(), hashfull: 0, assessment, lines, notes }
}

fn budget(limits: &Limits, engine: &Engine) -> u64 {
    let by_time = limits.usual_time(engine.overhead).map(|time| (time.as_secs_f64() * NODES_A_SECOND) as u64);
    let by_depth = limits.depth.map(|depth| 2000 * u64::from(depth));
    [limits.nodes, limits.soft_nodes, by_time, by_depth, engine.max_nodes()]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(u64::MAX)
        .clamp(*BUDGETS.start(), *BUDGETS.end())
}

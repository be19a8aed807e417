//! Games with secrets. The open search never runs on a position that the mover may not see.

mod array;
mod belief;
mod hunt;
mod player;
#[cfg(test)]
mod tests;
mod umpire;

use crate::eval::Evaluator;
use crate::game::{Game, Secrets};
use crate::position::{Position, Step};
use crate::search::{Assessment, Engine, Limits, Line, Report};
use player::Player;
use std::time::{Duration, Instant};
use umpire::{Announcement, News, Sight, Umpire};

/// Time is turned into work at a fixed rate, so that a choice depends on the seed and not on the machine's load.
const NODES_A_SECOND: f64 = 600_000.0;
const BUDGETS: std::ops::RangeInclusive<u64> = 100..=150_000;
const NODES_FOR_EACH_WORLD: u64 = 20;

/// A game so far: each earlier position with its step, and the present one.
pub type Past<'a, const W: usize> = (&'a [(Position<W>, Step)], &'a Position<W>);

/// The turn of a seat from which something is hidden, or `None` if it sees everything or has no step.
pub fn think<const W: usize>(
    evaluator: &Evaluator<W>,
    (past, now): Past<W>,
    engine: &mut Engine,
    limits: &Limits,
) -> Option<Report> {
    let (game, start, mut notes) = (&*evaluator.game, Instant::now(), Vec::new());
    let (steps, centipawns, nodes) = match game.spec.secrets {
        _ if !game.has_step(now) => return None,
        Secrets::Array if now.turn.is_placing => {
            array::choose(evaluator, &Sight::of(game, now, now.turn.seat), &mut engine.random)
        }
        Secrets::Men { .. } => try_until_legal(evaluator, (past, now), engine, limits, &mut notes),
        _ => return None,
    };
    let assessment = Assessment::of(centipawns, false);
    let lines = vec![Line { assessment, steps, likelihood: None }];
    Some(Report { depth: 1, deepest: 1, nodes, time: start.elapsed(), fullness: 0, assessment, lines, notes })
}

/// What the umpire has last told both players, in a game that has one.
pub fn announcement<const W: usize>(game: &Game<W>, (past, now): Past<W>) -> Option<String> {
    let announcement = past
        .last()
        .map_or_else(|| Announcement::of(game, now), |(before, step)| Announcement::after(game, before, *step, now));
    matches!(game.spec.secrets, Secrets::Men { .. }).then(|| announcement.in_words(game))
}

/// Replays the game through an umpire to the player, who then tries steps. The player is kept for its next turn.
fn try_until_legal<const W: usize>(
    evaluator: &Evaluator<W>,
    (past, now): Past<W>,
    engine: &mut Engine,
    limits: &Limits,
    refusals: &mut Vec<String>,
) -> (Vec<Step>, i32, u64) {
    let (game, seat, budget) = (&*evaluator.game, now.turn.seat, budget(limits, engine.overhead));
    let mut umpire = Umpire::new(game, past.first().map_or(*now, |(start, _)| *start));
    let (briefing, random) = (umpire.brief(seat), &mut engine.random);
    let news: Vec<News<W>> = past.iter().map(|&(_, step)| umpire.play(step, seat)).collect();
    let kept = engine.keepsakes[seat.index()].take().and_then(|kept| kept.downcast::<Player<W>>().ok());
    let unheard = kept.as_ref().and_then(|player| player.unheard(&briefing, &news));
    let worlds = |news_to_hear: usize| (budget / NODES_FOR_EACH_WORLD) as usize * 4 / news_to_hear.max(4) + 8;
    let (mut player, unheard) =
        kept.zip(unheard).unwrap_or_else(|| (Box::new(Player::new(game, briefing, worlds(news.len()), random)), &news));
    for (index, &item) in unheard.iter().enumerate() {
        player.hear(evaluator, item, worlds(if index + 2 < unheard.len() { unheard.len() } else { 0 }), random);
    }
    let nodes_before = player.nodes;
    let step = std::iter::from_fn(|| {
        let attempt = player.attempt(evaluator, budget, random)?;
        Some(umpire.judge(attempt).map_err(|words| {
            refusals.push(words);
            player.hear_refusal(evaluator, attempt, random);
        }))
    });
    let steps = step.flatten().take(1).collect();
    let found = (steps, player.outlook(evaluator), player.nodes - nodes_before);
    engine.keepsakes[seat.index()] = Some(player);
    found
}

fn budget(limits: &Limits, overhead: Duration) -> u64 {
    let by_time = limits.usual_time(overhead).map(|time| (time.as_secs_f64() * NODES_A_SECOND) as u64);
    let by_depth = limits.depth.map(|depth| 2000 * u64::from(depth));
    [limits.nodes, by_time, by_depth]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(u64::MAX)
        .clamp(*BUDGETS.start(), *BUDGETS.end())
}

//! One game between evaluations, in this process. It depends on its seed alone, since searches are limited by nodes.

use super::data::{PlayedGame, Ply, StepNumber};
use super::in_order::Stop;
use super::starts::Start;
use crate::referee::{Adjudication, Referee, SearchSeat, Seating, Streak};
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::WHOLE;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::Weights;
use hensoku_engine::search::{Limits, OutOfMemory};
use rand::RngExt;

const HASH_MEGABYTES: usize = 1;
/// A search that would need so many times its nodes to finish an iteration is cut short.
const HARD_LIMIT: u64 = 12;

const MAX_MOVES: u16 = 200;
const ADJUDICATION: Adjudication = Adjudication {
    win: Some(Streak { from_move: 0, turns: 2, centipawns: 1000 }),
    draw: Some(Streak { from_move: 35, turns: 6, centipawns: 15 }),
    max_moves: MAX_MOVES,
};
/// One game in so many is never adjudicated by its scores, so that endings are learnt too.
const PLAYED_OUT: u32 = 4;

/// At equal cost, a young network learns about as much from 30 nodes a turn as from 500.
const FIRST_NODES: u64 = 200;
const MAX_NODES: u64 = 5000;
/// Labels have to stay better than the network, so from so many positions on the nodes grow with their root.
const POSITIONS_AT_FIRST_NODES: u64 = 2_000_000;

/// What a network spends on each turn of self-play, unless a number is asked for.
pub fn nodes_for(weights: &Weights) -> u64 {
    let experience = weights.header.provenance.positions.saturating_mul(FIRST_NODES.pow(2));
    (experience / POSITIONS_AT_FIRST_NODES).isqrt().clamp(FIRST_NODES, MAX_NODES)
}

/// An evaluation, with what it may spend on a turn.
#[derive(Clone, Copy)]
pub struct Searcher<'a> {
    /// At its start.
    pub game: &'a Game,
    pub evaluator: &'a AnyEvaluator,
    pub nodes: u64,
    /// It stops at that number, and does not finish its iteration.
    pub is_strict: bool,
}

impl Searcher<'_> {
    fn seat(&self, random: &mut Random) -> Result<SearchSeat, OutOfMemory> {
        let hard_limit = if self.is_strict { self.nodes } else { self.nodes.saturating_mul(HARD_LIMIT) };
        let limits = Limits { soft_nodes: Some(self.nodes), nodes: Some(hard_limit), ..Limits::default() };
        Ok(SearchSeat::new(self.evaluator, HASH_MEGABYTES, limits, random)?.with_shortcuts())
    }
}

pub struct Finished {
    pub game: PlayedGame,
    /// Of all its searches.
    pub nodes: u64,
}

/// One searcher plays every side with one transposition table, so each search gains from the last.
///
/// Returns `None` if it is stopped first.
pub(super) fn play_alone(
    searcher: Searcher,
    start: &Start,
    mut random: Random,
    stop: Stop,
) -> Result<Option<Finished>, OutOfMemory> {
    let mut seat = searcher.seat(&mut random)?;
    let played = play(searcher.game, start, Seating::Alone(&mut seat), &mut random, stop);
    Ok(played.map(|game| Finished { game, nodes: seat.nodes() }))
}

/// The challenger plays one side, and the holder all the others. Their games must be clones of one.
///
/// Returns `None` if it is stopped first.
pub(super) fn play_challenge(
    challenger: Searcher,
    side: Army,
    holder: Searcher,
    start: &Start,
    mut random: Random,
    stop: Stop,
) -> Result<Option<Finished>, OutOfMemory> {
    let mut challenger_seat = challenger.seat(&mut random)?;
    let mut holder_seat = holder.seat(&mut random)?;
    let seating = Seating::Challenge { challenger: &mut challenger_seat, side, holder: &mut holder_seat };
    let played = play(holder.game, start, seating, &mut random, stop);
    Ok(played.map(|game| Finished { game, nodes: challenger_seat.nodes() + holder_seat.nodes() }))
}

fn play(game: &Game, start: &Start, seating: Seating, random: &mut Random, stop: Stop) -> Option<PlayedGame> {
    let spec = game.variant.spec();
    // Among dice, secrets or a third side, no lead is safe.
    let is_lead_safe = spec.sides() == 2 && !spec.varies_by_itself();
    let is_adjudicated = is_lead_safe && !random.random_ratio(1, PLAYED_OUT);
    let adjudication = if is_adjudicated { ADJUDICATION } else { Adjudication::move_limit(MAX_MOVES) };

    let mut referee =
        Referee::new(start.position(game), adjudication, random.random()).with_random_steps(start.random_steps);
    let outcome = referee.play(seating, stop).ok()?.outcome;

    let shares: Vec<u8> = (0..spec.sides()).map(|side| outcome.share(Army(side))).collect();
    debug_assert!(shares.iter().sum::<u8>() <= WHOLE);
    Some(PlayedGame { start: start.fen.clone(), plies: plies(&referee), shares })
}

/// Every step of the game, with a score on the first of each turn that was searched.
fn plies(referee: &Referee) -> Vec<Ply> {
    let game = referee.game();
    let mut replay = game.truncated(0);
    replay.reserve(game.played());
    let mut plies = Vec::with_capacity(game.played());
    for step in game.steps_in(0..game.played()) {
        plies.push(Ply { step: StepNumber::of(step, &replay.steps()), score: None });
        replay.play(&[step]);
    }

    for turn in referee.turns() {
        plies[turn.steps.start].score = turn.evaluation.map(|evaluation| evaluation.score);
    }
    plies
}

//! One game between evaluations, in this process. It depends on its seed alone, since searches are limited by nodes.

use super::data::{PlayedGame, Ply, StepNumber};
use super::in_order::Stop;
use super::starts::Start;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::{Outcome, WHOLE};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::Weights;
use hensoku_engine::search::{Engine, Limits, OutOfMemory};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const HASH_MEGABYTES: usize = 1;
/// A search that would need so many times its nodes to finish an iteration is cut short.
const HARD_LIMIT: u64 = 12;
/// A game that is still going at this move is scored as a draw.
const LAST_MOVE: u16 = 200;
/// One game in so many is never adjudicated, so that endings are learnt too.
const PLAYED_OUT: u32 = 4;
/// A game is won once the same side has led by so many centipawns for so many turns.
const DECISIVE_LEAD: i32 = 1000;
const DECISIVE_TURNS: i32 = 4;
/// From this move on, it is drawn once no side has led by more than so many centipawns for so many turns.
const FIRST_DRAWN_MOVE: u16 = 35;
const LEVEL_LEAD: i32 = 15;
const LEVEL_TURNS: i32 = 12;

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
}

pub enum Seating<'a> {
    /// It plays every side with one transposition table, so each search gains from the last.
    Alone(Searcher<'a>),
    /// The challenger has one side, and the holder all the others.
    Match { challenger: Searcher<'a>, side: Army, holder: Searcher<'a> },
}

pub struct Finished {
    pub game: PlayedGame,
    pub nodes: u64,
}

/// A searcher at work.
struct Seat {
    game: Game,
    engine: Engine,
    limits: Limits,
}

impl Seat {
    fn new(searcher: Searcher, start: &Start, random: &mut Random) -> Result<Self, OutOfMemory> {
        let mut game = searcher.game.clone();
        if let Some(fen) = &start.fen {
            game.set_fen(fen).expect("a start has been read once already");
        }
        let mut engine = Engine::new(searcher.evaluator.clone(), HASH_MEGABYTES)?;
        engine.random = Random::from_rng(random);
        let hard_limit = searcher.nodes.saturating_mul(HARD_LIMIT);
        let limits = Limits { soft_nodes: Some(searcher.nodes), nodes: Some(hard_limit), ..Limits::default() };
        Ok(Self { game, engine, limits })
    }
}

/// Ends games whose result is no longer in doubt.
#[derive(Default)]
struct Adjudicator {
    /// How many turns in a row have seen the first side far ahead or, if negative, far behind.
    decisive_turns: i32,
    level_turns: i32,
}

impl Adjudicator {
    fn note(&mut self, side: Army, score: i32) {
        let lead = if side == Army::WHITE { score } else { -score };
        let leader = (lead / DECISIVE_LEAD).signum();
        if leader != self.decisive_turns.signum() {
            self.decisive_turns = 0;
        }
        self.decisive_turns += leader;
        self.level_turns = if lead.abs() <= LEVEL_LEAD { self.level_turns + 1 } else { 0 };
    }

    fn verdict(&self, move_number: u16) -> Option<Outcome> {
        if self.decisive_turns.abs() >= DECISIVE_TURNS {
            let winner = if self.decisive_turns > 0 { Army::WHITE } else { Army::BLACK };
            return Some(Outcome::win(winner, "adjudication"));
        }
        (move_number >= FIRST_DRAWN_MOVE && self.level_turns >= LEVEL_TURNS).then(|| Outcome::draw("adjudication"))
    }
}

/// Returns `None` if it is stopped first.
pub fn play_game(
    seating: &Seating,
    start: &Start,
    mut random: Random,
    stop: Stop,
) -> Result<Option<Finished>, OutOfMemory> {
    let (searchers, first_side) = match *seating {
        Seating::Alone(searcher) => (vec![searcher], None),
        Seating::Match { challenger, side, holder } => (vec![challenger, holder], Some(side)),
    };
    let spec = searchers[0].game.variant.spec();
    let mut seats = Vec::new();
    for &searcher in &searchers {
        seats.push(Seat::new(searcher, start, &mut random)?);
    }
    // Among dice, secrets or a third side, no lead is safe.
    let is_adjudicated = spec.sides() == 2 && !spec.varies_by_itself() && !random.random_ratio(1, PLAYED_OUT);
    let mut adjudicator = Adjudicator::default();
    let mut random_steps = start.random_steps;
    let mut plies = Vec::new();
    let mut nodes = 0;

    let outcome = loop {
        let side = seats[0].game.side_to_act();
        let Seat { game, engine, limits } = &mut seats[usize::from(first_side.is_some_and(|first| first != side))];
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        if is_adjudicated && let Some(outcome) = adjudicator.verdict(game.move_number()) {
            break outcome;
        }
        if game.move_number() > LAST_MOVE {
            break game.draw("move limit");
        }
        if stop() {
            return Ok(None);
        }

        let mut score = None;
        let steps = match step_without_search(game, &mut random_steps, &mut random) {
            Some(step) => vec![step],
            None => {
                let report = engine.think_alone(game, limits);
                nodes += report.nodes;
                adjudicator.note(side, report.assessment.centipawns);
                score = Some(report.assessment.centipawns.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
                game.turns(&report.lines[0].steps)[0].to_vec()
            }
        };
        for step in steps {
            plies.push(Ply { step: StepNumber::of(step, &seats[0].game.steps()), score: score.take() });
            seats.iter_mut().for_each(|seat| seat.game.play(&[step]));
        }
    };
    let shares: Vec<u8> = (0..spec.sides()).map(|side| outcome.share(Army(side))).collect();
    debug_assert!(shares.iter().sum::<u8>() <= WHOLE);
    Ok(Some(Finished { game: PlayedGame { start: start.fen.clone(), plies, shares }, nodes }))
}

/// A roll, a step of the random opening, or the only legal step.
fn step_without_search(game: &Game, random_steps: &mut u32, random: &mut Random) -> Option<Step> {
    if let Some(roll) = game.random_roll(random) {
        return Some(roll);
    }
    let legal = game.steps();
    // A secret array is chosen by playing games, which would take longer than this one.
    if game.turn().is_placing && game.has_secrets() {
        return legal.choose(random).copied();
    }
    if *random_steps > 0 {
        *random_steps -= 1;
        return legal.choose(random).copied();
    }
    if let [only] = legal[..] { Some(only) } else { None }
}

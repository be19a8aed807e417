//! Games between two evaluations. They show which is stronger, and they are what the next network learns from.

use super::archive::PlayedGame;
use crate::board::Army;
use crate::game::WHOLE;
use crate::position::Step;
use crate::record::Record;
use crate::search::{Clock, Engine, Limits, OutOfMemory, Random};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::time::Duration;

const HASH_MEGABYTES: usize = 1;
/// The search takes about this part of its clock for a turn.
const TURNS_ON_CLOCK: u32 = 28;
/// How many random steps a game begins with.
const OPENING_STEPS: std::ops::RangeInclusive<u32> = 2..=9;
/// A game that is still going at this move is scored as a draw.
const LAST_MOVE: u16 = 200;
/// A game is won once the same side has led by so many centipawns for so many turns.
const DECISIVE_LEAD: i32 = 1000;
const DECISIVE_TURNS: i32 = 4;
/// One round in so many is played to the end, so that endings are learnt too.
const PLAYED_OUT: u32 = 3;

pub struct Pairing<'a> {
    /// The start of the game, with each player's evaluation. With three seats, the second has two of them.
    pub players: [&'a Record; 2],
    pub turn_time: Duration,
    pub is_over: &'a (dyn Fn() -> bool + Sync),
}

impl Pairing<'_> {
    /// One opening, played with the first player on each side in turn. It lacks games if time ran out.
    pub fn play_round(&self, seed: u64) -> Result<Vec<PlayedGame>, OutOfMemory> {
        let sides = self.players[0].variant.spec().sides();
        (0..sides).map_while(|side| self.play_game(Army(side), Random::seed_from_u64(seed)).transpose()).collect()
    }

    fn play_game(&self, first_side: Army, mut random: Random) -> Result<Option<PlayedGame>, OutOfMemory> {
        let (spec, mut records) = (self.players[0].variant.spec(), self.players.map(Record::clone));
        let mut engines = (0..spec.sides()).map(|_| Engine::new(HASH_MEGABYTES)).collect::<Result<Vec<_>, _>>()?;
        for engine in &mut engines {
            (engine.random, engine.overhead) = (Random::from_rng(&mut random), Duration::ZERO);
        }
        // On a clock a search ends between two depths, so none of its work is lost to its score.
        let clock = Clock { left: self.turn_time.saturating_mul(TURNS_ON_CLOCK), ..Clock::default() };
        let limits = Limits { clock: Some(clock), ..Limits::default() };
        let can_be_judged = spec.sides() == 2 && !spec.varies_by_itself();
        let is_judged = can_be_judged && !random.random_ratio(1, PLAYED_OUT);
        let (mut opening, mut turns, mut scores) = (random.random_range(OPENING_STEPS), Vec::new(), Vec::new());
        // How many turns in a row have seen the first side far ahead or, if negative, far behind.
        let mut streak = 0_i32;
        let shares = loop {
            let (side, turn) = (records[0].side_to_act(), records[0].turn());
            let record = &records[usize::from(side != first_side)];
            match record.outcome() {
                Some(outcome) => {
                    break (0..spec.sides())
                        .map(|side| f32::from(outcome.share(Army(side))) / f32::from(WHOLE))
                        .collect();
                }
                None if is_judged && streak.abs() >= DECISIVE_TURNS => {
                    break vec![f32::from(streak > 0), f32::from(streak < 0)];
                }
                None if record.move_number() > LAST_MOVE => {
                    break vec![1.0 / f32::from(spec.sides()); spec.sides().into()];
                }
                None if (self.is_over)() => return Ok(None),
                None => {}
            }
            // A secret array is chosen by playing games, which would take longer than this one.
            let (legal, is_secret) = (record.steps(), turn.is_placing && record.has_secrets());
            let (steps, score): (Vec<Step>, _) = match record.random_roll(&mut random) {
                Some(roll) => (vec![roll], None),
                None if opening > 0 || is_secret || legal.len() == 1 => {
                    opening = opening.saturating_sub((!is_secret).into());
                    (Vec::from_iter(legal.choose(&mut random).copied()), None)
                }
                None => {
                    let report = record.think_alone(&mut engines[side.index()], &limits);
                    (record.turns(&report.lines[0].steps)[0].to_vec(), Some(report.assessment.centipawns))
                }
            };
            if let Some(lead) = score.map(|score| if side == Army::WHITE { score } else { -score }) {
                let leader = (lead / DECISIVE_LEAD).signum();
                streak = leader + if leader == streak.signum() { streak } else { 0 };
            }
            turns.push(record.turn_text(&steps));
            scores.push(score);
            records.iter_mut().for_each(|record| record.play(&steps));
        };
        Ok(Some(PlayedGame { turns: turns.join(" "), scores, shares }))
    }
}

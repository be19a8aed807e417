//! From games to samples: positions, each with the share of the point that its viewer could expect.

use super::archive::PlayedGame;
use crate::game::Blueprint;
use crate::net::Inputs;
use crate::record::{Record, Sighting};
use std::collections::VecDeque;

/// The lead that multiplies the odds of winning by e.
pub const CENTIPAWNS_PER_LOGIT: f32 = 200.0;
/// The oldest games are forgotten when the samples take more than this many bytes.
const ROOM: usize = 1 << 30;

/// How far the course of a game is believed.
#[derive(Clone, Copy)]
pub struct Trust {
    /// A turn's target is its own score, mixed with this much of the next turn's target. The last has the result.
    hindsight: f32,
    /// Scales the pull of each weight back to where it began.
    pub doubt: f32,
}

impl Trust {
    /// Where a roll or one long turn can overturn any lead, most of what comes later is noise.
    pub fn of(spec: &Blueprint) -> Self {
        match spec.has_chance || spec.profile.has_long_turns {
            true => Self { hindsight: 0.3, doubt: 4.0 },
            false => Self { hindsight: 0.75, doubt: 1.0 },
        }
    }
}

pub struct Sample {
    pub sighting: Sighting,
    pub target: f32,
}

/// The share of the point that a lead is worth among so many sides.
#[inline(always)]
pub fn expectation(centipawns: f32, sides: u8) -> f32 {
    1.0 / (1.0 + f32::from(sides - 1) * (-centipawns / CENTIPAWNS_PER_LOGIT).exp())
}

/// Replays a game, and works back from its result.
pub fn samples_of(game: &PlayedGame, start: &Record, inputs: &Inputs) -> Result<Vec<Sample>, String> {
    let (spec, mut record, mut searches) = (start.variant.spec(), start.clone(), Vec::new());
    if game.shares.len() != usize::from(spec.sides()) || game.shares.iter().any(|share| !(0.0..=1.0).contains(share)) {
        return Err("its result does not fit the game".into());
    }
    for (turn, score) in game.turns.split(' ').zip(&game.scores) {
        searches.extend(score.map(|score| (record.played(), record.side_to_act().index(), score)));
        record.play_text(turn).map_err(|cause| cause.to_string())?;
    }
    let (mut targets, mut samples) = (game.shares.clone(), Vec::new());
    // The random opening teaches nothing.
    for played in (searches.first().map_or(record.played(), |search| search.0)..record.played()).rev() {
        if let Some((_, side, score)) = searches.pop_if(|search| search.0 == played) {
            targets[side] +=
                (1.0 - Trust::of(spec).hindsight) * (expectation(score as f32, spec.sides()) - targets[side]);
            if spec.sides() == 2 {
                targets[1 - side] = 1.0 - targets[side];
            }
        }
        for sighting in record.sightings(inputs, played) {
            samples.push(Sample { target: targets[spec.side_of(sighting.viewer).index()], sighting });
        }
    }
    Ok(samples)
}

/// The samples of the latest games.
#[derive(Default)]
pub struct Lessons {
    games: VecDeque<Box<[Sample]>>,
    bytes: usize,
}

impl Lessons {
    pub fn add(&mut self, samples: Vec<Sample>) {
        let size = |samples: &[Sample]| -> usize {
            samples.iter().map(|sample| size_of::<Sample>() + size_of_val(&*sample.sighting.inputs)).sum()
        };
        self.bytes += size(&samples);
        self.games.push_back(samples.into());
        while self.bytes > ROOM {
            self.bytes -= self.games.pop_front().map_or(0, |oldest| size(&oldest));
        }
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub fn samples(&self) -> Vec<&Sample> {
        self.games.iter().flatten().collect()
    }
}

//! Where the men that a seat cannot see probably are: the belief state, summed up for people.

use super::belief::BeliefState;
use super::testimony_of;
use crate::deadline::{Deadline, TimeSource};
use hensoku_core::Random;
use hensoku_core::board::Cell;
use hensoku_core::game::{Game, History, with_history};
use hensoku_core::piece::Man;
use hensoku_core::ruleset::Secrets;
use rand::SeedableRng;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

/// The particles of all moves together, so that a long game takes no longer than a short one.
const TOTAL_PARTICLES: usize = 200_000;
const MIN_PARTICLES: usize = 50;
const MAX_PARTICLES: usize = 10_000;

/// The chance that an enemy man of some kind stands on a cell.
#[derive(Clone, Copy, Debug)]
pub struct Whereabouts {
    pub man: Man,
    pub cell: Cell,
    pub chance: f64,
}

/// What the seat to move can tell from its own men and the umpire's words, the likeliest first. The enemy is taken to
/// have played moves that fit, mostly careful ones. It is empty unless the game hides men throughout.
pub fn enemy_whereabouts(game: &Game, stop: &AtomicBool) -> Vec<Whereabouts> {
    if !matches!(game.variant.spec().secrets, Secrets::Men { .. }) {
        return Vec::new();
    }
    let deadline = Deadline::start(TimeSource::Wall, None, stop);
    let mut whereabouts = with_history!(game.history(), history => count_particles(history, &deadline));
    whereabouts.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    whereabouts
}

fn count_particles<const W: usize>(history: &History<W>, deadline: &Deadline) -> Vec<Whereabouts> {
    let rules = &*history.rules;
    let testimony = history.testimony.clone().unwrap_or_else(|| testimony_of(history));
    let size = (TOTAL_PARTICLES / testimony.news.len().max(1)).clamp(MIN_PARTICLES, MAX_PARTICLES);

    // With a fixed seed, two games that a seat cannot tell apart give the same answer.
    let random = &mut Random::seed_from_u64(0);
    let meter = &mut deadline.meter(rules);
    let mut belief = BeliefState::new(rules, &testimony.briefing, size, random, meter);
    for news in &testimony.news {
        belief.advance(rules, news, random, meter);
    }

    let mut counts = BTreeMap::new();
    for particle in &belief.particles {
        for cell in rules.foes_of(particle, testimony.briefing.seat) {
            let man = particle.at(cell);
            *counts.entry((man.army(), man.kind(), cell)).or_insert(0) += 1;
        }
    }

    let particles = belief.particles.len() as f64;
    let summary = |((army, kind, cell), count): (_, u32)| Whereabouts {
        man: Man::new(army, kind),
        cell,
        chance: f64::from(count) / particles,
    };
    counts.into_iter().map(summary).collect()
}

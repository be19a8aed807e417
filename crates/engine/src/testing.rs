//! Games and networks to test with, for the tests of this crate and of those above it.

use crate::net::{Architecture, Features, Form, Weights};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::testing::names;
use hensoku_core::variant::{Catalogue, distinct_games};
use rand::{RngExt, SeedableRng};

/// With this variable set, tests that play a sample of the games play them all.
const SWEEP_VARIABLE: &str = "HENSOKU_SWEEP";

/// At most `count` of the names, evenly spread, so that a test costs the same however many games there are.
pub fn sample(count: usize, names: Vec<String>) -> Vec<String> {
    if names.len() <= count || std::env::var_os(SWEEP_VARIABLE).is_some() {
        return names;
    }
    (0..count).map(|index| names[index * names.len() / count].clone()).collect()
}

/// `count` built-in games. As far as they go, they have every rule and every type of board between them.
pub fn sample_games(count: usize) -> Vec<String> {
    let mut games = sample(count, distinct_games());
    let mut others = names();
    others.retain(|name| !games.contains(name));
    games.extend(sample(count.saturating_sub(games.len()), others));
    games
}

/// A built-in game, or a combination of them, at its start.
pub fn start_of(name: &str) -> Game {
    Game::new(Catalogue::default().load(name, false).unwrap())
}

/// Every size of tile, with and without threat features, buckets and mirroring.
pub const ARCHITECTURES: [Architecture; 6] = [
    Architecture { form: Form::Correction, width: 32, threat_width: 32, output_buckets: 4, mirrors: true },
    Architecture { form: Form::Standalone, width: 512, threat_width: 0, output_buckets: 8, mirrors: true },
    Architecture { form: Form::Correction, width: 16, threat_width: 16, output_buckets: 1, mirrors: false },
    Architecture { form: Form::Correction, width: 192, threat_width: 32, output_buckets: 2, mirrors: true },
    Architecture { form: Form::Standalone, width: 64, threat_width: 0, output_buckets: 1, mirrors: false },
    Architecture { form: Form::Correction, width: 128, threat_width: 64, output_buckets: 4, mirrors: true },
];

/// Many games with one architecture each, and a game of each board class and number of seats with them all.
pub fn games_and_architectures() -> Vec<(String, Architecture)> {
    let mut pairs: Vec<_> = sample_games(48).into_iter().zip(ARCHITECTURES.into_iter().cycle()).collect();
    for name in ["crazyhouse", "glinski", "trichess", "fourhanded"] {
        pairs.extend(ARCHITECTURES.map(|architecture| (name.into(), architecture)));
    }
    pairs
}

/// Small weights, which are the same at each call.
pub fn random_weights(start: &Game, architecture: Architecture) -> Weights {
    let mut weights = Weights::zeroed(&start.variant, architecture);
    let mut random = Random::seed_from_u64(1);
    weights.numbers.fill_with(|| random.random_range(-40..=40));

    // Threat features reach only the first neurons.
    let features = Features::of(&start.variant);
    for threat in features.first_threat()..features.layout.size() {
        let row = &mut weights.numbers[threat * architecture.width..][..architecture.width];
        row[architecture.threat_width..].fill(0);
    }
    weights
}

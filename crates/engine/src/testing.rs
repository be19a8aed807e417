//! Networks to test with, for this crate's tests and the trainer's.

use crate::net::{Architecture, Features, Form, Weights};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::testing::names;
use hensoku_core::variant::Catalogue;
use rand::{RngExt, SeedableRng};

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

/// Each game with one architecture, and a game of each board class and number of seats with them all.
pub fn games_and_architectures() -> Vec<(String, Architecture)> {
    let mut pairs: Vec<_> = names().iter().map(String::from).zip(ARCHITECTURES.into_iter().cycle()).collect();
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

//! Times of the engine against its own past: `cargo bench --bench core`.

use criterion::{Criterion, Throughput};
use hensoku::{Game, Kernel, Sample};
use std::time::Duration;

/// Each board class, each tier of legality, and each kind of turn: plain, double, a series, dice, refusal, three seats.
const GAMES: [&str; 12] = [
    "chess",
    "capablanca",
    "threelevel",
    "giveaway",
    "circe",
    "alice",
    "doublemove",
    "progressive",
    "dice",
    "refusal",
    "wellisch",
    "trichess",
];
const SEARCH_NODES: u64 = 100_000;

fn main() {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion.measurement_time(Duration::from_secs(1)).configure_from_args();
    for name in GAMES {
        let (game, mut group) = (Game::new(name).expect("it is built in"), criterion.benchmark_group(name));
        group.bench_function("load", |bencher| bencher.iter(|| Game::new(name)));
        let sample = Sample::of(&game);
        for (label, kernel) in [("generate", Kernel::Generate), ("make", Kernel::Make), ("evaluate", Kernel::Evaluate)]
        {
            group.throughput(Throughput::Elements(sample.run(kernel)));
            group.bench_function(label, |bencher| bencher.iter(|| sample.run(kernel)));
        }
        let opening = sample.first_choice();
        group.throughput(Throughput::Elements(SEARCH_NODES));
        group.bench_function("search", |bencher| bencher.iter(|| opening.best_turn(SEARCH_NODES)));
    }
    criterion.final_summary();
}

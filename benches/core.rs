//! Times of the engine against its own past: `cargo bench --bench core`.

use criterion::{Criterion, Throughput};
use hensoku::{Game, Kernel, Sample, Variant};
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
const KERNELS: [(&str, Kernel); 3] =
    [("generate", Kernel::Generate), ("make", Kernel::Make), ("evaluate", Kernel::Evaluate)];
const SEARCH_NODES: u64 = 100_000;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for name in GAMES {
        bench_game(&mut criterion, name);
    }
    criterion.final_summary();
}

fn bench_game(criterion: &mut Criterion, name: &str) {
    let mut group = criterion.benchmark_group(name);
    group.bench_function("load", |bencher| bencher.iter(|| Variant::from_files(&[], Some(name))));

    let sample = Sample::of(&Game::new(name).expect("it is built in"));
    for (label, kernel) in KERNELS {
        group.throughput(Throughput::Elements(sample.run(kernel)));
        group.bench_function(label, |bencher| bencher.iter(|| sample.run(kernel)));
    }

    let opening = sample.first_choice();
    group.throughput(Throughput::Elements(SEARCH_NODES));
    group.bench_function("search", |bencher| bencher.iter(|| opening.best_turn(SEARCH_NODES)));
}

//! Times of the engine against its own past: `cargo bench --bench core`.

use criterion::{Criterion, Throughput};
use hensoku::Game;

/// One game for each board class and each tier of legality.
const GAMES: [&str; 7] = ["chess", "giveaway", "capablanca", "glinski", "threelevel", "circe", "alice"];
const SEARCH_NODES: u64 = 100_000;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for name in GAMES {
        let (game, mut group) = (Game::new(name).expect("it is built in"), criterion.benchmark_group(name));
        group.bench_function("load", |bencher| bencher.iter(|| Game::new(name)));
        group.throughput(Throughput::Elements(game.perft(3)));
        group.bench_function("perft", |bencher| bencher.iter(|| game.perft(3)));
        group.throughput(Throughput::Elements(SEARCH_NODES));
        group.bench_function("search", |bencher| bencher.iter(|| game.best_turn(SEARCH_NODES)));
    }
    criterion.final_summary();
}

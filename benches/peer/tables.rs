//! The results, as Markdown tables.

use crate::measurement::Measurement;

pub fn print_against_peers(measurements: &[Measurement]) {
    println!("| Game | Peer | Perft × peer | Search × peer |");
    println!("|---|---|--:|--:|");
    for Measurement { game, one_thread: ours, peer, cozy_perft, .. } in measurements {
        if cozy_perft.is_measured() {
            println!("| {game} | cozy-chess | {} | |", ours.perft.ratios_to(*cozy_perft));
        }
        if peer.perft.is_measured() {
            let perft = ours.perft.ratios_to(peer.perft);
            let search = ours.search.ratios_to(peer.search);
            println!("| {game} | Fairy-Stockfish | {perft} | {search} |");
        }
    }
}

/// The fastest search first. Chess has to be the first of the measurements.
pub fn print_ranking(mut measurements: Vec<Measurement>) {
    let chess = measurements[0].one_thread.search.mean();
    measurements.sort_by(|a, b| b.one_thread.search.mean().total_cmp(&a.one_thread.search.mean()));

    println!("| Game | Search, k nodes/s | ÷ chess | Perft, M leaves/s | 2 threads: search | perft | Choosing, ms |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for Measurement { game, one_thread, two_threads, switch_seconds, .. } in measurements {
        let search = one_thread.search.mean();
        let perft = one_thread.perft.mean();
        println!(
            "| {game} | {:.0} | {:.2} | {:.0} | {:.1} | {:.1} | {:.0} |",
            search / 1e3,
            search / chess,
            perft / 1e6,
            two_threads.search.mean() / search,
            two_threads.perft.mean() / perft,
            switch_seconds * 1e3
        );
    }
}

//! The games, summed up.

use super::Study;
use super::estimate::{Estimate, Tally};
use super::piece_values::PieceValues;
use super::record::GameRecord;
use hensoku_core::board::Army;
use hensoku_core::ruleset::Spec;
use hensoku_core::words::list;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeSet;

const MAX_LENGTH_CLASSES: usize = 10;
/// The round numbers that a class of lengths may span.
const CLASS_WIDTHS: [usize; 12] = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 2000, 50_000];

#[derive(Serialize)]
pub struct Findings {
    pub variant: String,
    pub seed: u64,
    pub nodes: u64,
    /// Those that have ended.
    pub games: usize,
    pub distinct_games: usize,
    /// Partners count as one.
    pub seats: Vec<SeatResult>,
    /// The games in which no side had the whole point.
    pub draws: Estimate,
    pub length: Length,
    /// The legal steps at a decision.
    pub branching: Estimate,
    /// The commonest first.
    pub endings: Vec<Ending>,
    #[serde(flatten)]
    pub values: PieceValues,
}

#[derive(Serialize)]
pub struct SeatResult {
    pub name: String,
    /// Its share of the point.
    pub score: Estimate,
    pub wins: Estimate,
}

/// In turns, counting those of all seats.
#[derive(Serialize)]
pub struct Length {
    #[serde(flatten)]
    pub average: Estimate,
    pub shortest: usize,
    pub median: usize,
    pub longest: usize,
    pub histogram: Vec<LengthClass>,
}

#[derive(Serialize)]
pub struct LengthClass {
    pub shortest: usize,
    pub longest: usize,
    pub games: usize,
}

#[derive(Serialize)]
pub struct Ending {
    pub reason: &'static str,
    pub games: usize,
    pub share: Estimate,
}

impl Findings {
    /// Sums up some games of a study, of which there is at least one.
    pub fn new(study: &Study, records: &[GameRecord]) -> Self {
        debug_assert!(!records.is_empty());

        let spec = study.start.variant.spec();
        let sides = (0..spec.sides()).map(Army);
        let is_draw = |record: &GameRecord| !sides.clone().any(|side| record.is_won_by(side));
        Self {
            variant: study.start.variant.name(),
            seed: study.seed,
            nodes: study.nodes,
            games: records.len(),
            distinct_games: records.iter().map(|record| record.digest).collect::<BTreeSet<_>>().len(),
            seats: sides.clone().map(|side| SeatResult::new(spec, side, records)).collect(),
            draws: Estimate::of_frequency(records.iter().map(is_draw)),
            length: Length::new(records),
            branching: Estimate::of_tallies(records.iter().map(|record| record.branching)),
            endings: endings(records),
            values: PieceValues::fit(&study.start, records),
        }
    }

    /// What each side would score in a fair game.
    pub fn fair_score(&self) -> f64 {
        1.0 / self.seats.len() as f64
    }
}

impl SeatResult {
    fn new(spec: &Spec, side: Army, records: &[GameRecord]) -> Self {
        let seats = spec.board.armies().filter(|&seat| spec.side_of(seat) == side);
        let names: Vec<&str> = seats.map(|seat| spec.board.army_name(seat)).collect();
        Self {
            name: list(&names, "and"),
            score: Estimate::of_shares(records.iter().map(|record| record.share(side))),
            wins: Estimate::of_frequency(records.iter().map(|record| record.is_won_by(side))),
        }
    }
}

impl Length {
    fn new(records: &[GameRecord]) -> Self {
        let mut lengths: Vec<usize> = records.iter().map(|record| record.turns).collect();
        lengths.sort_unstable();
        let shortest = lengths[0];
        let longest = lengths[lengths.len() - 1];

        let gives_few_classes = |width: &usize| longest / width - shortest / width < MAX_LENGTH_CLASSES;
        let width = CLASS_WIDTHS.into_iter().find(gives_few_classes).unwrap_or(longest);
        let class = |index: usize| LengthClass {
            shortest: index * width,
            longest: (index + 1) * width - 1,
            games: lengths.iter().filter(|&length| length / width == index).count(),
        };
        Self {
            average: Estimate::of_tallies(lengths.iter().map(|&sum| Tally { sum, count: 1 })),
            shortest,
            median: lengths[lengths.len() / 2],
            longest,
            histogram: (shortest / width..=longest / width).map(class).collect(),
        }
    }
}

fn endings(records: &[GameRecord]) -> Vec<Ending> {
    let all_reasons = records.iter().map(|record| record.outcome.reason);
    let ending = |reason| Ending {
        reason,
        games: all_reasons.clone().filter(|&other| other == reason).count(),
        share: Estimate::of_frequency(all_reasons.clone().map(|other| other == reason)),
    };
    let mut endings: Vec<Ending> = BTreeSet::from_iter(all_reasons.clone()).into_iter().map(ending).collect();
    endings.sort_by_key(|ending| Reverse(ending.games));
    endings
}

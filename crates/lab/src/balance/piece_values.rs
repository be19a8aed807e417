//! What each kind of man is worth, by regressing the results of games on the material in their positions.
//!
//! The evaluation's own values play no part, except in choosing the moves.

use super::estimate::Estimate;
use super::record::{GameRecord, Sample};
use super::regression::{Cluster, Fit};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::piece::Kind;
use serde::Serialize;
use std::cmp::Reverse;
use std::f64::consts::LN_10;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// A kind gets no value unless one side was ahead in it in so many games.
const MIN_UNEVEN_GAMES: usize = 10;

#[derive(Serialize)]
pub struct PieceValues {
    /// The name of the man that counts as 1, or -1 if it is a burden: the commonest whose worth is clearly not 0.
    pub unit: Option<String>,
    pub pieces: Vec<PieceValue>,
}

#[derive(Serialize)]
pub struct PieceValue {
    pub name: String,
    /// The games in which one side had gained or lost more of them than another.
    pub uneven_games: usize,
    /// What one more of them is worth. `None` if too few games were uneven.
    pub elo: Option<Estimate>,
    /// The same in the unit.
    pub value: Option<Estimate>,
}

impl PieceValues {
    pub(super) fn fit(start: &Game, records: &[GameRecord]) -> Self {
        let spec = start.variant.spec();
        let sides = usize::from(spec.sides());
        let clusters: Vec<Cluster> = records.iter().map(|record| cluster(record, sides)).collect();
        let fit = Fit::of(&clusters, spec.pieces.len() + sides);

        let piece_value = |kind: Kind| {
            let uneven_games = records.iter().filter(|record| is_uneven(record, kind)).count();
            let elo = (uneven_games >= MIN_UNEVEN_GAMES).then(|| fit.scaled(kind.into(), ELO_PER_LOGIT));
            PieceValue { name: spec.piece(kind).name.clone(), uneven_games, elo, value: None }
        };
        let mut pieces: Vec<PieceValue> = spec.kinds().map(piece_value).collect();

        let Some(unit) = unit_among(start, &pieces) else { return Self { unit: None, pieces } };
        for (kind, piece) in pieces.iter_mut().enumerate() {
            piece.value = piece.elo.map(|_| fit.ratio(kind, unit));
        }
        Self { unit: Some(pieces[unit].name.clone()), pieces }
    }
}

fn cluster(record: &GameRecord, sides: usize) -> Cluster {
    let row = |sample| (0..sides).map(|side| features(sample, side)).collect();
    Cluster {
        shares: (0..sides).map(|side| record.share(Army(side as u8))).collect(),
        rows: record.samples.iter().map(row).collect(),
    }
}

/// A side's men by kind, and then what must not be put down to them: having the move, and which side it is.
fn features(sample: &Sample, side: usize) -> Vec<i16> {
    let mut features = sample.gains[side].clone();
    features.push((sample.mover.index() == side).into());
    features.extend((1..sample.gains.len()).map(|other| i16::from(other == side)));
    features
}

fn is_uneven(record: &GameRecord, kind: Kind) -> bool {
    let kind = usize::from(kind);
    record.samples.iter().any(|sample| sample.gains.iter().any(|side| side[kind] != sample.gains[0][kind]))
}

fn unit_among(start: &Game, pieces: &[PieceValue]) -> Option<usize> {
    let men: Vec<_> = start.men().into_iter().map(|(_, man)| man).chain(start.men_to_come()).collect();
    let count = |kind: usize| men.iter().filter(|man| usize::from(man.kind()) == kind).count();
    let is_clear = |&kind: &usize| pieces[kind].elo.is_some_and(|elo| elo.is_above(0.0) || elo.is_below(0.0));
    (0..pieces.len()).filter(is_clear).min_by_key(|&kind| Reverse(count(kind)))
}

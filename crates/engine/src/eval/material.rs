//! Piece values, worked out from how many cells a piece reaches among men placed at random.

use super::geometry::Geometry;
use super::tapered::{Tapered, tapered};
use hensoku_core::board::{Army, Cells};
use hensoku_core::piece::{Kind, Man};
use hensoku_core::position::mix64;
use hensoku_core::ruleset::Ruleset;

/// The share of cells that are occupied, in parts of `FULL_DENSITY`.
const MIDDLEGAME_DENSITY: u64 = 20;
const ENDGAME_DENSITY: u64 = 14;
const FULL_DENSITY: u64 = 64;

/// How many random boards an average is taken over.
const SAMPLES: u64 = 48;

/// What a cell counts for if a man can move to it, if it attacks it, and besides if it does both.
#[derive(Clone, Copy)]
pub struct Weighting {
    pub moves: u32,
    pub attacks: u32,
    pub both: u32,
}

const WEIGHTING: Weighting = Weighting { moves: 1, attacks: 2, both: 0 };

/// How many cells a king steps to on the chessboard, on average. The scale of centipawns is fixed there.
const CHESS_KING_MOBILITY: f64 = 6.5625;

const CENTIPAWNS_PER_CELL: f64 = 55.0;
const PAWN_BONUS: Tapered = tapered(5, 30);

/// How many cells a kind of piece reaches, on average.
#[derive(Clone, Copy)]
pub struct AverageMobility {
    pub middlegame: f64,
    pub endgame: f64,
}

impl AverageMobility {
    pub fn of<const W: usize>(rules: &Ruleset<W>, kind: Kind) -> Self {
        Self::over(rules, kind, rules.tables.cells, WEIGHTING)
    }

    /// For a man that stands on one of `origins`.
    pub fn over<const W: usize>(rules: &Ruleset<W>, kind: Kind, origins: Cells<W>, weighting: Weighting) -> Self {
        let man = Man::new(Army::WHITE, kind);
        let crowding = rules.spec.profile.crowding;
        Self {
            middlegame: sample_mobility(rules, man, origins, weighting, MIDDLEGAME_DENSITY * crowding / 100),
            endgame: sample_mobility(rules, man, origins, weighting, ENDGAME_DENSITY * crowding / 100),
        }
    }
}

fn sample_mobility<const W: usize>(
    rules: &Ruleset<W>,
    man: Man,
    origins: Cells<W>,
    weighting: Weighting,
    density: u64,
) -> f64 {
    let cells = rules.tables.cells;
    let mut total = 0;
    for sample in 0..SAMPLES {
        let blockers = cells.select(|cell| mix64((sample << 8) | u64::from(cell)) % FULL_DENSITY < density);
        for from in origins {
            let reach = rules.tables.reach(man, from, blockers & !Cells::one(from));
            total += weighting.moves * reach.moves.count() + weighting.attacks * reach.attacks.count();
            if weighting.both > 0 {
                total += weighting.both * (reach.moves & reach.attacks).count();
            }
        }
    }
    let cell_weight = weighting.moves + weighting.attacks + weighting.both;
    let total_weight = u64::from(cell_weight) * SAMPLES * u64::from(origins.count().max(1));
    f64::from(total) / total_weight as f64
}

pub fn piece_value<const W: usize>(
    rules: &Ruleset<W>,
    geometry: &Geometry<W>,
    man: Man,
    mobility: AverageMobility,
) -> Tapered {
    let scale = scale(geometry);
    let value = tapered(centipawns(mobility.middlegame * scale), centipawns(mobility.endgame * scale));
    value + PAWN_BONUS.when(rules.is_pawn(man))
}

/// How many cells of the chessboard one cell of this board is worth.
pub fn scale<const W: usize>(geometry: &Geometry<W>) -> f64 {
    CHESS_KING_MOBILITY / geometry.king_mobility
}

/// Powers on one man work together, so its value grows a little faster than its mobility.
fn centipawns(mobility: f64) -> i32 {
    (CENTIPAWNS_PER_CELL * mobility + mobility * mobility) as i32
}

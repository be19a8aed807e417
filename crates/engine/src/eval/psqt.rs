//! Piece-square tables (PSQT), worked out from the board and from how each man moves.

use super::geometry::{Geometry, file_of, relative_rank};
use super::promotion::{self, MAX_PROMOTION_DISTANCE};
use super::tapered::{Tapered, tapered};
use hensoku_core::board::{Army, Cell, Cells, PerCell};
use hensoku_core::piece::Man;
use hensoku_core::ruleset::Ruleset;

/// A pawn's bonus is the cube of its cell's centrality, divided by this.
const PAWN_CENTRALITY_DIVISOR: i32 = 36_000;

/// The difference between the middle of the board and its most remote cells.
const MINOR_CENTRALITY: Tapered = tapered(30, 20);
const MAJOR_CENTRALITY: Tapered = tapered(8, 20);
const NEUTRAL_CENTRALITY: i32 = 50;

/// For a minor piece on a cell from which it attacks twice as much of the empty board as it does on average.
const OPEN_BOARD_MOBILITY: i32 = 30;
/// How much of that a major piece gets.
const MAJOR_MOBILITY_PERCENT: i32 = 40;

/// For a minor piece on a cell where its kind begins the game.
const UNDEVELOPED: Tapered = tapered(-14, 0);

/// For any man that promotes, passed or not, by the moves that it still needs.
const NEAR_PROMOTION: [Tapered; MAX_PROMOTION_DISTANCE + 1] =
    [Tapered::ZERO, tapered(30, 40), tapered(18, 24), tapered(8, 8), tapered(3, 2), Tapered::ZERO];

/// In the middlegame, by the king's distance from the nearer side, in eighths of the board's width.
const KING_FILE: [i32; 4] = [20, 38, 8, -8];
/// For each rank that the king has advanced from its home.
const KING_ADVANCE: Tapered = tapered(-24, 4);
const MAX_KING_ADVANCE: i32 = 5;
/// For a king in the very middle.
const KING_CENTRALITY: Tapered = tapered(0, 60);

pub type Psqt<const W: usize> = PerCell<Tapered, W>;

/// A man's table, which includes its piece value.
pub fn for_man<const W: usize>(rules: &Ruleset<W>, man: Man, value: Tapered, placement: &Psqt<W>) -> Psqt<W> {
    let profile = &rules.spec.profile;
    let moves_to_promote = promotion::moves_to_promote(rules, man);

    PerCell::from_fn(|cell| {
        let mut score = NEAR_PROMOTION[promotion::distance_index(moves_to_promote[cell])].percent(profile.promotion);
        if rules.tables.cells.contains(cell) {
            score += value.percent(profile.material);
            score += placement[cell].when(profile.material > 0);
        }
        score
    })
}

/// What a man's cell adds to its value.
pub fn placement<const W: usize>(rules: &Ruleset<W>, geometry: &Geometry<W>, man: Man, is_minor: bool) -> Psqt<W> {
    if rules.is_pawn(man) { pawn_placement(rules, geometry) } else { piece_placement(rules, geometry, man, is_minor) }
}

pub fn pawn_placement<const W: usize>(rules: &Ruleset<W>, geometry: &Geometry<W>) -> Psqt<W> {
    let mut psqt = Psqt::default();
    for cell in rules.tables.cells {
        psqt[cell] = tapered(geometry.centrality[cell].pow(3) / PAWN_CENTRALITY_DIVISOR, 0);
    }
    psqt
}

pub fn piece_placement<const W: usize>(
    rules: &Ruleset<W>,
    geometry: &Geometry<W>,
    man: Man,
    is_minor: bool,
) -> Psqt<W> {
    let cells = rules.tables.cells;
    let homes = rules.spec.homes(man.army(), man.kind());
    let attack_count = |cell: Cell| rules.tables.reach(man, cell, Cells::NONE).attacks.count() as i32;
    let total: i32 = cells.iter().map(attack_count).sum();
    let average = (total / cells.count().max(1) as i32).max(1);

    let mut psqt = Psqt::default();
    for cell in cells {
        let bonus = (attack_count(cell) - average) * OPEN_BOARD_MOBILITY / average;
        let mobility = tapered(bonus, bonus);
        let centrality = geometry.centrality[cell] - NEUTRAL_CENTRALITY;
        psqt[cell] = if is_minor {
            mobility + MINOR_CENTRALITY.percent(centrality) + UNDEVELOPED.when(homes.contains(cell))
        } else {
            mobility.percent(MAJOR_MOBILITY_PERCENT) + MAJOR_CENTRALITY.percent(centrality)
        };
    }
    psqt
}

/// A king belongs at home on a wing while there is danger, and in the middle afterwards.
pub fn for_king<const W: usize>(rules: &Ruleset<W>, geometry: &Geometry<W>, army: Army) -> Psqt<W> {
    let mut psqt = Psqt::default();
    if !rules.spec.profile.royal_shelter {
        return psqt;
    }

    let board = &rules.spec.board;
    let files = board.extent[0];
    let home_rank = rules.king_of(&rules.start, army).map_or(0, |cell| relative_rank(board, army, cell));
    for cell in rules.tables.cells {
        let file = file_of(board, cell);
        let eighths_from_side = (file.min(files - 1 - file) * 8 / files) as usize;
        let advance = (relative_rank(board, army, cell) - home_rank).clamp(0, MAX_KING_ADVANCE);
        psqt[cell] = tapered(KING_FILE[eighths_from_side.min(KING_FILE.len() - 1)], 0)
            + KING_ADVANCE * advance
            + KING_CENTRALITY.percent(geometry.centrality[cell]);
    }
    psqt
}

//! Against a lone king. It can walk anywhere in a long turn, so what counts is not where it stands but what room it has.

use crate::search::params;
use crate::search::score::Score;
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;

/// Where a seat's king stands, if that is all that the seat has.
#[inline]
pub fn lone_king<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Option<Cell> {
    pos.royal(seat).filter(|&king| rules.men_of(pos, seat) == Cells::one(king))
}

/// What it is worth to the king on this cell that it can walk far, and away from the edge.
pub fn freedom<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, king: Cell) -> Score {
    let tables = &rules.tables;
    let neighbours = &tables.move_table(pos.at(king)).leap_moves;
    let foes = pos.occupied() ^ Cells::one(king);
    let attacked = foes.iter().fold(Cells::NONE, |all, cell| all | tables.reach(pos.at(cell), cell, foes).attacks);

    let mut room = Cells::NONE;
    let mut frontier = neighbours[king] & !attacked;
    while frontier.any() {
        room |= frontier;
        frontier = neighbours.union(frontier) & !attacked & !room;
    }
    // A capture breaks the fence.
    if room.intersects(foes) {
        room = tables.cells;
    }

    let openness = room.iter().map(|cell| neighbours[cell].count()).max().unwrap_or(0);
    params::LONE_KING_ROOM_WEIGHT * room.count() as Score + params::LONE_KING_OPENNESS_WEIGHT * openness as Score
}

//! The rights that depend on whether men have moved: to castle, to gate, or to make a first leap.

use hensoku_core::board::{Army, Cell, Region};
use hensoku_core::piece::Flag;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use serde::Serialize;

/// By the index of the wing.
const CASTLING_SIGNS: [&str; 2] = ["O-O", "O-O-O"];

/// A right that the men could have where they stand.
struct Right {
    army: Army,
    label: String,
    /// The men that have to be unmoved. The first is the one that moves when the right alone is given up.
    cells: Vec<Cell>,
}

/// A [`Right`] in names.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageRight {
    seat: usize,
    label: String,
    cells: Vec<String>,
    is_held: bool,
}

pub(super) fn page_rights<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Vec<PageRight> {
    let describe = |right: Right| PageRight {
        seat: right.army.index(),
        label: right.label,
        cells: right.cells.iter().map(|&cell| rules.spec.board.name(cell).into()).collect(),
        is_held: right.cells.iter().all(|&cell| pos.at(cell).is(Flag::Unmoved)),
    };
    possible_rights(rules, pos).into_iter().map(describe).collect()
}

/// The men that stand where they could have a right, and have lost it.
pub(super) fn moved_men<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Region {
    let cells = possible_rights(rules, pos).into_iter().flat_map(|right| right.cells);
    cells.filter(|&cell| !pos.at(cell).is(Flag::Unmoved)).collect()
}

/// Grants every right for which no man has moved.
pub(super) fn grant_rights<const W: usize>(rules: &Ruleset<W>, pos: &mut Position<W>, moved: Region) {
    for right in possible_rights(rules, pos) {
        if right.cells.iter().any(|&cell| moved.contains(cell)) {
            continue;
        }
        for cell in right.cells {
            pos.set_flag(cell, Flag::Unmoved, true);
        }
    }
}

fn possible_rights<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Vec<Right> {
    let spec = &rules.spec;
    let mut rights = Vec::new();
    for (wing, cells) in rules.possible_castles(pos) {
        let army = pos.at(cells.king).army();
        rights.push(Right { army, label: CASTLING_SIGNS[wing].into(), cells: vec![cells.rook, cells.king] });
    }
    for cell in pos.men().iter().filter(|&cell| could_have_own_right(rules, pos, cell)) {
        let label = format!("{} unmoved", spec.board.name(cell));
        rights.push(Right { army: pos.at(cell).army(), label, cells: vec![cell] });
    }
    rights
}

/// Whether a man could have one of the rights that FEN gives by file.
fn could_have_own_right<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, cell: Cell) -> bool {
    let spec = &rules.spec;
    let man = pos.at(cell);
    let is_at_home = spec.rights_by_file.into_iter().any(|kind| spec.homes(man.army(), kind).contains(cell));
    if !is_at_home || !spec.rights_by_file.contains(man.kind()) {
        return false;
    }

    let mut granted = *pos;
    granted.set_flag(cell, Flag::Unmoved, true);
    rules.forget_lost_rights(&mut granted);
    granted.at(cell).is(Flag::Unmoved)
}

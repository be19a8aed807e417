//! Where the men that the mover cannot see probably are, as a map and a list.

use hensoku_core::board::Cell;
use hensoku_core::game::Game;
use hensoku_core::piece::Kind;
use hensoku_core::ruleset::{Spec, fen};
use hensoku_core::umpire::UmpireError;
use hensoku_engine::Whereabouts;
use hensoku_play::drawing;
use std::collections::BTreeMap;

/// A smaller chance is left out.
const MIN_CHANCE: f64 = 0.05;
const MAX_LISTED_CELLS: usize = 8;

/// `whereabouts` has the likeliest first.
pub fn enemy_text(game: &Game, whereabouts: &[Whereabouts]) -> Result<String, UmpireError> {
    let spec = game.variant.spec();
    let seat = game.seat_to_act();
    let view = game.view_for(seat, &[])?;
    let name = spec.board.army_name(seat);

    let mut lines = vec![
        format!("Where the enemy men probably are, for all that {name} knows."),
        "A cell has its likeliest man, and the chance in percent that any stands there.\n".into(),
        drawing::labelled_diagram(&view, cell_labels(spec, whereabouts)),
    ];
    let width = spec.pieces.iter().map(|piece| piece.name.chars().count()).max().unwrap_or(0);
    for kind in spec.kinds() {
        if let Some(cells) = likeliest_cells(spec, kind, whereabouts) {
            lines.push(format!("{:<width$}  {cells}", spec.piece(kind).name));
        }
    }
    Ok(lines.join("\n"))
}

fn cell_labels(spec: &Spec, whereabouts: &[Whereabouts]) -> BTreeMap<Cell, String> {
    let mut cells = BTreeMap::new();
    for found in whereabouts {
        let (_, chance) = cells.entry(found.cell).or_insert((found.man, 0.0));
        *chance += found.chance;
    }

    cells.retain(|_, (_, chance)| *chance >= MIN_CHANCE);
    let label = |man, chance: f64| format!("{}{:.0}", fen::man_text(spec, man), 100.0 * chance);
    cells.into_iter().map(|(cell, (man, chance))| (cell, label(man, chance))).collect()
}

/// `None` if the enemy seems to have no such man.
fn likeliest_cells(spec: &Spec, kind: Kind, whereabouts: &[Whereabouts]) -> Option<String> {
    let of_kind = whereabouts.iter().filter(|found| found.man.kind() == kind);
    let expected_count: f64 = of_kind.clone().map(|found| found.chance).sum();
    if expected_count < MIN_CHANCE {
        return None;
    }

    let likely = of_kind.filter(|found| found.chance >= MIN_CHANCE).take(MAX_LISTED_CELLS);
    let cells: Vec<String> =
        likely.map(|found| format!("{} {:.0}%", spec.board.name(found.cell), 100.0 * found.chance)).collect();
    Some(if cells.is_empty() { "no cell stands out".into() } else { cells.join(", ") })
}

//! The men of one kind have to be dropped on cells of both colours, as bishops are in placement chess.

use super::prelude::*;
use crate::english::plural;

pub const RULE: Declaration = Declaration {
    settings: &["piece", "cells"],
    hooks: Hooks::DROP_CELLS,
    keeps: Shortcuts::all(),
    ..Declaration::new("split_colours", build)
};

struct SplitColours {
    kind: Kind,
    /// Where each army can drop such a man.
    cells: PerArmy<Region>,
    /// The cells of one colour, and the others.
    colours: [Region; 2],
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    let cells = settings.read_or("cells", [spec.board.cells; _], |cells| spec.read_regions(cells))?;
    let dark = spec.board.cells.select(|cell| spec.board.colour(cell) == 0);

    let name = &spec.piece(kind).name;
    spec.explain(format!(
        "A side's {} must be dropped evenly on the two colours, and no other drop may make that impossible.",
        plural(name)
    ));
    Ok(Arc::new(SplitColours { kind, cells, colours: [dark, spec.board.cells ^ dark] }))
}

impl<const W: usize> Rule<W> for SplitColours {
    fn drop_cells(&self, rules: &Ruleset<W>, pos: &Position<W>, kind: Kind, mut cells: Cells<W>) -> Cells<W> {
        let seat = pos.turn.seat;
        let placed = pos.of_kind(rules.move_classes(), self.kind, pos.army(seat));
        let total = placed.count() + rules.count_held(pos, seat, self.kind);
        let room = self.cells[seat].resized() & !pos.occupied();

        for colour in self.colours.map(Region::resized) {
            if kind == self.kind {
                cells &= !colour.when((placed & colour).count() >= total.div_ceil(2));
            } else if ((placed | room) & colour).count() <= total / 2 {
                cells &= !(room & colour);
            }
        }
        cells
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Drop { kind, to } = attempt else { return None };
        let is_forbidden = self.drop_cells(rules, pos, kind, Cells::one(to)).is_empty();
        let name = &rules.spec.piece(self.kind).name;
        is_forbidden.then(|| format!("your {name}s have to end up on cells of both colours"))
    }
}

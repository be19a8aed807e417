//! Every move must leave its block of the grid.

use super::prelude::*;
use crate::board::Shape;

pub const RULE: Declaration = Declaration {
    settings: &["size"],
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    allows_many_armies: true,
    ..Declaration::new("grid", build)
};

struct Grid {
    /// The side of a block, in cells.
    size: i32,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let size = settings.read_or("size", 2, |setting| setting.number(2..=8))?;
    if spec.board.shape != Shape::Square {
        return Err(settings.error("the rule grid needs a board of squares"));
    }

    let blocks: Vec<_> = Region::ALL.iter().map(|cell| spec.board.point(cell).map(|axis| axis / size)).collect();
    spec.landings.push(Box::new(move |from, to| blocks[usize::from(from)] != blocks[usize::from(to)]));
    spec.scenery.block_size = Some(size);
    spec.explain(format!(
        "The board is divided into blocks of {size}x{size} cells, and every move must end in another block than it \
         began in."
    ));
    spec.explain_detail(
        "A man does not attack the cells of its own block, so kings may touch inside one. Men inside the block \
         still stand in the way.",
    );
    Ok(Arc::new(Grid { size }))
}

impl<const W: usize> Rule<W> for Grid {
    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        let block = |cell: Cell| rules.spec.board.point(cell).map(|axis| axis / self.size);
        let stays_inside = block(from) == block(to) && rules.moves_so(pos, from, to);
        stays_inside.then(|| "every move has to cross a line of the grid".into())
    }
}

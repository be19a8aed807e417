//! Sets of cells as people write them: `d4 e5`, `*8`, `a*`, `c3-f6`, `last`, `centre`.

use super::{Army, Board, Cell, Region};

impl Board {
    /// The cells that one word names, or `None` if it names none.
    pub fn region_named(&self, word: &str) -> Option<Region> {
        let word = word.to_ascii_lowercase();
        let region = match word.as_str() {
            "*" => self.cells,
            "centre" | "center" => self.centre(),
            "last" => self.cells.select(|cell| self.is_last_of_file(cell)),
            pattern => match pattern.split_once('-') {
                Some((first, last)) => self.block(self.cell_named(first)?, self.cell_named(last)?),
                None => self.cells.select(|cell| self.matches(cell, pattern)),
            },
        };
        region.any().then_some(region)
    }

    /// A region given for White, as `army` sees it.
    pub fn region_for(&self, army: Army, region: Region) -> Region {
        region.iter().map(|cell| self.relative_cell(army, cell)).collect::<Region>() & self.cells
    }

    /// The cells' names, separated by `separator`.
    pub fn region_text(&self, region: Region, separator: &str) -> String {
        region.iter().map(|cell| self.name(cell)).collect::<Vec<_>>().join(separator)
    }

    /// The cells nearest to the middle of the board.
    pub fn centre(&self) -> Region {
        let nearest = self.cells.iter().map(|cell| self.remoteness(cell)).min();
        self.cells.select(|cell| Some(self.remoteness(cell)) == nearest)
    }

    /// Grows with the distance from the middle of the board.
    pub fn remoteness(&self, cell: Cell) -> i32 {
        self.shape.remoteness(self.extent, self.point(cell))
    }

    fn is_last_of_file(&self, cell: Cell) -> bool {
        let [file, rank, level] = self.point(cell);
        self.place_at([file, rank + 1, level]).is_none()
    }

    /// The cells whose file, rank and level lie between those of two corners.
    pub(super) fn block(&self, corner: Cell, opposite: Cell) -> Region {
        let coordinates = |cell: Cell| {
            let [file, _, level] = self.point(cell);
            [file, self.rank(cell), level]
        };
        let a = coordinates(corner);
        let b = coordinates(opposite);
        let span = |axis: usize| a[axis].min(b[axis])..=a[axis].max(b[axis]);
        self.cells.select(|cell| (0..3).all(|axis| span(axis).contains(&coordinates(cell)[axis])))
    }

    /// A star stands for the file or the rank, and a pattern without a level matches on every level.
    fn matches(&self, cell: Cell, pattern: &str) -> bool {
        let name = self.name(cell);
        let flat = name.trim_start_matches(|c: char| c.is_ascii_digit());
        let level = &name[..name.len() - flat.len()];
        let (file, rank) = flat.split_at(1);

        let pattern = pattern.strip_prefix(level).unwrap_or(pattern);
        let rest = pattern.strip_prefix(file).or_else(|| pattern.strip_prefix('*'));
        rest.is_some_and(|rest| rest == rank || rest == "*")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;

    fn names(board: &Board, word: &str) -> String {
        board.region_named(word).map_or("none".into(), |region| board.region_text(region, " "))
    }

    #[test]
    fn words_name_ranks_files_blocks_and_the_centre() {
        let board = Board::new(Shape::Square, [3, 4, 1]).unwrap();
        assert_eq!(names(&board, "*4"), "a4 b4 c4");
        assert_eq!(names(&board, "B*"), "b1 b2 b3 b4");
        assert_eq!(names(&board, "c2-b1"), "b1 c1 b2 c2");
        assert_eq!(names(&board, "centre"), "b2 b3");
        assert_eq!(names(&board, "*5"), "none");
    }

    #[test]
    fn levels_and_hexagons_mirror_for_black() {
        let levels = Board::new(Shape::Square, [2, 8, 3]).unwrap();
        let far = levels.region_for(Army::BLACK, levels.region_named("3*8").unwrap());
        assert_eq!(levels.region_text(far, " "), "1a1 1b1");

        let hexagons = Board::new(Shape::Hexagon, [11, 11, 1]).unwrap();
        let mirrored = |name| hexagons.name(hexagons.relative_cell(Army::BLACK, hexagons.cell_named(name).unwrap()));
        assert_eq!(["b1", "f5", "g1", "k1"].map(mirrored), ["b7", "f7", "g10", "k7"]);
        assert_eq!(names(&hexagons, "centre"), "f6");
    }
}

//! Sets of cells as a player would name them.

use super::{Army, Board, Cell, PerArmy, Region, Shape};
use crate::english::{number, ordinal};
use crate::words::list;

/// A smaller block is named cell by cell.
const MIN_BLOCK_CELLS: u32 = 5;

/// On a board with fewer ranks, half of it is better named by its ranks.
const MIN_RANKS_FOR_HALVES: usize = 10;

impl Board {
    /// Whole ranks and files by their names, and the other cells as a block or one by one.
    pub fn region_in_words(&self, mut cells: Region) -> String {
        if cells == self.cells {
            return "any cell".into();
        }

        let mut parts = Vec::new();
        let ranks = self.whole_ranks(cells);
        for run in ranks.chunk_by(|rank, next| rank + 1 == *next) {
            parts.push(match *run {
                [first, _, .., last] => format!("ranks {} to {}", first + 1, last + 1),
                [first, second] => format!("rank {} or {}", first + 1, second + 1),
                _ => format!("rank {}", run[0] + 1),
            });
        }
        cells = cells.select(|cell| !ranks.contains(&self.rank(cell)));

        for cell in cells {
            let file = self.file_through(cell);
            if (cells & file) == file && file.count() > 2 {
                cells ^= file;
                parts.push(format!("the {}-file", self.file_letter(self.point(cell)[0])));
            }
        }

        match self.corners_of_block(cells) {
            Some([first, last]) => parts.push(format!("the cells from {} to {}", self.name(first), self.name(last))),
            None => parts.extend(self.names_by_file(cells)),
        }
        if parts.is_empty() { "no cell".into() } else { list(&parts, "or") }
    }

    /// Each army's cells. Where they are alike, they are named as each sees them: "the last rank".
    pub fn zone_in_words(&self, zone: PerArmy<Region>) -> String {
        let first = zone[Army::WHITE];
        let is_alike = self.armies().all(|army| zone[army] == self.region_for(army, first));
        if is_alike && let Some(words) = self.ranks_from_home(first) {
            return words;
        }
        if self.armies().all(|army| zone[army] == first) {
            return self.region_in_words(first);
        }
        if is_alike {
            return format!("{} (for {})", self.region_in_words(first), self.army_name(Army::WHITE));
        }

        let own = |army: Army| format!("{} (for {})", self.region_in_words(zone[army]), self.army_name(army));
        let parts: Vec<String> = self.armies().filter(|&army| zone[army].any()).map(own).collect();
        parts.join(" or ")
    }

    /// White's cells as ranks that are counted from its side, if they are a run of those.
    fn ranks_from_home(&self, cells: Region) -> Option<String> {
        if self.shape == Shape::Hexagon {
            return (Some(cells) == self.region_named("last")).then(|| "the last cell of a file".into());
        }

        let ranks = self.whole_ranks(cells);
        let first = *ranks.first()?;
        let last = *ranks.last()?;
        if cells == self.cells || cells != self.cells.select(|cell| (first..=last).contains(&self.rank(cell))) {
            return None;
        }

        let count = (last - first + 1) as usize;
        let is_half = 2 * count == self.extent[1] as usize && 2 * count >= MIN_RANKS_FOR_HALVES;
        let is_near = first == 0;
        let is_far = last == self.extent[1] - 1;
        let nth = |rank: i32| ordinal(rank as usize + 1);
        Some(match count {
            1 if is_far => "the last rank".into(),
            1 => format!("the {} rank", nth(first)),
            _ if is_half && is_near => "its own half of the board".into(),
            _ if is_half && is_far => "the enemy's half of the board".into(),
            _ if is_near => format!("the first {} ranks", number(count)),
            _ if is_far => format!("the last {} ranks", number(count)),
            2 => format!("the {} or {} rank", nth(first), nth(last)),
            _ => format!("the {} to {} ranks", nth(first), nth(last)),
        })
    }

    /// The ranks of `Shape::Hexagon` are bent, so no player thinks in them.
    fn whole_ranks(&self, cells: Region) -> Vec<i32> {
        let is_whole = |&rank: &i32| {
            let row = self.cells.select(|cell| self.rank(cell) == rank);
            self.shape != Shape::Hexagon && row.any() && (cells & row) == row
        };
        (0..self.extent[1]).filter(is_whole).collect()
    }

    fn names_by_file(&self, cells: Region) -> Vec<String> {
        let mut cells: Vec<Cell> = cells.iter().collect();
        cells.sort_by_key(|&cell| self.point(cell));
        cells.into_iter().map(|cell| self.name(cell).into()).collect()
    }

    fn corners_of_block(&self, cells: Region) -> Option<[Cell; 2]> {
        let first = cells.iter().min()?;
        let last = cells.iter().max()?;
        let is_block = self.shape == Shape::Square && self.block(first, last) == cells;
        (is_block && cells.count() >= MIN_BLOCK_CELLS).then_some([first, last])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zone(words: &str) -> String {
        let board = Board::new(Shape::Square, [9, 10, 1]).unwrap();
        let cells: Region = words.split(' ').flat_map(|word| board.region_named(word).unwrap()).collect();
        let black = board.region_for(Army::BLACK, cells);
        board.zone_in_words([cells, black, Region::NONE, Region::NONE])
    }

    #[test]
    fn a_zone_is_named_from_its_own_side() {
        assert_eq!(zone("*2"), "the second rank");
        assert_eq!(zone("*8 *9 *10"), "the last three ranks");
        assert_eq!(zone("a1-i5"), "its own half of the board");
        assert_eq!(zone("d1-f3"), "the cells from d1 to f3 (for White)");
        assert_eq!(zone("*2 b3"), "rank 2 or b3 (for White)");
        assert_eq!(zone("a* i*"), "the a-file or the i-file");
    }
}

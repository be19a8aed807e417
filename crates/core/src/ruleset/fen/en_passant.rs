//! FEN's en passant field: crossed cells, joined by commas. `e3:d4` also says where the pawn stands.

use super::{EMPTY_FIELD, FenError, items};
use crate::board::{Cell, Cells};
use crate::piece::Man;
use crate::position::{EpTarget, Position};
use crate::ruleset::Ruleset;
use crate::words::quoted;

impl<const W: usize> Ruleset<W> {
    /// A double step that cannot have been made is dropped with a warning.
    pub(super) fn read_ep_targets(
        &self,
        pos: &mut Position<W>,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(), FenError> {
        for item in items(text) {
            match self.read_ep_target(pos, item)? {
                Some(ep_target) if self.is_possible_ep_target(pos, ep_target) => pos.ep_targets.push(ep_target),
                _ => warnings.push(format!("en passant cell {} dropped: no pawn can have crossed it", quoted(item))),
            }
        }
        Ok(())
    }

    pub(super) fn write_ep_targets(&self, pos: &Position<W>) -> String {
        let board = &self.spec.board;
        let mut items = Vec::new();
        for &EpTarget { crossed, victim } in pos.ep_targets.as_slice() {
            if self.implied_victim(pos, crossed) == Some(victim) {
                items.push(board.name(crossed).to_string());
            } else {
                items.push(format!("{}:{}", board.name(crossed), board.name(victim)));
            }
        }
        items.sort();
        if items.is_empty() { EMPTY_FIELD.into() } else { items.join(",") }
    }

    /// `None` if the item names no pawn, and none is implied.
    fn read_ep_target(&self, pos: &Position<W>, item: &str) -> Result<Option<EpTarget>, FenError> {
        let read_cell = |name: &str| self.spec.board.cell_named(name).ok_or(FenError::EnPassant { cell: name.into() });
        if let Some((crossed, victim)) = item.split_once(':') {
            return Ok(Some(EpTarget { crossed: read_cell(crossed)?, victim: read_cell(victim)? }));
        }
        if let Some(ep_target) = self.read_run_together(pos, item) {
            return Ok(Some(ep_target));
        }
        let crossed = read_cell(item)?;
        Ok(self.implied_victim(pos, crossed).map(|victim| EpTarget { crossed, victim }))
    }

    /// Fairy-Stockfish runs the two cells together, in either order: `b3c4`.
    fn read_run_together(&self, pos: &Position<W>, item: &str) -> Option<EpTarget> {
        let (first, second) = item.split_at(item.rfind(|letter: char| letter.is_ascii_alphabetic())?);
        let first = self.spec.board.cell_named(first)?;
        let second = self.spec.board.cell_named(second)?;
        if pos.men().contains(first) {
            return Some(EpTarget { crossed: second, victim: first });
        }
        Some(EpTarget { crossed: first, victim: second })
    }

    fn is_possible_ep_target(&self, pos: &Position<W>, EpTarget { crossed, victim }: EpTarget) -> bool {
        // The mover's own double steps are on record only in mid-turn.
        let may_be_on_record = pos.turn.made > 0 || self.foes_of(pos, pos.turn.seat).contains(victim);
        let is_new = pos.ep_targets.as_slice().iter().all(|earlier| earlier.victim != victim);
        pos.men().contains(victim)
            && may_be_on_record
            && is_new
            && self.double_step_targets(pos.at(victim), crossed).any()
    }

    /// The pawn that stands where a double step over `crossed` ends.
    fn implied_victim(&self, pos: &Position<W>, crossed: Cell) -> Option<Cell> {
        pos.men().iter().find(|&cell| {
            let man = pos.at(cell);
            self.is_pawn(man) && self.double_step_targets(man, crossed).contains(cell)
        })
    }

    /// Where `man` stands after a double step over `crossed` that can be taken.
    fn double_step_targets(&self, man: Man, crossed: Cell) -> Cells<W> {
        if !self.spec.en_passant[man.army()].contains(crossed) {
            return Cells::NONE;
        }
        let doubles = self.tables.cells.iter().flat_map(|from| &self.tables.move_table(man).doubles[from]);
        doubles.filter(|double| double.crossed == crossed).map(|double| double.to).collect()
    }
}

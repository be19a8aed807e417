//! FEN's castling and en passant fields. A right that cannot exist is dropped with a warning.

use super::FenError;
use crate::board::{Army, Cell, Cells};
use crate::piece::{Flag, Man};
use crate::position::{EpTarget, Position};
use crate::ruleset::Ruleset;
use crate::words::quoted;

const WING_LETTERS: [char; 2] = ['k', 'q'];

impl<const W: usize> Ruleset<W> {
    /// The men that a FEN implies are unmoved: those with castling rights, and first-move men on their start cells.
    pub(super) fn implied_unmoved(
        &self,
        pos: &Position<W>,
        rights: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Cells<W>, FenError> {
        let is_fresh = |cell: Cell| self.newcomer(pos.at(cell).army(), pos.at(cell).kind(), cell).is(Flag::Unmoved);
        let mut unmoved = pos.occupied().select(is_fresh);
        if self.is_crowded() && rights != "-" {
            return Err(FenError::Castling("with more than two armies, write - and list the men in unmoved=".into()));
        }
        let mut dropped = String::new();
        for letter in rights.chars().filter(|&letter| letter != '-') {
            let is_file = (0..self.spec.board.extent[0])
                .any(|file| self.spec.board.file_letter(file).eq_ignore_ascii_case(&letter));
            if !is_file && !WING_LETTERS.contains(&letter.to_ascii_lowercase()) {
                return Err(FenError::Castling(format!("{letter:?} is neither K, Q nor a file")));
            }
            match self.castlers(pos, letter) {
                Some(pair) => unmoved |= pair,
                None => dropped.push(letter),
            }
        }
        if !dropped.is_empty() {
            let why = if self.spec.castling.is_some() {
                "king and rook are not on their cells"
            } else {
                "this game has no castling"
            };
            warnings.push(format!("castling rights {} dropped: {why}", quoted(&dropped)));
        }
        Ok(unmoved)
    }

    /// The king and rook that a letter means: the outermost rook of a wing, or the rook in a file.
    fn castlers(&self, pos: &Position<W>, letter: char) -> Option<Cells<W>> {
        let army = if letter.is_ascii_uppercase() { Army::WHITE } else { Army::BLACK };
        let letter = letter.to_ascii_lowercase();
        let side = WING_LETTERS.iter().position(|&wing| wing == letter);
        let ways = pos.army(army).iter().flat_map(|king| self.castles_from(king));
        let meant = ways.filter(|castle| {
            let is_named = side.map_or(self.file_of(castle.cells.rook) == letter, |side| side == castle.side);
            is_named && castle.army == army && self.has_men_for(pos, castle)
        });
        let cells = meant.map(|castle| castle.cells).max_by_key(|cells| cells.king.abs_diff(cells.rook))?;
        Some(Cells::one(cells.king) | Cells::one(cells.rook))
    }

    fn file_of(&self, cell: Cell) -> char {
        self.spec.board.file_letter(self.spec.board.point(cell)[0])
    }

    pub(super) fn write_castling(&self, pos: &Position<W>) -> String {
        let by_file = self.spec.castling.as_ref().is_some_and(|castling| castling.shuffled);
        let mut text = String::new();
        for army in self.spec.board.armies().filter(|_| !self.is_crowded()) {
            for castle in self.castling_rights(pos, army) {
                let letter = if by_file { self.file_of(castle.cells.rook) } else { WING_LETTERS[castle.side] };
                text.push(if army == Army::WHITE { letter.to_ascii_uppercase() } else { letter });
            }
        }
        if text.is_empty() { "-".into() } else { text }
    }

    /// Reads crossed cells, joined by commas. `e3:d4` also says where the pawn stands.
    pub(super) fn read_passings(
        &self,
        pos: &mut Position<W>,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(), FenError> {
        let cell = |name: &str| {
            self.spec
                .board
                .cell_named(name)
                .ok_or_else(|| FenError::EnPassant(format!("{} is no cell of this board", quoted(name))))
        };
        for item in text.split(',').filter(|&item| item != "-") {
            let (crossed, victim) = match item.split_once(':') {
                Some((crossed, victim)) => (cell(crossed)?, Some(cell(victim)?)),
                None => (cell(item)?, self.implied_victim(pos, cell(item)?)),
            };
            let is_possible = |&victim: &Cell| {
                let may_be_own = pos.turn.made > 0 || self.foes_of(pos, pos.turn.seat).contains(victim);
                let is_new = pos.ep_targets.as_slice().iter().all(|ep_target| ep_target.victim != victim);
                pos.occupied().contains(victim)
                    && may_be_own
                    && is_new
                    && self.landings_after(pos.at(victim), crossed).any()
            };
            match victim.filter(is_possible) {
                Some(victim) => pos.ep_targets.push(EpTarget { crossed, victim }),
                None => warnings.push(format!("en passant cell {} dropped: no pawn can have crossed it", quoted(item))),
            }
        }
        Ok(())
    }

    pub(super) fn write_passings(&self, pos: &Position<W>) -> String {
        let board = &self.spec.board;
        let item = |&EpTarget { crossed, victim }: &EpTarget| match self.implied_victim(pos, crossed) == Some(victim) {
            true => board.name(crossed).to_string(),
            false => format!("{}:{}", board.name(crossed), board.name(victim)),
        };
        let mut items: Vec<String> = pos.ep_targets.as_slice().iter().map(item).collect();
        items.sort();
        if items.is_empty() { "-".into() } else { items.join(",") }
    }

    fn implied_victim(&self, pos: &Position<W>, crossed: Cell) -> Option<Cell> {
        pos.occupied()
            .iter()
            .find(|&cell| self.is_pawn(pos.at(cell)) && self.landings_after(pos.at(cell), crossed).contains(cell))
    }

    /// Where `man` stands after a double step over `crossed` that can be taken.
    fn landings_after(&self, man: Man, crossed: Cell) -> Cells<W> {
        let doubles = self.tables.cells.iter().flat_map(|from| &self.tables.move_table(man).doubles[from]);
        let landings: Cells<W> = doubles.filter(|double| double.crossed == crossed).map(|double| double.to).collect();
        landings.when(self.spec.en_passant[man.army()].contains(crossed))
    }
}

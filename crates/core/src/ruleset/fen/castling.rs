//! FEN's castling field. A right that cannot exist is dropped with a warning.

use super::{CastlingError, EMPTY_FIELD, army_by_case};
use crate::board::{Army, Cell, Cells};
use crate::piece::{Flag, Kinds};
use crate::position::Position;
use crate::ruleset::Ruleset;
use crate::ruleset::castling::Castle;
use crate::words::quoted;

/// By the index of the wing.
const WING_LETTERS: [char; 2] = ['k', 'q'];

impl<const W: usize> Ruleset<W> {
    /// The men that a FEN implies are unmoved: those with castling rights, and first-move men on their start cells.
    pub(super) fn implied_unmoved(
        &self,
        pos: &Position<W>,
        rights: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Cells<W>, CastlingError> {
        if self.is_multiplayer() && rights != EMPTY_FIELD {
            return Err(CastlingError::TooManyArmies);
        }
        let mut unmoved = pos.men().select(|cell| {
            let man = pos.at(cell);
            let is_listed = self.spec.rights_by_file.contains(man.kind());
            !is_listed && self.newcomer(man.army(), man.kind(), cell).is(Flag::Unmoved)
        });

        let mut dropped = String::new();
        for letter in rights.chars().filter(|&letter| letter != '-') {
            if !self.is_castling_letter(letter) {
                return Err(CastlingError::UnknownLetter(letter));
            }
            match self.man_with_right(pos, letter).or_else(|| self.castling_pair(pos, letter)) {
                Some(men) => unmoved |= men,
                None => dropped.push(letter),
            }
        }

        if !dropped.is_empty() {
            let reason = match self.spec.castling {
                Some(_) => "king and rook are not on their cells",
                None => "this game has no castling",
            };
            warnings.push(format!("castling rights {} dropped: {reason}", quoted(&dropped)));
        }
        Ok(unmoved)
    }

    /// Writes `KQkq`, or the rooks' files (as Shredder-FEN does) where the start is shuffled.
    pub(super) fn write_castling(&self, pos: &Position<W>) -> String {
        if self.is_multiplayer() {
            return EMPTY_FIELD.into();
        }

        // Where a file stands for another right, castling keeps its own letters.
        let by_file = self.spec.is_shuffled() && self.spec.rights_by_file == Kinds::NONE;
        let mut text = String::new();
        for army in self.spec.board.armies() {
            let mut letters = String::new();
            let mut others = self.of_kinds(pos, self.spec.rights_by_file, pos.flagged(Flag::Unmoved) & pos.army(army));
            for castle in self.castling_rights(pos, army) {
                letters.push(if by_file { self.file_of(castle.cells.rook) } else { WING_LETTERS[castle.wing] });
                others &= !castle.cells.origins();
            }
            letters.extend(others.iter().map(|cell| self.file_of(cell)));
            text += &if army == Army::WHITE { letters.to_ascii_uppercase() } else { letters };
        }
        if text.is_empty() { EMPTY_FIELD.into() } else { text }
    }

    fn is_castling_letter(&self, letter: char) -> bool {
        let board = &self.spec.board;
        let [files, _, _] = board.extent;
        let is_file = (0..files).any(|file| board.file_letter(file).eq_ignore_ascii_case(&letter));
        is_file || WING_LETTERS.contains(&letter.to_ascii_lowercase())
    }

    /// The man on its army's first row that the letter of a file gives a right of its own, such as to gate.
    fn man_with_right(&self, pos: &Position<W>, letter: char) -> Option<Cells<W>> {
        let army = army_by_case(letter);
        let is_meant = |cell: Cell| self.file_of(cell) == letter.to_ascii_lowercase();
        let homes = self.spec.rights_by_file.flat_map(|kind| self.spec.homes(army, kind));
        let men = self.of_kinds(pos, self.spec.rights_by_file, pos.army(army)) & homes.collect();
        men.select(is_meant).first().map(Cells::one)
    }

    /// The king and rook that a letter means: the outermost rook of a wing, or the rook in a file.
    fn castling_pair(&self, pos: &Position<W>, letter: char) -> Option<Cells<W>> {
        let army = army_by_case(letter);
        let letter = letter.to_ascii_lowercase();
        let is_named = |castle: &Castle<W>| match WING_LETTERS.iter().position(|&wing| wing == letter) {
            Some(wing) => castle.wing == wing,
            None => self.file_of(castle.cells.rook) == letter,
        };

        let outermost = pos
            .army(army)
            .iter()
            .flat_map(|king| self.castles.of_king_on(king))
            .filter(|castle| castle.army == army && is_named(castle) && self.has_men_for(pos, castle))
            .max_by_key(|castle| castle.cells.king.abs_diff(castle.cells.rook))?;
        Some(outermost.cells.origins())
    }

    fn file_of(&self, cell: Cell) -> char {
        let [file, _, _] = self.spec.board.point(cell);
        self.spec.board.file_letter(file)
    }
}

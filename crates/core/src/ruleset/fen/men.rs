//! Reading FEN's first field: the men on the board and in hand.

use super::marks::{Place, flag_marked};
use super::{BoardError, FenError, HandError, Row, RowError, army_by_case, rows};
use crate::board::{Army, Board, Cell, Region};
use crate::piece::{Facings, Man, PROMOTED_SIGN, Piece, kind_of_letter, promoted_form, symbols};
use std::iter::Peekable;
use std::str::Chars;

/// A longer run of empty cells counts as this many, so that the number cannot overflow.
const MAX_RUN: usize = 999;

/// The men that a FEN lists, before any rule has judged them.
#[derive(Debug, Default)]
pub struct Placement {
    pub men: Vec<(Cell, Man)>,
    pub held: Vec<Man>,
    /// The cells with a star that are no holes.
    pub walls: Region,
}

/// Reads the ranks, and the hands in brackets after them.
pub fn read_men(board: &Board, pieces: &[Piece], text: &str) -> Result<Placement, FenError> {
    let (text, mut hands) = match text.split_once('[') {
        Some((text, rest)) => (text, rest.strip_suffix(']').ok_or(FenError::Hand(HandError::Unclosed))?),
        None => (text, ""),
    };

    let mut ranks: Vec<&str> = text.split('/').filter(|rank| !rank.is_empty()).collect();
    let expected = rows(board).count();
    // Lichess writes the hands as one more rank.
    if hands.is_empty() && ranks.len() == expected + 1 && ranks[expected].chars().all(char::is_alphabetic) {
        hands = ranks.pop().unwrap_or_default();
    }
    if ranks.len() != expected {
        return Err(FenError::Board(BoardError::RankCount { found: ranks.len(), expected }));
    }

    let mut placement = Placement::default();
    for (text, row) in ranks.into_iter().zip(rows(board)) {
        let reader = RowReader { board, pieces, symbols: text.chars().peekable() };
        reader.read(row, &mut placement).map_err(|error| in_row(board, row, error))?;
    }
    for letter in hands.chars().filter(|&letter| letter != '-') {
        let man = man_lettered(pieces, army_by_case(letter), letter);
        placement.held.push(man.map_err(|error| FenError::Hand(HandError::Letter(error)))?);
    }
    Ok(placement)
}

fn in_row(board: &Board, row: Row, error: RowError) -> FenError {
    let [_, _, levels] = board.extent;
    let rank = row.rank + 1;
    if levels > 1 {
        FenError::Board(BoardError::RankOfLevel { rank, level: row.level + 1, error })
    } else {
        FenError::Board(BoardError::Rank { rank, error })
    }
}

/// Reads the text between two slashes.
struct RowReader<'a> {
    board: &'a Board,
    pieces: &'a [Piece],
    symbols: Peekable<Chars<'a>>,
}

impl RowReader<'_> {
    fn read(mut self, row: Row, placement: &mut Placement) -> Result<(), RowError> {
        let cells = self.board.row(row.level, row.rank);
        let mut width = 0;
        while let Some(symbol) = self.symbols.next() {
            if let Some(digit) = symbol.to_digit(10) {
                width += self.read_run(digit);
                continue;
            }

            let man = if symbol == '*' { None } else { Some(self.read_man(symbol)?) };
            // A row that is too long is read to its end, so that the error can give its width.
            if let Some(&cell) = cells.get(width) {
                let is_hole = !self.board.cells.contains(cell);
                match man {
                    Some(_) if is_hole => return Err(RowError::ManInHole(symbol)),
                    Some(man) => placement.men.push((cell, man)),
                    None if is_hole => {}
                    None => placement.walls |= Region::one(cell),
                }
            }
            width += 1;
        }

        if width != cells.len() {
            return Err(RowError::Width { found: width, expected: cells.len() });
        }
        Ok(())
    }

    /// Reads the rest of a number of empty cells.
    fn read_run(&mut self, first_digit: u32) -> usize {
        let mut run = first_digit as usize;
        while let Some(digit) = self.symbols.peek().and_then(|symbol| symbol.to_digit(10)) {
            self.symbols.next();
            run = (run * 10 + digit as usize).min(MAX_RUN);
        }
        run
    }

    /// Reads the rest of a man, which is a mark, an army, a letter, a facing and more marks. Most are optional.
    fn read_man(&mut self, mut symbol: char) -> Result<Man, RowError> {
        let leading_flag = flag_marked(symbol, Place::Before);
        if leading_flag.is_some() {
            symbol = self.symbols.next().unwrap_or(symbol);
        }

        let is_promoted = symbol == PROMOTED_SIGN;
        if is_promoted {
            symbol = self.symbols.next().unwrap_or(symbol);
        }

        let mut man = if self.board.is_multiplayer() {
            let army = self.board.parse_army(&symbol.to_string()).map_err(RowError::UnknownArmy)?;
            man_lettered(self.pieces, army, self.symbols.next().unwrap_or(' '))?
        } else {
            man_lettered(self.pieces, army_by_case(symbol), symbol)?
        };

        if is_promoted {
            let piece = &self.pieces[usize::from(man.kind())];
            let form = promoted_form(self.pieces, piece.letter);
            man = man.as_kind(form.ok_or_else(|| RowError::NoPromotedForm { piece: piece.name.clone() })?);
        }

        if self.symbols.next_if_eq(&'(').is_some() {
            let facing: String = self.symbols.by_ref().take_while(|&symbol| symbol != ')').collect();
            man = man.with_facing(read_facing(&self.pieces[usize::from(man.kind())], facing)?);
        }
        while let Some(flag) = self.symbols.peek().and_then(|&symbol| flag_marked(symbol, Place::After)) {
            self.symbols.next();
            man = man.with(flag, true);
        }
        if let Some(flag) = leading_flag {
            man = man.with(flag, true);
        }
        Ok(man)
    }
}

fn man_lettered(pieces: &[Piece], army: Army, letter: char) -> Result<Man, RowError> {
    match kind_of_letter(pieces, letter) {
        Some(kind) => Ok(Man::new(army, kind)),
        None => Err(RowError::UnknownPiece { letter, known: symbols(pieces) }),
    }
}

fn read_facing(piece: &Piece, text: String) -> Result<u8, RowError> {
    let Facings { notches, distinct } = piece.facings;
    match text.parse::<u8>() {
        Ok(facing) if facing < notches => Ok(facing % distinct),
        _ if notches == 1 => Err(RowError::FixedFacing { facing: text, piece: piece.name.clone() }),
        _ => Err(RowError::UnknownFacing { facing: text, piece: piece.name.clone(), max: notches - 1 }),
    }
}

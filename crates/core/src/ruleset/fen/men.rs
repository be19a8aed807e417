//! FEN's first field: the men on the board and in hand.

use super::FenError;
use crate::board::{Army, Board, Cell};
use crate::piece::{Facings, Flag, Man, Piece, kind_lettered};
use crate::position::Position;
use crate::ruleset::Spec;
use crate::words::quoted;

/// The flags that FEN marks, and whether the mark comes before the letter.
const MARKS: [(Flag, char, bool); 4] = [
    (Flag::SecondBoard, '|', true),
    (Flag::Promoted, '~', false),
    (Flag::Royal, '!', false),
    (Flag::Marked, '^', false),
];

#[derive(Debug, Default)]
pub struct Placement {
    pub men: Vec<(Cell, Man)>,
    pub held: Vec<Man>,
}

pub fn read_men(board: &Board, pieces: &[Piece], text: &str) -> Result<Placement, FenError> {
    let [_, ranks, levels] = board.extent;
    let (text, mut hand) = match text.split_once('[') {
        Some((text, rest)) => (text, rest.strip_suffix(']').ok_or(FenError::Hand("']' must end it".into()))?),
        None => (text, ""),
    };
    let mut rows: Vec<&str> = text.split('/').filter(|row| !row.is_empty()).collect();
    let expected = (ranks * levels) as usize;
    // Lichess writes the hands as one more rank.
    if hand.is_empty() && rows.len() == expected + 1 && rows[expected].chars().all(char::is_alphabetic) {
        hand = rows.pop().unwrap_or_default();
    }
    if rows.len() != expected {
        return Err(FenError::Board(format!("it has {} ranks, but this game's board has {expected}", rows.len())));
    }
    let mut placement = Placement::default();
    for (text, (level, rank)) in rows.into_iter().zip(row_order(board)) {
        let place =
            if levels > 1 { format!("rank {} of level {}", rank + 1, level + 1) } else { format!("rank {}", rank + 1) };
        read_row(board, pieces, &board.row(level, rank), text, &mut placement.men)
            .map_err(|cause| FenError::Board(format!("{place} {cause}")))?;
    }
    for letter in hand.chars().filter(|&letter| letter != '-') {
        placement.held.push(
            read_man(pieces, army_by_case(letter), letter).map_err(|cause| FenError::Hand(format!("it {cause}")))?,
        );
    }
    Ok(placement)
}

/// Levels and ranks as FEN lists them: from the top.
fn row_order(board: &Board) -> impl Iterator<Item = (i32, i32)> {
    let [_, ranks, levels] = board.extent;
    (0..levels).rev().flat_map(move |level| (0..ranks).rev().map(move |rank| (level, rank)))
}

fn read_row(
    board: &Board,
    pieces: &[Piece],
    row: &[Cell],
    text: &str,
    men: &mut Vec<(Cell, Man)>,
) -> Result<(), String> {
    let (mut symbols, mut width) = (text.chars().peekable(), 0_usize);
    while let Some(symbol) = symbols.next() {
        let mut taken = 1;
        if let Some(digit) = symbol.to_digit(10) {
            taken = digit as usize;
            while let Some(digit) = symbols.next_if(char::is_ascii_digit).and_then(|digit| digit.to_digit(10)) {
                taken = (taken * 10 + digit as usize).min(999);
            }
        } else if symbol == '*' {
            if let Some(&cell) = row.get(width).filter(|&&cell| board.cells.contains(cell)) {
                return Err(format!("has a hole on {}, where this game's board has none", board.name(cell)));
            }
        } else {
            let mark = |symbol: char, leads: bool| MARKS.iter().find(|m| (m.1, m.2) == (symbol, leads)).map(|m| m.0);
            let leading = mark(symbol, true);
            let first = if leading.is_some() { symbols.next().unwrap_or(symbol) } else { symbol };
            let mut man = match board.is_crowded() {
                true => {
                    let army = board.army_lettered(&first.to_string());
                    let army =
                        army.map_err(|cause| format!("needs an army's letter before each piece's, and {cause}"))?;
                    read_man(pieces, army, symbols.next().unwrap_or(' '))?
                }
                false => read_man(pieces, army_by_case(first), first)?,
            };
            if symbols.next_if_eq(&'(').is_some() {
                let facing: String = symbols.by_ref().take_while(|&symbol| symbol != ')').collect();
                man = man.with_facing(read_facing(&pieces[usize::from(man.kind())], &facing)?);
            }
            let trailing = std::iter::from_fn(|| symbols.next_if(|&next| mark(next, false).is_some()));
            for flag in trailing.filter_map(|symbol| mark(symbol, false)).chain(leading) {
                man = man.with(flag, true);
            }
            match row.get(width) {
                Some(&cell) if board.cells.contains(cell) => men.push((cell, man)),
                Some(_) => return Err(format!("has '{symbol}' in a hole")),
                None => {}
            }
        }
        width += taken;
    }
    if width == row.len() { Ok(()) } else { Err(format!("has {width} cells, but should have {}", row.len())) }
}

fn army_by_case(letter: char) -> Army {
    if letter.is_ascii_uppercase() { Army::WHITE } else { Army::BLACK }
}

fn read_facing(piece: &Piece, text: &str) -> Result<u8, String> {
    let Facings { notches, distinct } = piece.facings;
    let range = if notches == 1 { "does not turn".into() } else { format!("has the facings 0 to {}", notches - 1) };
    let facing = text.parse::<u8>().ok().filter(|&facing| facing < notches);
    facing.map(|facing| facing % distinct).ok_or(format!(
        "has the facing {}, but the {} {range}",
        quoted(text),
        piece.name
    ))
}

fn read_man(pieces: &[Piece], army: Army, letter: char) -> Result<Man, String> {
    let known: String = pieces.iter().map(|piece| piece.letter).collect();
    let kind =
        kind_lettered(pieces, letter).ok_or(format!("has {letter:?}, which is no piece of this game ({known})"))?;
    Ok(Man::new(army, kind))
}

/// The mark of a flag that `man` has, but that the game does not use.
pub(super) fn foreign_mark(spec: &Spec, man: Man) -> Option<char> {
    MARKS.iter().find(|(flag, ..)| man.is(*flag) && !spec.flags.contains(flag)).map(|&(_, mark, _)| mark)
}

/// A man's letter, with its army, facing and marks.
pub fn man_text(spec: &Spec, man: Man) -> String {
    let piece = spec.piece(man.kind());
    let shown = man.with(Flag::Royal, man.is(Flag::Royal) && !piece.royal);
    let marks = |leading: bool| MARKS.iter().filter(move |m| shown.is(m.0) && m.2 == leading).map(|m| m.1);
    let army = spec.board.is_crowded().then(|| spec.board.army_letter(man.army()));
    let letter =
        if man.army() == Army::WHITE || army.is_some() { piece.letter } else { piece.letter.to_ascii_lowercase() };
    let facing = ['(', char::from(b'0' + man.facing()), ')'].into_iter().filter(|_| man.facing() > 0);
    marks(true).chain(army).chain([letter]).chain(facing).chain(marks(false)).collect()
}

/// The men on the board.
pub fn write_rows(spec: &Spec, man_on: impl Fn(Cell) -> Option<Man>) -> String {
    let (board, mut text) = (&spec.board, String::new());
    for (level, rank) in row_order(board) {
        let is_empty = |cell: Cell| board.cells.contains(cell) && man_on(cell).is_none();
        for run in board.row(level, rank).chunk_by(|&a, &b| is_empty(a) && is_empty(b)) {
            text += &match run[0] {
                cell if is_empty(cell) => run.len().to_string(),
                cell => man_on(cell).map_or("*".into(), |man| man_text(spec, man)),
            };
        }
        text += ["", "//", "/"][if rank > 0 { 2 } else { usize::from(level > 0) }];
    }
    text
}

pub(super) fn write_men<const W: usize>(spec: &Spec, pos: &Position<W>) -> String {
    let (board, mut text) =
        (&spec.board, write_rows(spec, |cell| Some(pos.at(cell)).filter(|&man| man != Man::NOBODY)));
    if spec.has_hands {
        let hand = |army: Army| {
            let held = pos.held(army).map(|(kind, count)| man_text(spec, Man::new(army, kind)).repeat(count.into()));
            held.collect::<Vec<_>>().into_iter().rev()
        };
        text += &format!("[{}]", board.armies().flat_map(hand).collect::<String>());
    }
    text
}

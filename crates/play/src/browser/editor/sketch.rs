//! A position as the page edits it. It need not be legal.

use super::EditorError;
use super::rights::{grant_rights, moved_men};
use hensoku_core::board::{Army, Cell, Region};
use hensoku_core::piece::{Flag, Man, kind_of_symbol};
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Ruleset, SlotForm, Spec, Token, Tokens, fen};
use serde::{Deserialize, Serialize};

/// The flags that a man's picture shows, by the page's names for them.
const MARKS: [(Flag, &str); 3] = [(Flag::Royal, "royal"), (Flag::Marked, "marked"), (Flag::Promoted, "promoted")];
const SECOND_BOARD: u8 = 2;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sketch {
    men: Vec<SketchedMan>,
    hands: Vec<HeldMan>,
    tokens: Vec<SketchedToken>,
    walls: Vec<String>,
    /// The index of the seat to move.
    seat: usize,
    number: u16,
    /// The cells of men that stand at home, but have lost their rights.
    moved: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct SketchedMan {
    army: String,
    piece: String,
    cell: String,
    /// 1 or 2.
    board: u8,
    facing: u8,
    marks: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct HeldMan {
    army: String,
    piece: String,
}

#[derive(Deserialize, Serialize)]
struct SketchedToken {
    army: String,
    cell: String,
    flipped: bool,
}

/// The marks that a game lets any man carry.
pub(super) fn marks_in(spec: &Spec) -> Vec<&'static str> {
    MARKS.into_iter().filter(|(flag, _)| spec.flags.contains(flag)).map(|(_, name)| name).collect()
}

impl Sketch {
    pub(super) fn of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Self {
        let spec = &rules.spec;
        let board = &spec.board;
        let names = |cells: Region| cells.iter().map(|cell| board.name(cell).to_string()).collect();

        let mut hands = Vec::new();
        for army in board.armies().filter(|_| spec.has_hands) {
            for (kind, count) in pos.held(army) {
                let held = || HeldMan { army: board.army_name(army).into(), piece: spec.piece(kind).symbol.clone() };
                hands.extend(std::iter::repeat_with(held).take(count.into()));
            }
        }

        let mut tokens = Vec::new();
        for (army, layer) in rules.token_layers(pos) {
            tokens.extend(layer.iter().map(|token| SketchedToken {
                army: board.army_name(army).into(),
                cell: board.name(token.cell).into(),
                flipped: token.is_flipped,
            }));
        }

        Self {
            men: pos.men().iter().map(|cell| SketchedMan::of(spec, cell, pos.at(cell))).collect(),
            hands,
            tokens,
            walls: names(pos.walls().resized()),
            seat: pos.turn.seat.index(),
            number: pos.number,
            moved: names(moved_men(rules, pos)),
        }
    }

    /// The position at the start of a turn. What a sketch cannot say, such as who is out, comes from an `earlier` one.
    pub(super) fn position<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        earlier: &Position<W>,
    ) -> Result<Position<W>, EditorError> {
        let spec = &rules.spec;
        let mut pos = rules.read_unvalidated(&self.plain_fen(spec)?)?;
        grant_rights(rules, &mut pos, region(spec, &self.moved)?);

        pos.change_seats(|seats| *seats = earlier.seats());
        for (slot, slot_spec) in spec.each_slot() {
            match slot_spec.form {
                SlotForm::Tokens { army, .. } => pos.set_slot(slot, self.tokens_of(spec, army)?.0),
                SlotForm::Countdown { .. } | SlotForm::Seats => pos.set_slot(slot, earlier.slot(slot)),
                _ => {}
            }
        }
        Ok(pos)
    }

    /// The men, the seat and the move number. By way of a FEN they meet all the checks of its reader.
    fn plain_fen(&self, spec: &Spec) -> Result<String, EditorError> {
        let men = self.men.iter().map(|man| man.read(spec)).collect::<Result<Vec<_>, _>>()?;
        let man_on = |cell| men.iter().find(|&&(other, _)| other == cell).map(|&(_, man)| man);
        let mut text = fen::write_rows(spec, region(spec, &self.walls)?, man_on);

        text.push('[');
        for held in &self.hands {
            text += &fen::man_text(spec, man_named(spec, &held.army, &held.piece)?);
        }
        text.push(']');

        let seat = spec.board.armies().nth(self.seat).ok_or_else(|| unknown("seat", &self.seat.to_string()))?;
        Ok(format!("{text} {} - - 0 {}", spec.board.army_letter(seat), self.number))
    }

    /// If there are more than the army can have, the last are kept.
    fn tokens_of(&self, spec: &Spec, army: Army) -> Result<Tokens, EditorError> {
        let mut tokens = Vec::new();
        for token in self.tokens.iter().rev().filter(|token| token.army == spec.board.army_name(army)) {
            tokens.push(Token { cell: cell_named(spec, &token.cell)?, is_flipped: token.flipped });
        }
        Ok(Tokens::of(tokens))
    }
}

impl SketchedMan {
    fn of(spec: &Spec, cell: Cell, man: Man) -> Self {
        let piece = spec.piece(man.kind());
        // A man of a royal kind needs no mark to say so.
        let marked = man.with(Flag::Royal, man.is(Flag::Royal) && !piece.royal);
        Self {
            army: spec.board.army_name(man.army()).into(),
            piece: piece.symbol.clone(),
            cell: spec.board.name(cell).into(),
            board: if man.is(Flag::SecondBoard) { SECOND_BOARD } else { 1 },
            facing: man.facing(),
            marks: MARKS.into_iter().filter(|&(flag, _)| marked.is(flag)).map(|(_, name)| name.into()).collect(),
        }
    }

    fn read(&self, spec: &Spec) -> Result<(Cell, Man), EditorError> {
        let mut man = man_named(spec, &self.army, &self.piece)?;
        man = man.with_facing(self.facing % spec.piece(man.kind()).facings.distinct);
        man = man.with(Flag::SecondBoard, self.board == SECOND_BOARD);
        for (flag, name) in MARKS {
            man = man.with(flag, self.marks.iter().any(|mark| mark == name));
        }
        Ok((cell_named(spec, &self.cell)?, man))
    }
}

fn man_named(spec: &Spec, army: &str, symbol: &str) -> Result<Man, EditorError> {
    let board = &spec.board;
    let army = board.armies().find(|&other| board.army_name(other) == army).ok_or_else(|| unknown("army", army))?;
    let kind = kind_of_symbol(&spec.pieces, symbol).ok_or_else(|| unknown("piece", symbol))?;
    Ok(Man::new(army, kind))
}

fn cell_named(spec: &Spec, name: &str) -> Result<Cell, EditorError> {
    spec.board.cell_named(name).ok_or_else(|| unknown("cell", name))
}

fn region(spec: &Spec, names: &[String]) -> Result<Region, EditorError> {
    names.iter().map(|name| cell_named(spec, name)).collect()
}

fn unknown(what: &'static str, name: &str) -> EditorError {
    EditorError::Unknown { what, name: name.into() }
}

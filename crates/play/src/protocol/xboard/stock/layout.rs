//! Where a game's cells lie on XBoard's squares, and which picture each man has.

use super::screen::{KING, MAX_EVAL, PAWN, POINTER, Screen, Spot, Square, in_case_of};
use hensoku_core::board::{Army, Cell, Shape};
use hensoku_core::game::Game;
use hensoku_core::piece::{Flag, Kind, Man, Piece};
use hensoku_core::ruleset::{SlotForm, Spec};

/// XBoard's pictures by their usual letters. It moves the one marked `.` as a pawn. The king's comes after them all.
const PICTURES: &str = "PNBRQFEACWMOHIJGDV.SUL";
/// So far on from the pictures of chess are some that look like them.
const LOOKALIKES: usize = 11;

/// The plainest picture, and so the first for a man that has none of its own.
const COMMONER: usize = 10;
/// With hands, which take four files.
const WIDEST_WITH_HANDS: i32 = MAX_EVAL - 4;

/// All that a picture tells of a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Face {
    kind: Kind,
    facing: u8,
    badge: Option<Flag>,
}

pub struct Layout {
    blank: Screen,
    /// The cells of the first board, and those of the second if there is one.
    places: Vec<(Cell, bool, Square)>,
    /// For each of XBoard's pictures, its letter and what it shows.
    slots: Vec<Option<(char, Face)>>,
}

impl Layout {
    /// An error says why XBoard cannot show the game.
    pub fn of(spec: &Spec) -> Result<Self, &'static str> {
        let (board, has_two_boards) = (&spec.board, spec.has_two_boards());
        let [files, ranks, levels] = board.extent;
        let panes = levels * (1 + i32::from(has_two_boards));
        let columns = (MAX_EVAL / files).clamp(1, panes);
        let mut blank = Screen::of_holes(columns * files, (panes + columns - 1) / columns * ranks);
        if spec.sides() > 2 {
            return Err("it has only two colours");
        } else if board.shape == Shape::Triangle {
            return Err("it has no triangles");
        } else if spec.slots.iter().any(|slot| matches!(slot.form, SlotForm::Tokens { .. })) {
            return Err("it cannot put a man on top of a token");
        } else if blank.files.max(blank.ranks) > MAX_EVAL {
            return Err("it has at most 16 files and 16 ranks");
        }
        let place = |cell: Cell, is_on_second_board: bool| {
            let [file, rank, level] = board.point(cell);
            let pane = level + levels * i32::from(is_on_second_board);
            (
                cell,
                is_on_second_board,
                Square { file: pane % columns * files + file, rank: pane / columns * ranks + rank },
            )
        };
        let boards = [false, true].into_iter().filter(|&is_on_second_board| has_two_boards || !is_on_second_board);
        let places: Vec<_> =
            boards.flat_map(|across| board.cells.iter().map(move |cell| place(cell, across))).collect();
        places.iter().for_each(|&(.., square)| blank.set(square, Spot::Empty));
        let slots = allot(spec).ok_or("it has too few pictures")?;
        Ok(Self { blank, places, slots })
    }

    pub fn square(&self, cell: Cell, is_on_second_board: bool) -> Square {
        let found = self.places.iter().find(|place| (place.0, place.1) == (cell, is_on_second_board));
        found.map_or(Square { file: 0, rank: 0 }, |place| place.2)
    }

    /// The cell, and whether it is on the second board.
    pub fn cell(&self, square: Square) -> Option<(Cell, bool)> {
        self.places.iter().find(|place| place.2 == square).map(|place| (place.0, place.1))
    }

    pub fn letter(&self, spec: &Spec, man: Man) -> char {
        let badge = badges(spec, spec.piece(man.kind())).find(|&flag| man.is(flag));
        let face = Face { kind: man.kind(), facing: man.facing(), badge };
        self.slots.iter().flatten().find(|slot| slot.1 == face).map_or(POINTER, |slot| slot.0)
    }

    pub fn man(&self, army: Army, letter: char) -> Option<Man> {
        let (_, face) = self.slots.iter().flatten().find(|slot| slot.0 == letter)?;
        let man = Man::new(army, face.kind).with_facing(face.facing);
        Some(face.badge.map_or(man, |flag| man.with(flag, true)))
    }

    pub fn screen(&self, spec: &Spec, men: &[(Cell, Man)], colour_to_move: Army) -> Screen {
        let mut screen = self.blank.clone();
        for &(cell, man) in men {
            let spot = Spot::Man(spec.side_of(man.army()), self.letter(spec, man));
            screen.set(self.square(cell, man.is(Flag::SecondBoard)), spot);
        }
        screen.colour_to_move = colour_to_move;
        screen
    }

    /// The letters of the pictures in their order, with `.` for those that are not used.
    fn table(&self) -> String {
        let letters: String = self.slots.iter().map(|slot| slot.map_or('.', |(letter, _)| letter)).collect();
        format!("{}{POINTER}{KING}", &letters[..PICTURES.len()])
    }

    /// The letter of the man at a place in a hand, counted from its owner's side.
    pub fn letter_in_hand(&self, place: i32) -> Option<char> {
        self.table().chars().filter(|&letter| letter != '.').nth(usize::try_from(place).ok()?)
    }

    /// The line that answers `variant`. Under the parent `bughouse` any man can be dropped, and no capture fills a hand.
    pub fn setup(&self, start: &Game) -> String {
        let (spec, table) = (start.variant.spec(), self.table());
        let held = start.men_to_come().into_iter().map(|man| (man.army(), self.letter(spec, man)));
        let held: Vec<(Army, char)> = held.filter(|_| self.blank.files <= WIDEST_WITH_HANDS).collect();
        let places = table.replace('.', "").rfind(|letter| held.iter().any(|man| man.1 == letter));
        let hands: String = held.iter().map(|&(colour, letter)| in_case_of(colour, letter)).collect();
        format!(
            "setup ({table}{}) {}x{}+{}_bughouse {}{} w - - 0 1",
            table.to_lowercase(),
            self.blank.files,
            self.blank.ranks,
            places.map_or(0, |last| last + 1),
            self.screen(spec, &start.men(), Army::WHITE).men_as_fen(),
            if hands.is_empty() { hands } else { format!("[{hands}]") }
        )
    }
}

/// The flags that change what a man of some kind can do.
fn badges(spec: &Spec, piece: &Piece) -> impl Iterator<Item = Flag> {
    let matters = [(Flag::Royal, !piece.royal), (Flag::Marked, piece.pawn)];
    matters.into_iter().filter(|(flag, matters)| *matters && spec.flags.contains(flag)).map(|(flag, _)| flag)
}

/// Gives each face a picture: the usual one for its letter, if that is free.
fn allot(spec: &Spec) -> Option<Vec<Option<(char, Face)>>> {
    let plain = spec.kinds().map(|kind| Face { kind, facing: 0, badge: None });
    let others = spec.kinds().flat_map(|kind| {
        let turned = (1..spec.piece(kind).facings.notches).map(move |facing| Face { kind, facing, badge: None });
        turned.chain(badges(spec, spec.piece(kind)).map(move |flag| Face { kind, facing: 0, badge: Some(flag) }))
    });
    let usual_slot = |face: Face| {
        let piece = spec.piece(face.kind);
        let slot = PICTURES.find(piece.letter).filter(|_| (piece.letter == PAWN) <= piece.pawn && face.facing == 0);
        let slot = if piece.royal || piece.letter == KING { Some(PICTURES.len()) } else { slot };
        slot.map(|slot| if face.badge.is_some() { slot + LOOKALIKES } else { slot })
    };
    let (mut faces, mut homeless) = (vec![None; PICTURES.len() + 1], Vec::new());
    let is_usable = |slot: usize| PICTURES.get(slot..=slot) != Some(".");
    for face in plain.chain(others) {
        match usual_slot(face).filter(|&slot| faces.get(slot) == Some(&None) && is_usable(slot)) {
            Some(slot) => faces[slot] = Some(face),
            None => homeless.push(face),
        }
    }
    for face in homeless {
        let mut slots = [COMMONER].into_iter().chain(5..PICTURES.len()).chain(1..5);
        let slot = slots.find(|&slot| faces[slot].is_none() && is_usable(slot))?;
        faces[slot] = Some(face);
    }
    let usual_letter = |slot: usize| PICTURES.chars().nth(slot).unwrap_or(KING);
    Some(faces.into_iter().enumerate().map(|(slot, face)| Some((usual_letter(slot), face?))).collect())
}

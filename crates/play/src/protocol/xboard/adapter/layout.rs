//! Where a game's cells lie on XBoard's squares. Levels and a second board are panes, which lie side by side and then
//! in further rows.

use super::pictures::Pictures;
use super::screen::{Contents, MAX_FILES_WITH_HANDS, MAX_SIZE, Screen, Square};
use super::screen_text::in_case_of;
use super::{LayoutError, proposal};
use hensoku_core::board::{Army, Cell, Shape};
use hensoku_core::game::Game;
use hensoku_core::piece::{Flag, Man};
use hensoku_core::ruleset::{SlotForm, Spec};

/// A cell of one of the game's boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub cell: Cell,
    pub is_on_second_board: bool,
}

pub struct Layout {
    pub pictures: Pictures,
    /// The squares that are no cells are holes.
    empty_screen: Screen,
    squares: Vec<(Place, Square)>,
}

impl Layout {
    pub fn new(spec: &Spec) -> Result<Self, LayoutError> {
        let board = &spec.board;
        if spec.sides() > 2 {
            return Err(LayoutError::TooManySides);
        }
        if board.shape == Shape::Triangle {
            return Err(LayoutError::Triangles);
        }
        if spec.slots.iter().any(|slot| matches!(slot.form, SlotForm::Tokens { .. })) {
            return Err(LayoutError::Tokens);
        }

        let [files, ranks, levels] = board.extent;
        let boards = if spec.has_two_boards() { 2 } else { 1 };
        let panes = levels * boards;
        let pane_columns = (MAX_SIZE / files).clamp(1, panes);
        let pane_rows = (panes + pane_columns - 1) / pane_columns;
        let mut empty_screen = Screen::of_holes(pane_columns * files, pane_rows * ranks);
        if empty_screen.files.max(empty_screen.ranks) > MAX_SIZE {
            return Err(LayoutError::TooLarge);
        }

        let mut squares = Vec::new();
        for board_index in 0..boards {
            for cell in board.cells.iter() {
                let [file, rank, level] = board.point(cell);
                let pane = board_index * levels + level;
                let square =
                    Square { file: pane % pane_columns * files + file, rank: pane / pane_columns * ranks + rank };
                empty_screen.set(square, Contents::Empty);
                squares.push((Place { cell, is_on_second_board: board_index == 1 }, square));
            }
        }
        Ok(Self { pictures: Pictures::new(spec)?, empty_screen, squares })
    }

    /// A place that the game does not have lies in the corner.
    pub(super) fn square(&self, wanted: Place) -> Square {
        let found = self.squares.iter().find(|&&(place, _)| place == wanted);
        found.map_or(Square { file: 0, rank: 0 }, |&(_, square)| square)
    }

    pub(super) fn place_at(&self, wanted: Square) -> Option<Place> {
        self.squares.iter().find(|&&(_, square)| square == wanted).map(|&(place, _)| place)
    }

    pub(super) fn cell_at(&self, square: Square) -> Option<Cell> {
        self.place_at(square).map(|place| place.cell)
    }

    /// The screen that shows a game's walls and some men.
    pub(super) fn screen(&self, game: &Game, men: &[(Cell, Man)], colour_to_move: Army) -> Screen {
        let spec = game.variant.spec();
        let mut screen = self.empty_screen.clone();
        screen.colour_to_move = colour_to_move;
        for cell in game.walls().iter() {
            screen.set(self.square(Place { cell, is_on_second_board: false }), self.pictures.wall());
        }
        for &(cell, man) in men {
            let square = self.square(Place { cell, is_on_second_board: man.is(Flag::SecondBoard) });
            screen.set(square, Contents::Man(spec.side_of(man.army()), self.pictures.letter(spec, man)));
        }
        screen
    }

    /// The screen with all the men. A proposed move is shown as made.
    pub(super) fn open_screen(&self, game: &Game) -> Screen {
        let men = proposal::accepted(game).as_ref().unwrap_or(game).men();
        self.screen(game, &men, game.side_to_act())
    }

    /// The line that answers `variant`. Under the parent `bughouse` any man can be dropped, and no capture fills a hand.
    pub(super) fn setup_line(&self, start: &Game) -> String {
        let spec = start.variant.spec();
        let Screen { files, ranks, .. } = self.empty_screen;
        let held_men = if files <= MAX_FILES_WITH_HANDS { start.men_to_come() } else { Vec::new() };

        let mut hands = String::new();
        let mut hand_size = 0;
        for man in held_men {
            let letter = self.pictures.letter(spec, man);
            hands.push(in_case_of(man.army(), letter));
            if let Some(index) = self.pictures.hand_letters().position(|other| other == letter) {
                hand_size = hand_size.max(index + 1);
            }
        }
        if !hands.is_empty() {
            hands = format!("[{hands}]");
        }

        let white = self.pictures.piece_table();
        let black = white.to_lowercase();
        let men = self.screen(start, &start.men(), Army::WHITE).write_men();
        format!("setup ({white}{black}) {files}x{ranks}+{hand_size}_bughouse {men}{hands} w - - 0 1")
    }
}

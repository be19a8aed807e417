//! What there is to draw. It is read from the description that the board in the browser gets, so the two agree.

use hensoku_core::game::Game;
use hensoku_play::drawing::{game_for_page, position_for_page};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub type Point = [f64; 2];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenery {
    pub cells: Vec<Cell>,
    pub seats: Vec<Seat>,
    pub pieces: Vec<Piece>,
    pub boards: u8,
    pub tradition: String,
    pub lattice: Option<Lattice>,
    pub wall_name: Option<String>,
}

#[derive(Deserialize)]
pub struct Cell {
    pub name: String,
    pub level: i32,
    pub shade: usize,
    pub corners: Vec<Point>,
    pub file: char,
    pub rank: i32,
    pub block: Option<String>,
    pub landmark: bool,
}

#[derive(Deserialize)]
pub struct Seat {
    pub name: String,
}

#[derive(Deserialize)]
pub struct Piece {
    pub symbol: String,
    pub name: String,
    pub facings: u8,
    pub royal: bool,
    pub pawn: bool,
    pub likeness: Option<String>,
}

#[derive(Deserialize)]
pub struct Lattice {
    pub lines: Vec<[String; 2]>,
}

#[derive(Deserialize)]
pub struct Position {
    pub men: Vec<Man>,
    pub hands: Vec<HeldMan>,
    pub tokens: Vec<Token>,
    pub walls: Vec<String>,
    pub dice: Vec<Die>,
}

#[derive(Deserialize)]
pub struct Man {
    pub army: String,
    pub piece: String,
    pub cell: String,
    pub facing: u8,
    pub board: u8,
    pub marks: Vec<String>,
}

#[derive(Deserialize, PartialEq)]
pub struct HeldMan {
    pub army: String,
    pub piece: String,
}

#[derive(Deserialize)]
pub struct Token {
    pub army: String,
    pub cell: String,
    pub flipped: bool,
}

#[derive(Deserialize)]
pub struct Die {
    pub face: u8,
    pub piece: Option<String>,
}

impl Scenery {
    pub fn of(game: &Game) -> Self {
        read(game_for_page(game))
    }

    pub fn seat_index(&self, name: &str) -> usize {
        self.seats.iter().position(|seat| seat.name == name).unwrap_or_default()
    }

    pub fn piece(&self, symbol: &str) -> &Piece {
        self.pieces.iter().find(|piece| piece.symbol == symbol).unwrap_or(&self.pieces[0])
    }

    /// How far a seat's forward is from the first seat's, in degrees clockwise.
    pub fn bearing(&self, seat: usize) -> f64 {
        360.0 * seat as f64 / self.seats.len() as f64
    }

    pub fn has_squares(&self) -> bool {
        self.cells[0].corners.len() == 4
    }
}

impl Position {
    pub fn of(game: &Game) -> Self {
        read(position_for_page(game))
    }
}

fn read<T: DeserializeOwned>(description: impl Serialize) -> T {
    serde_json::to_value(description).and_then(serde_json::from_value).expect("a test draws every game")
}

//! All of a game's settings in Fairy-Stockfish's terms: a section's, laid over those of its parent.

use super::keys::COLOURS;
use super::piece_types::{PieceType, Types};
use super::refusal::Place;
use super::squares::Squares;
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub(super) struct Config {
    pub pieces: BTreeMap<PieceType, Piece>,
    /// The moves that a section has given. They outlast the piece.
    pub custom_moves: BTreeMap<PieceType, String>,
    /// For each colour. No squares at all mean no limit.
    pub mobility: BTreeMap<PieceType, [Squares; 2]>,
    pub promoted_types: BTreeMap<PieceType, PieceType>,
    pub promotion_limits: BTreeMap<PieceType, i32>,
    /// The keys that Fairy-Stockfish does not know.
    pub ignored: Vec<Place>,
    /// A key that is missing is false, 0, empty or none.
    settings: BTreeMap<String, (Value, Place)>,
}

#[derive(Clone)]
pub(super) struct Piece {
    /// Upper case.
    pub letter: char,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Value {
    Switch(bool),
    /// Also a rank or a file, counted from 1.
    Number(i32),
    Text(String),
    Squares(Squares),
    Types(Types),
}

impl Config {
    pub fn set(&mut self, key: &str, value: Value, place: Place) {
        self.settings.insert(key.into(), (value, place));
    }

    pub fn is_on(&self, key: &str) -> bool {
        matches!(self.value(key), Some(Value::Switch(true)))
    }

    pub fn number(&self, key: &str) -> i32 {
        if let Some(&Value::Number(number)) = self.value(key) { number } else { 0 }
    }

    pub fn text(&self, key: &str) -> &str {
        if let Some(Value::Text(text)) = self.value(key) { text } else { "" }
    }

    /// The word that a key has, unless that is `none`.
    pub fn word(&self, key: &str) -> Option<&str> {
        Some(self.text(key)).filter(|&word| !word.is_empty() && word != "none")
    }

    pub fn squares(&self, key: &str) -> Squares {
        if let Some(&Value::Squares(squares)) = self.value(key) { squares } else { Squares::NONE }
    }

    pub fn types(&self, key: &str) -> Types {
        if let Some(Value::Types(types)) = self.value(key) { types.clone() } else { Types::new() }
    }

    /// Reads a key for White and for Black.
    pub fn by_colour<T>(&self, key: &str, read: fn(&Self, &str) -> T) -> [T; 2] {
        COLOURS.map(|colour| read(self, &format!("{key}{colour}")))
    }

    /// Where a key is set. For one that each colour has, that is the later of the two places.
    pub fn place(&self, key: &str) -> Place {
        let keys = ["", COLOURS[0], COLOURS[1]].map(|colour| format!("{key}{colour}"));
        let places = keys.iter().filter_map(|key| self.settings.get(key)).map(|(_, place)| place);
        places.max_by_key(|place| place.line).cloned().unwrap_or(Place { key: key.into(), line: None })
    }

    /// Changes a set of types for both colours.
    pub fn edit_types(&mut self, key: &str, edit: impl Fn(&mut Types) -> bool) {
        for colour in COLOURS {
            if let Some((Value::Types(types), _)) = self.settings.get_mut(&format!("{key}{colour}")) {
                edit(types);
            }
        }
    }

    /// The type that has a letter, in either case.
    pub fn type_lettered(&self, letter: char) -> Option<PieceType> {
        let mut pieces = self.pieces.iter();
        pieces.find(|(_, piece)| piece.letter.eq_ignore_ascii_case(&letter)).map(|(&piece_type, _)| piece_type)
    }

    /// A type's moves in Fairy-Stockfish's Betza notation.
    pub fn moves(&self, piece_type: PieceType) -> &str {
        self.custom_moves.get(&piece_type).map_or(piece_type.moves(), String::as_str)
    }

    /// The same settings for a section of another file, where their lines mean nothing.
    pub fn without_lines(mut self) -> Self {
        let of_pieces = self.pieces.values_mut().map(|piece| &mut piece.place);
        for place in self.settings.values_mut().map(|(_, place)| place).chain(of_pieces).chain(&mut self.ignored) {
            place.line = None;
        }
        self
    }

    fn value(&self, key: &str) -> Option<&Value> {
        self.settings.get(key).map(|(value, _)| value)
    }
}

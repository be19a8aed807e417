//! Files of games and positions: PGN, read and written, and EPD. They are read as streams.

mod epd;
mod lexer;
mod replay;
#[cfg(test)]
mod tests;
mod words;
mod write;

use crate::game::Game;
use crate::position::Step;
pub use epd::{Epd, read_epd};
pub use lexer::{GameText, Lexer};
pub use replay::Replayer;
use serde_json::{Value, json};
use std::io::{self, BufReader, Read};
pub use words::read_result;

/// A game whose steps are known to be legal.
#[derive(Clone)]
pub struct Scoresheet {
    pub tags: Tags,
    /// At the end of the main line.
    pub game: Game,
    /// In order, each with the number of steps that come before it.
    pub notes: Vec<(usize, Note)>,
    pub result: String,
}

impl Scoresheet {
    /// The tags and the main line.
    pub fn as_json(&self) -> Value {
        let game = &self.game;
        json!({
            "tags": self.tags.0.iter().cloned().collect::<Value>(),
            "variant": game.variant.name(),
            "fen": game.as_after(0).fen(),
            "steps": game.steps_in(0..game.played()).into_iter().map(|step| game.step_text(step)).collect::<Value>(),
            "result": self.result,
            "outcome": game.outcome().map(|outcome| outcome.to_string()),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Comment(String),
    /// A numeric annotation glyph, such as 2 for a mistake.
    Glyph(u8),
    /// Steps in place of the last turn. Their notes count steps from the start of the game.
    Variation(Vec<Step>, Vec<(usize, Note)>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    /// The event, the date, and the seats if there are three.
    pub fn for_game(event: &str, date: &str, game: &Game) -> Self {
        let (mut tags, spec) = (Self::default(), game.variant.spec());
        tags.set("Event", event);
        tags.set("Date", date);
        if spec.sides() > 2 {
            tags.set("Seats", spec.board.armies().map(|seat| spec.board.army_name(seat)).collect::<Vec<_>>().join(" "));
        }
        tags
    }

    /// A tag's value, whatever the letter case of its name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.0.push((name.into(), value.to_string()));
    }

    /// Names the player of a side, if the game has it.
    pub fn set_player(&mut self, side: usize, name: &str) {
        if let Some(tag) = self.player_tags().get(side).map(|tag| tag.to_string()) {
            self.set(&tag, name);
        }
    }

    /// The tags that hold the players' names, by side.
    pub fn player_tags(&self) -> Vec<&str> {
        self.get("Seats").unwrap_or("White Black").split_whitespace().collect()
    }
}

/// What is wrong with one game of a file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("game {number}, line {line}: {cause}")]
pub struct BadGame {
    pub number: u64,
    pub line: u64,
    pub cause: String,
}

/// The games of a stream of bytes.
pub fn read_games<R: Read>(input: R) -> impl Iterator<Item = io::Result<GameText>> + use<R> {
    Lexer::new(without_bom(input))
}

fn without_bom<R: Read>(input: R) -> impl io::BufRead + use<R> {
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    BufReader::with_capacity(1 << 16, decoded)
}

/// The PGN standard prescribes Latin-1, and most programs write UTF-8.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, Into::into)
}

//! Files of games and positions: PGN, read and written, and EPD. They are read as streams.

mod epd;
mod error;
mod game_text;
mod lexer;
mod movetext;
mod replay;
mod results;
mod scanner;
mod sealed;
mod signs;
mod tags;
mod words;
mod write;
pub mod xboard_ranks;

use crate::game::Game;
use crate::position::Step;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

pub use epd::{Epd, read_epd};
pub use error::{BadGame, PgnError};
pub use game_text::GameText;
pub use lexer::Lexer;
pub use replay::Replayer;
pub use results::parse_result;
pub use tags::Tags;

const BUFFER_BYTES: usize = 1 << 16;

/// A game whose steps are known to be legal.
#[derive(Clone)]
pub struct Scoresheet {
    pub tags: Tags,
    /// At the end of the main line.
    pub game: Game,
    /// In order, each with the number of steps that come before it.
    pub notes: Vec<(usize, Note)>,
    /// Such as `1-0`, or `*` if the game goes on.
    pub result: String,
}

#[derive(Serialize)]
struct ScoresheetJson<'a> {
    tags: Map<String, Value>,
    variant: String,
    /// At the start of the game.
    fen: String,
    steps: Vec<String>,
    result: &'a str,
    outcome: Option<String>,
}

impl Scoresheet {
    /// The tags and the main line.
    pub fn as_json(&self) -> Value {
        let game = &self.game;
        let steps = game.steps_in(0..game.played());
        let json = ScoresheetJson {
            tags: self.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            variant: game.variant.name(),
            fen: game.truncated(0).fen(),
            steps: steps.into_iter().map(|step| game.step_text(step)).collect(),
            result: &self.result,
            outcome: game.outcome().map(|outcome| outcome.to_string()),
        };
        serde_json::to_value(json).expect("strings and lists of them are valid JSON")
    }
}

/// An annotation in a game's moves.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Comment(String),
    /// A numeric annotation glyph (NAG), such as 2 for a mistake.
    Glyph(u8),
    /// Steps in place of the last turn. Their notes count steps from the start of the game.
    Variation(Vec<Step>, Vec<(usize, Note)>),
}

/// The games of a stream of bytes.
pub fn read_games<R: Read>(input: R) -> impl Iterator<Item = io::Result<GameText>> + use<R> {
    Lexer::new(without_bom(input))
}

/// Strips a byte order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass as they are.
fn without_bom<R: Read>(input: R) -> impl BufRead + use<R> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    BufReader::with_capacity(BUFFER_BYTES, decoded)
}

/// The PGN standard prescribes Latin-1, and most programs write UTF-8.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let (text, _had_errors) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes);
    text
}

//! The position editor and its solver. They keep nothing: each request brings its position, so none can tell of
//! hidden men.

mod error;
mod rights;
mod sketch;
mod solver;
#[cfg(test)]
mod tests;

use super::{start_of, with_files};
use crate::drawing::{PageGame, game_for_page};
use hensoku_core::game::{Game, with_history};
use hensoku_core::position::Position;
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::ruleset::{Ruleset, Spec};
use hensoku_core::variant::{Catalogue, OwnFile};
use hensoku_engine::solve::problem::{FairyPiece, fairy_pieces_in, with_pieces};
use rights::{PageRight, page_rights};
use serde::{Deserialize, Serialize};
use sketch::{Sketch, marks_in};

pub use error::EditorError;
pub use solver::{PageSolution, Preview, PreviewedPosition, Problem};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A position of a game, to which a problem may add fairy pieces.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diagram {
    game: String,
    /// As in a [`Setup`](super::Setup).
    #[serde(default)]
    files: Vec<OwnFile>,
    /// Each as `G=grasshopper` or `G=gQ`.
    #[serde(default)]
    pieces: Vec<String>,
    /// Without it, the game's start.
    fen: Option<String>,
}

/// A diagram, and what a person has made of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    diagram: Diagram,
    sketch: Sketch,
}

/// All that the editor needs to begin.
#[derive(Serialize)]
pub struct OpenedDiagram {
    /// With the fairy pieces.
    game: PageGame,
    /// The diagram's fairy pieces, and those that its FEN names by their usual letters.
    pieces: Vec<String>,
    palette: Palette,
    draft: Draft,
}

/// What can be put on the board, besides the men and the walls.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Palette {
    marks: Vec<&'static str>,
    /// What the tokens are called, in the plural.
    token_name: Option<&'static str>,
    /// The fairy pieces whose usual letters are free.
    fairy_pieces: Vec<String>,
}

/// A position in the editor, and what the rules say to it.
#[derive(Serialize)]
pub struct Draft {
    sketch: Sketch,
    fen: String,
    rights: Vec<PageRight>,
    /// Why the position cannot be played.
    fault: Option<String>,
    /// If it can, who has to do what.
    situation: Option<String>,
}

impl Diagram {
    pub fn open(&self, catalogue: &Catalogue) -> Result<OpenedDiagram, EditorError> {
        let (game, pieces) = self.start(catalogue)?;
        let draft = with_history!(game.history(), history => {
            Draft::new(&game, &history.rules, &self.position(&history.rules)?)
        });
        let spec = game.variant.spec();
        let texts = |pieces: &[FairyPiece]| pieces.iter().map(FairyPiece::to_string).collect();
        let palette = Palette {
            marks: marks_in(spec),
            token_name: spec.scenery.token_name,
            fairy_pieces: texts(&fairy_pieces_in(ALPHABET, &game.variant)),
        };
        Ok(OpenedDiagram { game: game_for_page(&game), pieces: texts(&pieces), palette, draft })
    }

    /// The start of the game with its fairy pieces, and those pieces.
    fn start(&self, catalogue: &Catalogue) -> Result<(Game, Vec<FairyPiece>), EditorError> {
        let catalogue = &with_files(catalogue, &self.files)?;
        let plain = start_of(catalogue, &self.game)?;
        let mut pieces = self.pieces.iter().map(|text| text.parse()).collect::<Result<Vec<FairyPiece>, _>>()?;

        // A FEN that reads as it is has no new men, though it has other letters if it is a web address.
        let is_readable = with_history!(plain.history(), history => self.position(&history.rules).is_ok());
        if let Some(fen) = self.fen.as_ref().filter(|_| !is_readable) {
            let mut named = fairy_pieces_in(&piece_letters(plain.variant.spec(), fen), &plain.variant);
            named.retain(|piece| pieces.iter().all(|given| given.letter != piece.letter));
            pieces.extend(named);
        }

        if pieces.is_empty() {
            return Ok((plain, pieces));
        }
        Ok((Game::new(with_pieces(catalogue, &plain.variant, &pieces)?), pieces))
    }

    fn position<const W: usize>(&self, rules: &Ruleset<W>) -> Result<Position<W>, FenError> {
        match &self.fen {
            Some(fen) => rules.read_unvalidated(fen),
            None => Ok(rules.start),
        }
    }
}

impl Edit {
    pub fn apply(&self, catalogue: &Catalogue) -> Result<Draft, EditorError> {
        let (game, _) = self.diagram.start(catalogue)?;
        with_history!(game.history(), history => {
            let rules = &history.rules;
            let pos = self.sketch.position(rules, &self.diagram.position(rules)?)?;
            Ok(Draft::new(&game, rules, &pos))
        })
    }
}

impl Draft {
    fn new<const W: usize>(start: &Game, rules: &Ruleset<W>, pos: &Position<W>) -> Self {
        let fen = rules.fen(pos);
        let mut game = start.clone();
        let fault = game.set_fen(&fen).err().map(|error| match error {
            FenError::Illegal(reason) => reason.to_string(),
            other => other.to_string(),
        });
        let situation = fault.is_none().then(|| game.situation());
        Self { sketch: Sketch::of(rules, pos), fen, rights: page_rights(rules, pos), fault, situation }
    }
}

/// A FEN without the letters that name armies, which would be taken for fairy pieces.
fn piece_letters(spec: &Spec, fen: &str) -> String {
    if spec.board.is_multiplayer() { fen.replace(char::is_lowercase, "") } else { fen.into() }
}

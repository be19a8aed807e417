//! What the rules of a game say about themselves.

use super::Spec;
use crate::piece::Kind;

/// The rules in words, by where a learner meets them. They say "cell", which becomes "square" on a board of squares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose {
    pub gist: Vec<String>,
    pub pieces: Vec<(Kind, String)>,
    pub details: Vec<String>,
    pub house_rules: Vec<String>,
    pub notation: Vec<String>,
}

impl Spec {
    /// Says in a sentence or two what a player has to know before the first move.
    pub fn explain(&mut self, text: impl Into<String>) {
        self.prose.gist.push(text.into());
    }

    /// The same, for a rule that others which come before it in the registry rest on.
    pub fn explain_first(&mut self, text: impl Into<String>) {
        self.prose.gist.insert(0, text.into());
    }

    /// Adds to what is said beside a piece's picture, where the piece is "it".
    pub fn explain_piece(&mut self, kind: Kind, text: impl Into<String>) {
        self.prose.pieces.push((kind, text.into()));
    }

    /// Adds a fine point. It is read apart from the gist, so it names what it is about.
    pub fn explain_detail(&mut self, text: impl Into<String>) {
        self.prose.details.push(text.into());
    }

    /// Adds a point that no published source settles.
    pub fn explain_house_rule(&mut self, text: impl Into<String>) {
        self.prose.house_rules.push(text.into());
    }

    /// Says how the rule's steps are typed. The page leaves this out.
    pub fn explain_notation(&mut self, text: impl Into<String>) {
        self.prose.notation.push(text.into());
    }

    /// What the royal piece is called, for a rule that speaks of the king.
    pub fn king_name(&self) -> String {
        self.pieces.iter().find(|piece| piece.royal).map_or("king", |piece| &piece.name).into()
    }
}

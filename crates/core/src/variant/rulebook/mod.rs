//! A game's rules in words, derived from the same data that the engine plays by.

mod armies;
mod details;
mod differences;
mod likeness;
mod pieces;

use super::{DEFAULT_GAME, Variant, with_ruleset};
use crate::board::Shape;
use crate::english::{capitalised, with_noun};
use crate::rules::Aspect;

pub use pieces::PieceRules;

/// A variant file's note that begins with this is a house rule.
const HOUSE_PREFIX: &str = "House: ";

/// The rules in the order in which a player learns them. A game follows chess wherever they are silent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rulebook {
    /// What a player has to know before the first move, a sentence or two for each point.
    pub differences: Vec<String>,
    /// The unfamiliar ones first, and each promoted form after its base.
    pub pieces: Vec<PieceRules>,
    pub details: Vec<String>,
    /// Points that no published source settles.
    pub house_rules: Vec<String>,
    /// How the game's odd steps are typed.
    pub notation: Vec<String>,
}

impl Variant {
    /// The summaries of its parts. Chess has nothing to add to those of the rules that change it.
    pub fn summary(&self) -> String {
        let parts = self.parts.iter().filter(|part| self.parts.len() == 1 || part.name != DEFAULT_GAME);
        let summaries: Vec<&str> = parts.map(|part| part.summary.as_str()).collect();
        summaries.join(" ").trim().into()
    }

    pub fn rulebook(&self) -> Rulebook {
        let mut book = self.derived_rulebook();
        for note in self.parts.iter().flat_map(|part| &part.notes) {
            match note.strip_prefix(HOUSE_PREFIX) {
                Some(house_rule) => book.house_rules.push(capitalised(house_rule)),
                None => book.details.push(note.clone()),
            }
        }
        book
    }

    /// Whether two games have the same rules and start, whatever they are called.
    pub fn plays_like(&self, other: &Self) -> bool {
        let start = |variant: &Self| with_ruleset!(&variant.ruleset, rules => rules.fen(&rules.start));
        self.derived_rulebook() == other.derived_rulebook() && start(self) == start(other)
    }

    /// Without the notes of the variant files.
    fn derived_rulebook(&self) -> Rulebook {
        let spec = self.spec();
        let prose = &spec.prose;
        let pieces = pieces::describe_all(spec);
        let mut book = Rulebook {
            differences: differences::describe(self, &pieces),
            pieces,
            details: [prose.details.clone(), details::describe(self)].concat(),
            house_rules: prose.house_rules.clone(),
            notation: prose.notation.clone(),
        };

        if spec.board.shape == Shape::Square {
            let lists = [&mut book.differences, &mut book.details, &mut book.house_rules, &mut book.notation];
            for text in lists.into_iter().flatten().chain(book.pieces.iter_mut().map(|piece| &mut piece.text)) {
                *text = with_noun(text, "cell", "square");
            }
        }
        book
    }

    /// Whether a rule has its own word on what becomes of a player who cannot move.
    fn rule_decides_no_move(&self) -> bool {
        self.rules.iter().any(|rule| rule.owns.contains(&Aspect::NoMove))
    }
}

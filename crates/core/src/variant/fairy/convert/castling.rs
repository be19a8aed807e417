//! Finds the men that may castle, and the rights that the start keeps.

use super::super::config::Config;
use super::super::document::{Table, array, string, table};
use super::super::piece_types::Types;
use super::super::refusal::Refusal;
use super::super::squares::{Square, Squares, file_letter, file_of_letter};
use super::{Game, Regions, is_any};

/// The king's wing, and then the queen's.
const WING_LETTERS: [char; 2] = ['K', 'Q'];
const TARGET_KEYS: [&str; 2] = ["castlingKingsideFile", "castlingQueensideFile"];

/// A colour's king, and its rook on each wing.
#[derive(Default)]
struct Castlers {
    king: Option<Square>,
    rooks: [Option<Square>; 2],
}

impl Game<'_> {
    /// Our setting `castling`, if the game has any. This also leaves the start only the rights that can exist.
    pub(super) fn castling(&mut self) -> Result<Option<Table>, Refusal> {
        let rights = [0, 1].map(|colour| self.rights_of(colour));
        let kept = [0, 1].map(|colour| self.rights_text(colour, &self.castlers(colour, &rights[colour])));
        self.start.rights = kept.concat();

        // A right that the start lacks can be had in another position.
        let castlers = [0, 1].map(|colour| {
            if self.config.is_on("castlingDroppedPiece") {
                return self.homes_for_drops(colour);
            }
            self.castlers(colour, &format!("KQ{}", rights[colour]))
        });
        let rooks: Regions = castlers.each_ref().map(|own| own.rooks.into_iter().flatten().collect());
        let kings: Regions = castlers.each_ref().map(|own| own.king.into_iter().collect());
        if !is_any(rooks) {
            return Ok(None);
        }
        self.castling_table(kings, rooks)
    }

    fn castling_table(&self, kings: Regions, rooks: Regions) -> Result<Option<Table>, Refusal> {
        let config = self.config;
        let in_use = |key: &str| -> Types {
            let sets = config.by_colour(key, Config::types).into_iter().zip(rooks);
            sets.filter(|(_, rooks)| rooks.any()).flat_map(|(types, _)| types).collect()
        };
        let king_types = in_use("castlingKingPiece");
        let rook_types = in_use("castlingRookPieces");
        self.refuse_if(king_types.len() > 1, "castlingKingPiece", "castling by another piece for each side")?;
        let letters = |types: &Types| -> String {
            let kinds = self.kinds.iter().filter(|kind| kind.base.is_none() && types.contains(&kind.piece_type));
            kinds.map(|kind| kind.symbol.as_str()).collect()
        };
        if letters(&king_types).is_empty() || letters(&rook_types).is_empty() {
            return Ok(None);
        }

        let homes = |types: &Types| [0, 1].map(|colour| self.start.squares_of(colour, |own| types.contains(&own)));
        let files = TARGET_KEYS.map(|key| string(file_letter(config.number(key).min(self.files) - 1).to_string()));
        let castling = table()
            .with("king", string(letters(&king_types)))
            .with("rook", string(letters(&rook_types)))
            .with("files", array(files))
            .with_if(kings != homes(&king_types), "king_on", self.cells(kings))
            .with_if(rooks != homes(&rook_types), "rooks_on", self.cells(rooks))
            .with_switch("after_drops", config.is_on("castlingDroppedPiece"));
        Ok(Some(castling))
    }

    /// A colour's letters of the castling field, in upper case.
    fn rights_of(&self, colour: usize) -> String {
        let own = self.start.rights.chars().filter(|letter| usize::from(letter.is_lowercase()) == colour);
        own.collect::<String>().to_uppercase()
    }

    /// Where men gate or leap, the letter of a file gives that right to the man on it.
    fn rights_text(&self, colour: usize, castlers: &Castlers) -> String {
        let wings = WING_LETTERS.into_iter().zip(castlers.rooks).filter(|(_, rook)| rook.is_some());
        let mut text: String = wings.map(|(letter, _)| letter).collect();
        if self.has_gating() || self.has_first_leaps() {
            let men = self.start.squares_of(colour, |_| true) & self.castling_rank(colour);
            let has_man = |letter: &char| men.iter().any(|[file, _]| file_letter(file).eq_ignore_ascii_case(letter));
            text.extend(self.rights_of(colour).chars().filter(|letter| !WING_LETTERS.contains(letter)).filter(has_man));
        }
        if colour == 0 { text } else { text.to_lowercase() }
    }

    fn castling_rank(&self, colour: usize) -> Squares {
        self.ranks_where(|rank| rank == self.config.number("castlingRank"))[colour]
    }

    /// The men that some letters give the right to castle.
    fn castlers(&self, colour: usize, letters: &str) -> Castlers {
        let config = self.config;
        let men_of = |key: &str| -> Vec<Square> {
            let types = &config.by_colour(key, Config::types)[colour];
            (self.start.squares_of(colour, |own| types.contains(&own)) & self.castling_rank(colour)).iter().collect()
        };
        let king = match men_of("castlingKingPiece")[..] {
            [only] => Some(only),
            ref several => several.iter().copied().find(|[file, _]| file + 1 == config.number("castlingKingFile")),
        };
        let Some([king_file, _]) = king.filter(|_| config.is_on("castling")) else { return Castlers::default() };

        let rooks = men_of("castlingRookPieces");
        let mut castlers = Castlers { king, ..Castlers::default() };
        for letter in letters.chars() {
            let rook = match letter {
                'K' => rooks.iter().rfind(|[file, _]| *file < config.number("castlingRookKingsideFile")),
                'Q' => rooks.iter().find(|[file, _]| file + 1 >= config.number("castlingRookQueensideFile")),
                _ => rooks.iter().find(|[file, _]| Some(*file) == file_of_letter(&letter.to_string())),
            };
            let Some(&rook @ [file, _]) = rook else { continue };
            let wing = usize::from(file < king_file);
            if config.number(TARGET_KEYS[wing]) <= self.files {
                castlers.rooks[wing] = Some(rook);
            }
        }
        castlers
    }

    /// Where a king and its rooks have to be dropped if they are to castle.
    fn homes_for_drops(&self, colour: usize) -> Castlers {
        let rank = self.castling_rank(colour).when(self.config.is_on("castling"));
        let on_file = |key: &str| rank.iter().find(|[file, _]| file + 1 == self.config.number(key).min(self.files));
        let rooks = [on_file("castlingRookKingsideFile"), on_file("castlingRookQueensideFile")];
        Castlers { king: on_file("castlingKingFile"), rooks }
    }
}

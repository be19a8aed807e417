//! The families of the gallery. They follow from the settings of a game, so none has to be compiled.

use hensoku_core::definition::Setting;
use serde::Serialize;

const RULES_OF_DICE_AND_SECRETS: [&str; 4] = ["dice", "three_dice", "kriegspiel", "secret_setup"];
const KEYS_OF_ODD_BOARDS: [&str; 3] = ["shape", "levels", "armies"];

/// In the order of the gallery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) enum Family {
    #[serde(rename = "Your own")]
    Own,
    #[serde(rename = "New rules")]
    NewRules,
    #[serde(rename = "New pieces and boards")]
    NewArmies,
    Shogi,
    #[serde(rename = "Xiangqi and janggi")]
    Xiangqi,
    #[serde(rename = "Makruk and shatranj")]
    Shatranj,
    #[serde(rename = "Hexagons, levels and more players")]
    OddBoards,
    #[serde(rename = "Dice and secrets")]
    DiceAndSecrets,
    #[serde(rename = "Beyond chess")]
    BeyondChess,
}

impl Family {
    /// `game` and `chess` have all that they inherit.
    pub fn of(game: &Setting, chess: &Setting) -> Self {
        let has = |table: &str, key: &str| game.get(table).is_some_and(|table| table.enabled(key).is_some());
        if RULES_OF_DICE_AND_SECRETS.iter().any(|rule| has("rules", rule)) {
            return Self::DiceAndSecrets;
        }
        if KEYS_OF_ODD_BOARDS.iter().any(|key| has("board", key)) {
            return Self::OddBoards;
        }

        // Chess hands this key down, even to a game that switches it off.
        let descends_from_chess = game.get("en_passant").is_some();
        if !descends_from_chess {
            return Self::by_pieces(game);
        }
        let is_as_in_chess = |key: &&str| game.get(key).map(Setting::to_json) == chess.get(key).map(Setting::to_json);
        if ["board", "pieces"].iter().all(is_as_in_chess) { Self::NewRules } else { Self::NewArmies }
    }

    fn by_pieces(game: &Setting) -> Self {
        let pieces = || game.get("pieces").into_iter().flat_map(Setting::entries);
        let some_piece_has = |key: &str| pieces().any(|(_, piece)| piece.enabled(key).is_some());
        if pieces().any(|(symbol, _)| symbol.starts_with('+')) {
            Self::Shogi
        } else if some_piece_has("confined_to") {
            Self::Xiangqi
        } else if some_piece_has("royal") && some_piece_has("promotes_to") {
            Self::Shatranj
        } else {
            Self::BeyondChess
        }
    }
}

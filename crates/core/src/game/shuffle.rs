//! A random start, as in Chess960.

use super::Game;
use crate::Random;
use crate::piece::Kind;
use crate::ruleset::{Castling, Spec};
use rand::seq::SliceRandom;

/// A back rank may have no valid order at all, so the search for one has to end.
const MAX_SHUFFLES: usize = 1000;

/// The index of the castling rights among a FEN's fields.
const CASTLING_FIELD: usize = 2;

impl Game {
    /// The same game with its back ranks in another order: like men on different colours, and the king between the
    /// rooks. A game that has no castling, or no such order, is returned as it is.
    pub fn shuffled(&self, random: &mut Random) -> Self {
        let spec = self.variant.spec();
        let mut game = self.clone();
        let Some(castling) = &spec.castling else { return game };

        let fen = self.fen();
        let top_rank = fen.split('/').next().unwrap_or_default();
        let mut letters: Vec<char> = top_rank.to_uppercase().chars().collect();
        // The rank has to be full, and of men that are one letter each.
        if !letters.iter().all(char::is_ascii_alphabetic) {
            return game;
        }

        for _ in 0..MAX_SHUFFLES {
            letters.shuffle(random);
            if is_valid_order(spec, castling, &letters)
                && game.set_fen(&with_back_ranks(&fen, top_rank, &String::from_iter(&letters))).is_ok()
            {
                break;
            }
        }
        game
    }
}

/// Whether the king stands between two rooks, and each pair of colourbound men on different colours.
fn is_valid_order(spec: &Spec, castling: &Castling, letters: &[char]) -> bool {
    let files_of = |kind: Kind| -> Vec<usize> {
        let letter = spec.piece(kind).letter;
        (0..letters.len()).filter(|&file| letters[file] == letter).collect()
    };
    let [king] = files_of(castling.king)[..] else { return false };
    let [left_rook, right_rook] = castling.rooks.flat_map(files_of).collect::<Vec<_>>()[..] else { return false };

    let is_pair_on_one_colour = |kind: Kind| matches!(files_of(kind)[..], [one, other] if one % 2 == other % 2);
    let mut colourbound = spec.kinds().filter(|&kind| spec.is_colourbound(kind));
    left_rook.min(right_rook) < king && king < left_rook.max(right_rook) && !colourbound.any(is_pair_on_one_colour)
}

/// The FEN with `new_rank`, in capitals, in place of Black's `old_rank` and of White's, and with every right to castle.
fn with_back_ranks(fen: &str, old_rank: &str, new_rank: &str) -> String {
    let fen = fen.replacen(old_rank, &new_rank.to_lowercase(), 1).replacen(&old_rank.to_uppercase(), new_rank, 1);
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields[CASTLING_FIELD] = "KQkq";
    fields.join(" ")
}

//! A random start, as in Chess960.

use super::Game;
use crate::Random;
use rand::seq::SliceRandom;

impl Game {
    /// The same game with its back ranks in another order: like men on different colours, and the king between the rooks.
    pub fn shuffled(&self, random: &mut Random) -> Self {
        let (spec, fen) = (self.variant.spec(), self.fen());
        let last_rank = fen.split('/').next().unwrap_or_default();
        let mut men: Vec<char> = last_rank.to_uppercase().chars().collect();
        let Some(castling) = spec.castling.as_ref().filter(|_| men.iter().all(char::is_ascii_alphabetic)) else {
            return self.clone();
        };
        for _ in 0..1000 {
            men.shuffle(random);
            let files = |kind| (0..men.len()).filter(|&file| men[file] == spec.piece(kind).letter).collect::<Vec<_>>();
            let mut colourbound = spec.kinds().filter(|&kind| spec.is_colourbound(kind)).map(files);
            let is_fair = colourbound.all(|files| !matches!(files[..], [one, other] if (one + other) % 2 == 0));
            let can_castle = matches!((&files(castling.king)[..], &files(castling.rook)[..]), ([king], [left, right]) if left < king && king < right);
            let (rank, mut game) = (String::from_iter(&men), self.clone());
            let fen = fen.replacen(last_rank, &rank.to_lowercase(), 1).replacen(&last_rank.to_uppercase(), &rank, 1);
            let mut fields: Vec<&str> = fen.split(' ').collect();
            fields[2] = "KQkq";
            if is_fair && can_castle && game.set_fen(&fields.join(" ")).is_ok() {
                return game;
            }
        }
        self.clone()
    }
}

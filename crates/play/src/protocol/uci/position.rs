//! The command `position`.

use super::{Uci, report, split_at_keyword, split_before_any};
use crate::output::say;
use crate::protocol::error::UciError;
use crate::protocol::null_move;
use hensoku_core::game::Game;
use hensoku_core::words::split_word;

const NULL_MOVE: &str = "0000";

impl Uci {
    pub(super) fn set_position(&mut self, arguments: &str) -> Result<(), UciError> {
        let new_moves = self.moves_after_last_position(arguments);
        self.position_arguments = arguments.into();
        self.has_position = false;

        let game = self.session.sitting.edit();
        let (start, all_moves) = split_at_keyword(arguments, "moves");
        if new_moves.is_none() {
            set_start(game, start)?;
        }
        for word in words(new_moves.unwrap_or(all_moves)) {
            if word == NULL_MOVE {
                null_move::play(game)?;
            } else {
                game.play_text(word)?;
            }
        }

        self.has_position = true;
        Ok(())
    }

    /// The steps that a command adds to the last one. A GUI sends the whole game at each turn, and to replay a long one
    /// would take more than a short increment.
    fn moves_after_last_position<'a>(&self, arguments: &'a str) -> Option<&'a str> {
        // A game that an option has compiled anew has no steps.
        if !self.has_position || self.session.game().played() == 0 {
            return None;
        }
        arguments.strip_prefix(&self.position_arguments)?.strip_prefix(' ')
    }
}

fn set_start(game: &mut Game, start: &str) -> Result<(), UciError> {
    let (unknown, from_keyword) = split_before_any(start, &["startpos", "fen"]);
    let (keyword, rest) = split_word(from_keyword);
    let bad_position = || UciError::BadPosition { start: start.into() };
    match keyword.as_str() {
        "startpos" => {
            game.restart();
            // To skip steps that lack their `moves`, or a FEN, would be to search another position.
            if words(rest).any(|word| word.contains('/') || game.read_step(word).is_ok()) {
                return Err(bad_position());
            }
            skip(rest);
        }
        "fen" => {
            for warning in game.set_fen(rest)? {
                say!("info string warning: {warning}");
            }
        }
        _ => return Err(bad_position()),
    }
    skip(unknown);
    Ok(())
}

fn skip(text: &str) {
    if !text.is_empty() {
        report(UciError::UnknownArgument { command: "position", text: text.into() });
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| symbol == ',' || symbol.is_whitespace()).filter(|word| !word.is_empty())
}

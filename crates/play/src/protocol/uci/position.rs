//! The command `position`.

use super::{Dialect, Uci, report, split_at_keyword, split_before_any};
use crate::output::say;
use crate::protocol::error::UciError;
use crate::protocol::null_move;
use hensoku_core::game::Game;
use hensoku_core::ruleset::StepError;
use hensoku_core::ruleset::fen::from_sfen;
use hensoku_core::words::split_word;

const NULL_MOVE: &str = "0000";

impl Uci {
    pub(super) fn set_position(&mut self, arguments: &str) -> Result<(), UciError> {
        let shortcut = self.shortcut_to(arguments);
        self.position_arguments = arguments.into();
        self.has_position = false;
        self.banned_steps.clear();

        let game = self.session.sitting.edit();
        let moves = if let Some((kept_steps, new_moves)) = shortcut {
            game.go_back_to(kept_steps);
            new_moves
        } else {
            let (start, all_moves) = split_at_keyword(arguments, "moves");
            set_start(game, start, self.dialect)?;
            all_moves
        };
        for word in words(moves) {
            if word == NULL_MOVE {
                null_move::play(game)?;
            } else {
                let text = self.dialect.read_steps(game, word);
                game.play_text(&text).map_err(|error| StepError { text: word.into(), ..error })?;
            }
        }

        self.has_position = true;
        Ok(())
    }

    /// How many steps of the last command can stay, and the moves that follow them. A GUI sends the whole game at each
    /// turn, with another end if the engine has pondered on the wrong reply. To replay a long one would take much of a
    /// short increment.
    fn shortcut_to<'a>(&self, arguments: &'a str) -> Option<(usize, &'a str)> {
        let last_arguments = &self.position_arguments;
        let same_bytes = arguments.bytes().zip(last_arguments.bytes()).take_while(|(new, last)| new == last).count();
        let fork = arguments.as_bytes()[..same_bytes].iter().rposition(|&byte| byte == b' ')?;
        let dropped_moves = words(&last_arguments[fork..]);

        // A game that an option has compiled anew has no steps.
        let game = self.session.game();
        let kept_steps = game.played().checked_sub(dropped_moves.clone().count())?;
        let dropped_steps = game.steps_in(kept_steps..game.played());
        let are_last_steps = dropped_moves.eq(dropped_steps.into_iter().map(|step| game.step_text(step)));
        (self.has_position && kept_steps > 0 && are_last_steps).then(|| (kept_steps, &arguments[fork..]))
    }
}

fn set_start(game: &mut Game, start: &str, dialect: Dialect) -> Result<(), UciError> {
    let (unknown, from_keyword) = split_before_any(start, &["startpos", "fen", "sfen"]);
    let (keyword, rest) = split_word(from_keyword);
    let bad_position = || UciError::BadPosition { start: start.into() };
    match keyword.as_str() {
        "startpos" => {
            game.restart();
            // To skip steps that lack their `moves`, or a FEN, would be to search another position.
            if words(rest).any(|word| word.contains('/') || game.read_step(&dialect.read_steps(game, word)).is_ok()) {
                return Err(bad_position());
            }
            skip(rest);
        }
        "fen" => set_fen(game, &dialect.read_fen(game.variant.spec(), rest))?,
        "sfen" => set_fen(game, from_sfen(rest).as_deref().unwrap_or(rest))?,
        _ => return Err(bad_position()),
    }
    skip(unknown);
    Ok(())
}

fn set_fen(game: &mut Game, fen: &str) -> Result<(), UciError> {
    for warning in game.set_fen(fen)? {
        say!("info string warning: {warning}");
    }
    Ok(())
}

fn skip(text: &str) {
    if !text.is_empty() {
        report(UciError::UnknownArgument { command: "position", text: text.into() });
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|symbol: char| symbol == ',' || symbol.is_whitespace()).filter(|word| !word.is_empty())
}

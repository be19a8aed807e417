//! Where XBoard's text differs from the engine's own.

use super::offer::is_native;
use crate::protocol::letters::{with_initials, without_initials};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::xboard_ranks::{self, shift_ranks};
use hensoku_core::position::Step;
use hensoku_core::ruleset::{Outcome, WHOLE};
use hensoku_engine::search::Assessment;

/// The score of a mate, before its distance is added.
pub const MATE: i32 = 100_000;

/// Ends a move of shogi that could have promoted.
const DEFERRAL_SIGN: char = '=';

const EN_PASSANT_FIELD: usize = 3;
/// The most characters of a command that an error repeats.
const MAX_ECHO_LENGTH: usize = 100;

/// XBoard drops an engine that writes one of these phrases, so each has a stand-in.
const FATAL_PHRASES: [(&str, &str); 3] =
    [("not found", "missing"), ("No such file", "No file"), ("Permission denied", "No permission")];

/// XBoard ignores an `Illegal move` line that has one of these in it.
const WORDS_THAT_HIDE_ILLEGAL_MOVE: [&str; 13] = [
    "?", "name", "rating", "result", "board", "bk", "computer", "variant", "hint", "random", "depth", "draw", "analyze",
];

/// How steps and FENs are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    XBoard,
    /// The extended protocol changes nothing.
    Own,
}

impl Notation {
    /// A turn in the engine's own notation.
    pub fn read_turn(self, game: &Game, text: &str) -> String {
        if self == Self::Own {
            return text.into();
        }
        let text = text.trim_end_matches(DEFERRAL_SIGN);
        if counts_from_zero(game) { shift_ranks(text, 1) } else { text.into() }
    }

    pub fn write_step(self, game: &Game, step: Step) -> String {
        if self == Self::Own {
            return game.step_text(step);
        }
        match game.castling_sign(step) {
            Some(sign) if game.variant.spec().is_shuffled() => sign.into(),
            _ => with_xboards_ranks(game, game.step_text(step)),
        }
    }

    /// The turns of a line.
    pub fn write_turns(self, game: &Game, steps: &[Step]) -> Vec<String> {
        let write_turn = |turn: &[Step]| turn.iter().map(|&step| self.write_step(game, step)).collect::<Vec<_>>();
        game.turns(steps).into_iter().map(|turn| write_turn(turn).join(",")).collect()
    }

    /// A FEN in the engine's own notation.
    pub(super) fn read_fen(self, game: &Game, text: &str) -> String {
        let mut fields: Vec<String> = text.split_whitespace().map(String::from).collect();
        // XBoard lists captured men as a hand even where they cannot be dropped.
        if !game.variant.spec().has_hands
            && let Some(men) = fields.first_mut()
            && let Some(hand) = men.find('[')
        {
            men.truncate(hand);
        }
        if let Some(men) = fields.first_mut() {
            *men = without_initials(game.variant.spec(), men);
        }
        // After the men and the side to move, any field but a rule's own may name cells.
        for field in fields.iter_mut().skip(2).filter(|field| !field.contains('=')) {
            *field = self.read_turn(game, field);
        }
        fields.join(" ")
    }
}

fn counts_from_zero(game: &Game) -> bool {
    xboard_ranks::counts_from_zero(&game.variant.spec().board)
}

fn with_xboards_ranks(game: &Game, text: String) -> String {
    if counts_from_zero(game) { shift_ranks(&text, -1) } else { text }
}

/// The present position as XBoard writes it, without the fields that rules add.
pub fn write_fen(game: &Game) -> String {
    let mut fields: Vec<String> = usual_fields(&game.fen()).into_iter().map(String::from).collect();
    fields[0] = with_xboards_letters(game, &fields[0]);
    if counts_from_zero(game) {
        fields[EN_PASSANT_FIELD] = shift_ranks(&fields[EN_PASSANT_FIELD], -1);
    }
    fields.join(" ")
}

/// The fields of a FEN, but for those that rules add.
pub fn usual_fields(fen: &str) -> Vec<&str> {
    let mut fields = fen.split(' ');
    let men = fields.next();
    men.into_iter().chain(fields.filter(|field| !field.contains(['=', '+']))).collect()
}

fn with_xboards_letters(game: &Game, men: &str) -> String {
    if is_native(&game.variant) { with_initials(game.variant.spec(), men) } else { men.into() }
}

/// White's men and Black's, as the lines of an `edit` command.
pub fn write_men(game: &Game) -> [String; 2] {
    [write_army(game, Army::WHITE), write_army(game, Army::BLACK)]
}

fn write_army(game: &Game, army: Army) -> String {
    let spec = game.variant.spec();
    let mut lines = String::new();
    for (cell, man) in game.men() {
        if man.army() == army {
            let letter = with_xboards_letters(game, &spec.piece(man.kind()).symbol);
            lines += &format!("{letter}{}\n", spec.board.name(cell));
        }
    }
    with_xboards_ranks(game, lines)
}

pub(super) fn write_score(assessment: Assessment) -> i32 {
    match assessment.mate {
        Some(turns) if assessment.centipawns > 0 => MATE + turns,
        Some(turns) => -MATE + turns,
        None => assessment.centipawns,
    }
}

/// XBoard knows only three results, so the larger share of a point counts as a win.
pub(super) fn write_outcome(outcome: Outcome) -> String {
    const HALF: u8 = WHOLE / 2;
    let result = match outcome.share(Army::WHITE) {
        0 | HALF | WHOLE => return outcome.to_string(),
        share if share > HALF => "1-0",
        _ => "0-1",
    };
    format!("{result} {{{}, {}}}", outcome.reason, outcome.score())
}

/// Text that XBoard will not mistake for something else, wherever it stands in a line.
pub(super) fn harmless(text: &str) -> String {
    let mut text = text.replace(char::is_control, " ");
    for (phrase, stand_in) in FATAL_PHRASES {
        text = text.replace(phrase, stand_in);
    }
    text
}

/// The start of something that XBoard has sent, to be repeated in an error.
pub(super) fn echo(text: &str) -> String {
    harmless(&text.chars().take(MAX_ECHO_LENGTH).collect::<String>())
}

/// The line that makes XBoard take back a ply. It has the reason, unless XBoard would then ignore it.
pub(super) fn illegal_move(reason: &str, text: &str) -> String {
    let reason = harmless(reason).replace(['(', ')'], "");
    if WORDS_THAT_HIDE_ILLEGAL_MOVE.iter().any(|word| reason.contains(word)) {
        format!("Illegal move: {}", echo(text))
    } else {
        format!("Illegal move ({reason}): {}", echo(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_shift_but_counters_and_rolls_do_not() {
        assert_eq!(shift_ranks("a10a9q", -1), "a9a8q");
        assert_eq!(shift_ranks("roll3,b0c2", 1), "roll3,b1c3");
        assert_eq!(shift_ranks("12", 1), "12");
    }
}

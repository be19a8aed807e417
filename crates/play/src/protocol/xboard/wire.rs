//! Where XBoard's text differs from the engine's own.

use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::{Outcome, WHOLE};
use hensoku_engine::search::Assessment;

/// The score of a mate, before its distance is added.
pub const MATE: i32 = 100_000;

/// On a board of exactly ten ranks, XBoard counts them from 0.
fn counts_from_zero(game: &Game) -> bool {
    let board = &game.variant.spec().board;
    board.is_flat_square() && board.extent[1] == 10
}

/// Adds to every number that follows a file's letter.
fn shift_ranks(text: &str, change: i32) -> String {
    let symbols: Vec<char> = text.chars().collect();
    let mut shifted = String::new();
    for run in symbols.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let run: String = run.iter().collect();
        let follows_file = shifted.ends_with(|c: char| c.is_ascii_alphabetic()) && !shifted.ends_with("roll");
        shifted +=
            &run.parse::<u8>().ok().filter(|_| follows_file).map_or(run, |rank| (i32::from(rank) + change).to_string());
    }
    shifted
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    XBoard,
    /// The extended protocol changes nothing.
    Own,
}

impl Notation {
    pub fn read_turn(self, game: &Game, text: &str) -> String {
        if self == Self::XBoard && counts_from_zero(game) { shift_ranks(text, 1) } else { text.into() }
    }

    pub fn write_step(self, game: &Game, step: Step) -> String {
        match game.castling_sign(step) {
            _ if self == Self::Own => game.step_text(step),
            Some(sign) if game.variant.spec().is_shuffled() => sign.into(),
            _ if counts_from_zero(game) => shift_ranks(&game.step_text(step), -1),
            _ => game.step_text(step),
        }
    }

    /// The turns of a line.
    pub fn write_turns(self, game: &Game, steps: &[Step]) -> Vec<String> {
        let write = |&step: &Step| self.write_step(game, step);
        game.turns(steps).iter().map(|turn| turn.iter().map(write).collect::<Vec<_>>().join(",")).collect()
    }

    /// XBoard lists captured men as a hand even where they cannot be dropped.
    pub fn read_fen(self, game: &Game, text: &str) -> String {
        let mut fields: Vec<String> = text.split_whitespace().map(String::from).collect();
        if let Some(men) = fields.first_mut().filter(|_| !game.variant.spec().has_hands) {
            men.truncate(men.find('[').unwrap_or(men.len()));
        }
        let cells = fields.iter_mut().skip(2).filter(|field| !field.contains('='));
        cells.for_each(|field| *field = self.read_turn(game, field));
        fields.join(" ")
    }
}

/// The record's position, as XBoard writes it.
pub fn write_fen(game: &Game) -> String {
    let mut fields: Vec<String> = game.fen().split(' ').map(String::from).collect();
    fields.retain(|field| !field.contains(['=', '+']));
    if counts_from_zero(game) {
        fields[3] = shift_ranks(&fields[3], -1);
    }
    fields.join(" ")
}

/// Each side's men, as the lines of an `edit` command.
pub fn write_men(game: &Game) -> [String; 2] {
    let (spec, men) = (game.variant.spec(), game.men());
    [Army::WHITE, Army::BLACK].map(|army| {
        let own = men.iter().filter(|(_, man)| man.army() == army);
        let lines: String =
            own.map(|&(cell, man)| format!("{}{}\n", spec.piece(man.kind()).letter, spec.board.name(cell))).collect();
        if counts_from_zero(game) { shift_ranks(&lines, -1) } else { lines }
    })
}

pub fn write_score(assessment: Assessment) -> i32 {
    assessment.mate.map_or(assessment.centipawns, |turns| turns + if assessment.centipawns > 0 { MATE } else { -MATE })
}

/// XBoard knows only three results, so the larger share of a point counts as a win.
pub fn write_outcome(outcome: Outcome) -> String {
    match outcome.share(Army::WHITE) {
        share if share % (WHOLE / 2) == 0 => outcome.to_string(),
        share => {
            format!("{} {{{}, {}}}", if share > WHOLE / 2 { "1-0" } else { "0-1" }, outcome.reason, outcome.score())
        }
    }
}

/// Text that XBoard will not mistake for something else, wherever it stands in a line.
pub fn harmless(text: &str) -> String {
    let traps = [("not found", "missing"), ("No such file", "No file"), ("Permission denied", "No permission")];
    traps.iter().fold(text.replace(char::is_control, " "), |text, (trap, safe)| text.replace(trap, safe))
}

/// XBoard ignores an `Illegal move` line that has one of certain words in it.
pub fn illegal_move(reason: &str, text: &str) -> String {
    const TRAPS: [&str; 13] = [
        "?", "name", "rating", "result", "board", "bk", "computer", "variant", "hint", "random", "depth", "draw",
        "analyze",
    ];
    let reason = harmless(reason).replace(['(', ')'], "");
    let text: String = harmless(text).chars().take(100).collect();
    if TRAPS.iter().any(|trap| reason.contains(trap)) {
        format!("Illegal move: {text}")
    } else {
        format!("Illegal move ({reason}): {text}")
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

//! What a line from an XBoard engine means. Letter case counts, and all that the protocol does not define is chatter.

use crate::referee::Evaluation;
use hensoku_core::pgn::parse_result;
use hensoku_play::protocol::dialect::MATE;

const OLD_RESIGNATIONS: [&str; 4] = ["White resigns", "Black resigns", "computer resigns", "opponent mates"];
const OLD_CLAIMS: [&str; 6] =
    ["White mates", "Black mates", "computer mates", "checkmate", "game is a draw", "Draw by"];
const ILLEGAL_MOVE: [&str; 2] = ["Illegal move", "illegal move"];
/// How engines begin a line about a command that they do not know, in any letter case.
const COMPLAINTS: [&str; 4] = ["error", "illegal", "invalid", "unknown"];
/// An old engine calls any of these that it does not know an illegal move.
const DISPENSABLE_COMMANDS: [&str; 15] = [
    "xboard", "protover", "accepted", "rejected", "new", "level", "st", "post", "easy", "time", "otim", "white",
    "black", "result", "ping",
];

pub enum XBoardLine<'a> {
    /// `move MOVE`, or with a number `NUMBER ... MOVE`.
    Move {
        text: &'a str,
        is_numbered: bool,
    },
    Resignation,
    /// That the game is over, with the shares if the line has them.
    Claim(Option<Vec<u8>>),
    IllegalMove,
    Thinking(Evaluation),
    Chatter,
}

impl<'a> XBoardLine<'a> {
    pub fn read(line: &'a str) -> Self {
        let begins_with_any = |phrases: &[&str]| phrases.iter().any(|phrase| begins_with(line, phrase));
        if begins_with_any(&ILLEGAL_MOVE) {
            let is_about_command = DISPENSABLE_COMMANDS.iter().any(|command| rejects(line, command));
            return if is_about_command { Self::Chatter } else { Self::IllegalMove };
        }
        if begins_with_any(&OLD_RESIGNATIONS) {
            return Self::Resignation;
        }
        if begins_with_any(&OLD_CLAIMS) || line == "Draw" {
            return Self::Claim(None);
        }

        let words: Vec<&str> = line.split_whitespace().collect();
        if let Some(shares) = words.first().and_then(|word| parse_result(word)) {
            return if line.contains("resign") { Self::Resignation } else { Self::Claim(Some(shares)) };
        }
        match words[..] {
            ["move"] => Self::Move { text: "", is_numbered: false },
            ["move", text, ..] => Self::Move { text, is_numbered: false },
            [number, "...", text, ..] if is_move_number(number) => Self::Move { text, is_numbered: true },
            ["resign", ..] => Self::Resignation,
            [depth, score, ..] => read_thinking(depth, score).map_or(Self::Chatter, Self::Thinking),
            _ => Self::Chatter,
        }
    }
}

/// Whether a line complains of a command, as `Error (unknown command): sd` and `Illegal move: sd 2` do.
pub fn rejects(line: &str, command: &str) -> bool {
    let lower_case = line.to_lowercase();
    if !COMPLAINTS.iter().any(|word| begins_with(&lower_case, word)) {
        return false;
    }
    let echo = line.split_once([':', ')']).map_or(line, |(_, echo)| echo);
    echo.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty()) == Some(command)
}

/// In whole words.
fn begins_with(line: &str, phrase: &str) -> bool {
    line.strip_prefix(phrase).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn is_move_number(word: &str) -> bool {
    word.strip_suffix('.').unwrap_or(word).parse::<u32>().is_ok()
}

fn read_thinking(depth: &str, score: &str) -> Option<Evaluation> {
    let depth = depth.trim_end_matches(['.', '&']).parse().ok()?;
    let score: i64 = score.parse().ok()?;
    let is_mate = score.unsigned_abs() >= MATE.unsigned_abs().into();
    let score = if is_mate { score % i64::from(MATE) } else { score };
    Some(Evaluation::reported(depth, score, is_mate))
}

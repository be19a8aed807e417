//! Reads a `startFen` as leniently as Fairy-Stockfish does, and writes it strictly.

use super::config::Config;
use super::piece_types::PieceType;
use super::refusal::Cause;
use super::squares::{Square, Squares};
use std::collections::BTreeMap;

/// A field such as `+1+0` counts the checks that have been given, out of so many.
const CHECKS_ON_LICHESS: u32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Man {
    /// As it is written.
    pub letter: char,
    /// That of the letter, even if the man is promoted.
    pub piece_type: PieceType,
    /// It has a `+` before it.
    pub is_promoted: bool,
    /// It has a `~` after it.
    pub was_pawn: bool,
}

impl Man {
    /// 0 for White, and 1 for Black.
    pub fn colour(&self) -> usize {
        usize::from(self.letter.is_lowercase())
    }
}

#[derive(Default)]
pub(super) struct Start {
    pub men: BTreeMap<Square, Man>,
    pub held: Vec<Man>,
    pub stars: Squares,
    pub is_black_to_move: bool,
    /// The letters of the castling field.
    pub rights: String,
    pub en_passant: Option<String>,
    /// How many checks each side has yet to give.
    pub checks: Option<[u32; 2]>,
    /// The halfmove clock and the number of the move.
    counters: Vec<u16>,
    /// The symbols that are no piece's letter. They take no square.
    pub unknown: Vec<char>,
}

impl Start {
    /// Missing squares are empty, and those past the edge of the board do not count.
    pub fn read(config: &Config) -> Result<Self, Cause> {
        let text = config.text("startFen").replace(" [", "[");
        let mut fields = text.split_whitespace();
        let first = fields.next().unwrap_or_default();
        let (board, hands) = first.split_once('[').unwrap_or((first, ""));

        let mut start = Self::default();
        let mut rows = board.split('/');
        for (rank, row) in (0..config.number("maxRank")).rev().zip(&mut rows) {
            start.read_row(config, row, rank)?;
        }
        let hands = rows.next().filter(|row| row.chars().all(char::is_alphabetic)).unwrap_or(hands);
        start.held =
            hands.chars().filter(|c| c.is_alphabetic()).filter_map(|letter| start.man(config, letter)).collect();

        start.is_black_to_move = fields.next() == Some("b");
        for (index, field) in fields.enumerate() {
            start.read_field(field, index == 0);
        }
        Ok(start)
    }

    fn read_row(&mut self, config: &Config, row: &str, rank: i32) -> Result<(), Cause> {
        let mut file = 0;
        let mut symbols = row.chars().peekable();
        while file < config.number("maxFile")
            && let Some(symbol) = symbols.next()
        {
            if let Some(digit) = symbol.to_digit(10) {
                let units = symbols.next_if(char::is_ascii_digit).and_then(|units| units.to_digit(10));
                file += units.map_or(digit, |units| 10 * digit + units) as i32;
                continue;
            }
            if symbol == '*' {
                self.stars = self.stars | Squares::one([file, rank]);
                file += 1;
                continue;
            }

            let is_promoted = symbol == '+';
            let letter = if is_promoted { symbols.next().unwrap_or(symbol) } else { symbol };
            let was_pawn = symbols.next_if_eq(&'~').is_some();
            let Some(man) = self.man(config, letter) else { continue };
            if is_promoted && !config.promoted_types.contains_key(&man.piece_type) {
                return Err(Cause::NoPromotedForm(letter));
            }
            self.men.insert([file, rank], Man { is_promoted, was_pawn, ..man });
            file += 1;
        }
        Ok(())
    }

    fn man(&mut self, config: &Config, letter: char) -> Option<Man> {
        let piece_type = config.type_lettered(letter);
        if piece_type.is_none() {
            self.unknown.push(letter);
        }
        Some(Man { letter, piece_type: piece_type?, is_promoted: false, was_pawn: false })
    }

    /// The fields after the side to move are told apart by their form.
    fn read_field(&mut self, field: &str, is_first: bool) {
        if let Ok(counter) = field.parse() {
            self.counters.push(counter);
        } else if let Some(checks) = read_checks(field) {
            self.checks = Some(checks);
        } else if is_first {
            self.rights = field.chars().filter(char::is_ascii_alphabetic).collect();
        } else if Squares::named(field).is_some() {
            self.en_passant = Some(field.into());
        }
    }

    /// The men on the board and in hand.
    pub fn all_men(&self) -> impl Iterator<Item = &Man> {
        self.men.values().chain(&self.held)
    }

    /// Where a side's men of some types stand.
    pub fn squares_of(&self, colour: usize, is_wanted: impl Fn(PieceType) -> bool) -> Squares {
        let is_wanted = |man: &Man| man.colour() == colour && !man.is_promoted && is_wanted(man.piece_type);
        self.men.iter().filter(|(_, man)| is_wanted(man)).map(|(&square, _)| square).collect()
    }

    pub fn fen(&self, files: i32, ranks: i32) -> String {
        let rows: Vec<String> = (0..ranks).rev().map(|rank| self.row_text(files, rank)).collect();
        let held: String = self.held.iter().map(|man| man.letter).collect();
        let hands = if held.is_empty() { held } else { format!("[{held}]") };
        let side = if self.is_black_to_move { 'b' } else { 'w' };
        let rights = if self.rights.is_empty() { "-" } else { &self.rights };
        let en_passant = self.en_passant.as_deref().unwrap_or("-");
        let checks = self.checks.map(|[white, black]| format!(" {white}+{black}")).unwrap_or_default();
        let clock = self.counters.first().unwrap_or(&0);
        let number = self.counters.get(1).unwrap_or(&1);
        format!("{}{hands} {side} {rights} {en_passant}{checks} {clock} {number}", rows.join("/"))
    }

    fn row_text(&self, files: i32, rank: i32) -> String {
        let symbol = |file: i32| match self.men.get(&[file, rank]) {
            Some(man) if man.is_promoted => Some(format!("+{}", man.letter)),
            Some(man) if man.was_pawn => Some(format!("{}~", man.letter)),
            Some(man) => Some(man.letter.to_string()),
            None => self.stars.contains([file, rank]).then(|| "*".into()),
        };
        let symbols: Vec<Option<String>> = (0..files).map(symbol).collect();
        let runs = symbols.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
    }
}

fn read_checks(field: &str) -> Option<[u32; 2]> {
    let given = field.strip_prefix('+');
    let (white, black) = given.unwrap_or(field).split_once('+')?;
    let counts = [white.parse().ok()?, black.parse().ok()?];
    Some(if given.is_some() { counts.map(|count| CHECKS_ON_LICHESS.saturating_sub(count)) } else { counts })
}

//! Lays a section over the settings of its parent.

use super::config::{Config, Piece, Value};
use super::ini::{Entry, Section};
use super::keys::{COLOURS, Form, Key};
use super::piece_types::{PieceType, Types};
use super::refusal::{Cause, Refusal};
use super::squares::{MAX_FILES, MAX_RANKS, Squares, file_of_letter};
use crate::words::list;
use std::ops::RangeInclusive;

/// The value that stands for nothing.
const DASH: &str = "-";

/// Fairy-Stockfish takes any word but `true` as false. With these, that is also what their author meant.
const WORDS_FOR_FALSE: [&str; 7] = ["false", "no", "off", "none", "0", DASH, ""];

const MAX_NUMBER: i32 = 10_000;

/// Where pawns have their double step, if only one of the two old keys is given.
const SECOND_RANK: i32 = 2;

impl Config {
    pub fn apply(&mut self, section: &Section, is_built_in: bool) -> Result<(), Refusal> {
        let mut known = Vec::new();
        for entry in &section.entries {
            match Key::named(&entry.key, is_built_in) {
                Some(key) => known.push((key, entry)),
                None => self.ignored.push(entry.place()),
            }
        }

        known.sort_by_key(|(key, _)| key.stage);
        for (key, entry) in known {
            self.apply_entry(&key, entry, section).map_err(|cause| entry.place().refuse(cause))?;
        }
        self.settle_double_steps();
        Ok(())
    }

    fn apply_entry(&mut self, key: &Key, entry: &Entry, section: &Section) -> Result<(), Cause> {
        let text = entry.value.as_str();
        let value = match key.form {
            Form::Switch => Some(Value::Switch(read_switch(text)?)),
            Form::Number => Some(Value::Number(read_number(text, 0..=MAX_NUMBER)?)),
            Form::Rank => Some(Value::Number(read_number(text, 1..=MAX_RANKS)?)),
            Form::File => Some(Value::Number(read_file(text)?)),
            Form::Text => Some(Value::Text(text.into())),
            Form::Word(words) => Some(Value::Text(read_word(text, words)?)),
            Form::Squares => Some(Value::Squares(read_squares(text)?)),
            Form::Type => self.read_type(text).map(Value::Types),
            Form::Types => (!text.is_empty()).then(|| Value::Types(self.read_types(text))),
            Form::DropOnTop => read_switch(text)?.then(|| Value::Text("top".into())),
            _ => return self.apply_special(key, entry, section),
        };
        for (target, value) in key.targets.iter().zip(value.iter().cycle()) {
            self.set(target, value.clone(), entry.place());
        }
        Ok(())
    }

    /// For the keys that do more than to replace a value.
    fn apply_special(&mut self, key: &Key, entry: &Entry, section: &Section) -> Result<(), Cause> {
        let text = entry.value.as_str();
        let read_rank = |text: &str| read_number(text, 1..=MAX_RANKS);
        match key.form {
            Form::Piece(piece_type) => self.define_piece(piece_type, entry),
            Form::Mobility(piece_type, colour) => {
                self.mobility.entry(piece_type).or_default()[colour] = read_squares(text)?;
            }
            Form::Promotions => self.add_promotions(entry),
            Form::Limits => self.add_limits(entry)?,
            Form::PromotionRank => self.set_ranks(key, read_rank(text)?..=self.number("maxRank"), entry),
            Form::DoubleStepRank => {
                let rank = |key: &str| section.get(key).map_or(Ok(SECOND_RANK), |entry| read_rank(&entry.value));
                self.set_ranks(key, rank("doubleStepRankMin")?..=rank("doubleStepRank")?, entry);
            }
            _ => {}
        }
        Ok(())
    }

    /// A piece that gets a letter takes it from any other, and anything but a letter removes the piece.
    fn define_piece(&mut self, piece_type: PieceType, entry: &Entry) {
        let mut symbols = entry.value.chars();
        let Some(letter) = symbols.next().filter(char::is_ascii_alphabetic) else {
            return self.remove_piece(piece_type);
        };
        if let Some(other) = self.type_lettered(letter) {
            self.remove_piece(other);
        }
        self.pieces.insert(piece_type, Piece { letter: letter.to_ascii_uppercase(), place: entry.place() });

        if piece_type == PieceType::King {
            self.custom_moves.remove(&piece_type);
            self.set("wazirKing", Value::Switch(false), entry.place());
        }
        let moves = symbols.as_str().trim_start().trim_start_matches(':');
        if moves.is_empty() || matches!(piece_type, PieceType::Predefined(_)) {
            return;
        }
        self.custom_moves.insert(piece_type, moves.into());
        if moves.contains('e') {
            self.edit_types("enPassantTypes", |types| types.insert(piece_type));
        }
    }

    fn remove_piece(&mut self, piece_type: PieceType) {
        self.pieces.remove(&piece_type);
        self.edit_types("promotionPieceTypes", |types| types.remove(&piece_type));
    }

    /// A letter that no piece has changes nothing.
    fn read_type(&self, text: &str) -> Option<Types> {
        let types = self.read_types(text.get(..1)?);
        (!types.is_empty() || text.starts_with(DASH)).then_some(types)
    }

    /// The set ends at the first symbol that is no piece's letter.
    fn read_types(&self, text: &str) -> Types {
        let read = |symbol: char| if symbol == '*' { Some(PieceType::Any) } else { self.type_lettered(symbol) };
        text.chars().filter(|symbol| !symbol.is_whitespace()).map_while(read).collect()
    }

    /// The pairs of a list such as `p:g s:g`, as far as the first that names no piece.
    fn read_pairs<'a>(&self, text: &'a str) -> Vec<(PieceType, &'a str)> {
        let parts: Vec<&str> = text.split([':', ' ']).filter(|part| !part.is_empty()).collect();
        let read = |&[letter, value]: &[&'a str; 2]| Some((self.type_lettered(letter.parse().ok()?)?, value));
        parts.as_chunks().0.iter().map_while(read).collect()
    }

    fn add_promotions(&mut self, entry: &Entry) {
        for (base, letter) in self.read_pairs(&entry.value) {
            match letter.parse().ok().and_then(|letter| self.type_lettered(letter)) {
                Some(promoted) => self.promoted_types.insert(base, promoted),
                None if letter == DASH => self.promoted_types.remove(&base),
                None => break,
            };
        }
        self.set(&entry.key, Value::Text(entry.value.clone()), entry.place());
    }

    fn add_limits(&mut self, entry: &Entry) -> Result<(), Cause> {
        for (piece_type, limit) in self.read_pairs(&entry.value) {
            self.promotion_limits.insert(piece_type, read_number(limit, 0..=MAX_NUMBER)?);
        }
        self.set(&entry.key, Value::Text(entry.value.clone()), entry.place());
        Ok(())
    }

    /// Sets White's and Black's region to some ranks, as each counts them.
    fn set_ranks(&mut self, key: &Key, ranks: RangeInclusive<i32>, entry: &Entry) {
        let white = Squares::ALL.select(|[_, rank]| ranks.contains(&(rank + 1)));
        let black = white.mirrored(self.number("maxRank"));
        for (target, region) in key.targets.iter().zip([white, black]) {
            self.set(target, Value::Squares(region), entry.place());
        }
    }

    /// The switch and the regions put each other out, so an heir that wants double steps back has to give both.
    fn settle_double_steps(&mut self) {
        let has_region = self.by_colour("doubleStepRegion", Self::squares).into_iter().any(Squares::any);
        if self.is_on("doubleStep") && has_region {
            return;
        }
        let place = self.place("doubleStep");
        self.set("doubleStep", Value::Switch(false), place.clone());
        for colour in COLOURS {
            self.set(&format!("doubleStepRegion{colour}"), Value::Squares(Squares::NONE), place.clone());
        }
    }
}

fn read_switch(text: &str) -> Result<bool, Cause> {
    if text != "true" && !WORDS_FOR_FALSE.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Err(Cause::bad_value(text, "true or false"));
    }
    Ok(text == "true")
}

/// What follows the digits does not count.
fn read_number(text: &str, range: RangeInclusive<i32>) -> Result<i32, Cause> {
    let digits = text.split(|symbol: char| !symbol.is_ascii_digit()).next().unwrap_or_default();
    let number = digits.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| Cause::bad_value(text, format!("a number from {} to {}", range.start(), range.end())))
}

fn read_file(text: &str) -> Result<i32, Cause> {
    let file = file_of_letter(text).map(|file| file + 1).or(read_number(text, 1..=MAX_FILES).ok());
    file.ok_or_else(|| Cause::bad_value(text, format!("the letter or the number of one of {MAX_FILES} files")))
}

fn read_word(text: &str, words: &[&str]) -> Result<String, Cause> {
    if !words.contains(&text) {
        return Err(Cause::bad_value(text, list(words, "or")));
    }
    Ok(text.into())
}

fn read_squares(text: &str) -> Result<Squares, Cause> {
    let mut squares = Squares::NONE;
    for word in text.split_whitespace().take_while(|&word| word != DASH) {
        squares = squares | Squares::named(word).ok_or_else(|| Cause::bad_value(word, "a square, a rank or a file"))?;
    }
    Ok(squares)
}

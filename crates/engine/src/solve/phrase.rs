//! A line of a written solution. Its moves know how they are reached, so that a board can show them.

use hensoku_core::position::Step;
use std::fmt;
use std::ops::Add;

const INDENT: &str = "  ";

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub words: Vec<Word>,
}

/// A move, or the text between two moves.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    /// From the problem's position to the end of the move, with `Step::NONE` for a turn that goes by. Plain text has
    /// none.
    pub steps: Vec<Step>,
}

impl Phrase {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::of_move(text.into(), Vec::new())
    }

    pub(super) fn of_move(text: String, steps: Vec<Step>) -> Self {
        Self { words: vec![Word { text, steps }] }
    }

    pub(super) fn join(phrases: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        phrases.into_iter().reduce(|joined, next| joined + separator + next).unwrap_or_default()
    }

    pub(super) fn indented(self) -> Self {
        Self::plain(INDENT) + self
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        self.words.iter().flat_map(|word| word.text.bytes())
    }
}

impl Add for Phrase {
    type Output = Self;

    fn add(mut self, next: Self) -> Self {
        for word in next.words {
            match self.words.last_mut() {
                Some(last) if last.steps.is_empty() && word.steps.is_empty() => last.text.push_str(&word.text),
                _ => self.words.push(word),
            }
        }
        self
    }
}

impl Add<&str> for Phrase {
    type Output = Self;

    fn add(self, text: &str) -> Self {
        self + Self::plain(text)
    }
}

/// Phrases that read alike are equal, however their moves are reached.
impl PartialEq for Phrase {
    fn eq(&self, other: &Self) -> bool {
        self.bytes().eq(other.bytes())
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.words.iter().try_for_each(|word| f.write_str(&word.text))
    }
}

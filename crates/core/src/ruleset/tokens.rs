//! Tokens: two-sided counters that lie under the men. All of one army's are kept in one slot.

use crate::board::{Board, Cell, Cells};
use crate::words::quoted;
use arrayvec::ArrayVec;

/// How many tokens an army can have.
const MAX_TOKENS: usize = 2;

// A token is packed as its cell in the low byte, with two flags above.
const FLIPPED: u32 = 1 << 8;
const PRESENT: u32 = 1 << 9;
const BITS_PER_TOKEN: usize = 10;

/// Follows the cell of a flipped token in text.
const FLIPPED_SUFFIX: &str = "/1";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Token {
    pub cell: Cell,
    pub is_flipped: bool,
}

impl Token {
    #[inline]
    fn bits(self) -> u32 {
        let flipped = if self.is_flipped { FLIPPED } else { 0 };
        PRESENT | flipped | u32::from(self.cell)
    }

    fn read(board: &Board, text: &str) -> Result<Self, TokensError> {
        let name = text.strip_suffix(FLIPPED_SUFFIX).unwrap_or(text);
        let cell = board.cell_named(name).ok_or_else(|| TokensError::UnknownCell(text.into()))?;
        Ok(Self { cell, is_flipped: name != text })
    }

    fn text(self, board: &Board) -> String {
        let suffix = if self.is_flipped { FLIPPED_SUFFIX } else { "" };
        format!("{}{suffix}", board.name(self.cell))
    }
}

/// An army's tokens as the bits of a slot. They are packed in the order of their cells, so equal sets have equal bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tokens(pub u32);

impl Tokens {
    /// Packs as many of the first tokens as an army can have.
    pub fn of(tokens: impl IntoIterator<Item = Token>) -> Self {
        let mut tokens: ArrayVec<Token, MAX_TOKENS> = tokens.into_iter().take(MAX_TOKENS).collect();
        tokens.sort_unstable();

        let mut bits = 0;
        for (index, token) in tokens.iter().enumerate() {
            bits |= token.bits() << (BITS_PER_TOKEN * index);
        }
        Self(bits)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Token> {
        (0..MAX_TOKENS)
            .map(move |index| self.0 >> (BITS_PER_TOKEN * index))
            .filter(|bits| bits & PRESENT != 0)
            .map(|bits| Token { cell: bits as Cell, is_flipped: bits & FLIPPED != 0 })
    }

    #[inline(always)]
    pub fn cells<const W: usize>(self) -> Cells<W> {
        self.iter().map(|token| token.cell).collect()
    }

    /// Reads `a2,h2/1`, or `-` for none.
    pub(super) fn read(board: &Board, text: &str) -> Result<Self, TokensError> {
        let words = text.split(',').filter(|&word| word != "-");
        let tokens = words.map(|word| Token::read(board, word)).collect::<Result<Vec<_>, _>>()?;
        if tokens.len() > MAX_TOKENS {
            return Err(TokensError::TooMany);
        }
        Ok(Self::of(tokens))
    }

    /// The tokens as FEN writes them.
    pub fn text(self, board: &Board) -> String {
        if self.0 == 0 {
            return "-".into();
        }
        self.iter().map(|token| token.text(board)).collect::<Vec<_>>().join(",")
    }
}

/// Why a text is not an army's tokens.
#[derive(Clone, Debug, thiserror::Error)]
pub enum TokensError {
    #[error("{} is no cell of this board, or cell and /1", quoted(.0))]
    UnknownCell(String),
    #[error("an army has at most {MAX_TOKENS}")]
    TooMany,
}

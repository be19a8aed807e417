//! A second layer: an army's two-sided tokens, which lie under the men and are kept in one slot.

use crate::board::{Board, Cell, Cells};
use crate::words::quoted;
use arrayvec::ArrayVec;

const BITS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Token {
    pub cell: Cell,
    pub is_flipped: bool,
}

/// In the order of their cells, so that equal layers have equal bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tokens(pub u32);

impl Tokens {
    pub const MOST: usize = 2;

    /// Takes the first `MOST` tokens.
    pub fn of(tokens: impl IntoIterator<Item = Token>) -> Self {
        let mut tokens: ArrayVec<Token, { Self::MOST }> = tokens.into_iter().take(Self::MOST).collect();
        tokens.sort_unstable();
        let bits = |token: &Token| 0x200 | u32::from(token.is_flipped) << 8 | u32::from(token.cell);
        Self(tokens.iter().rev().fold(0, |all, token| all << BITS | bits(token)))
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Token> {
        let present = (0..Self::MOST).map(move |index| self.0 >> (BITS * index)).filter(|bits| bits & 0x200 != 0);
        present.map(|bits| Token { cell: bits as Cell, is_flipped: bits & 0x100 != 0 })
    }

    #[inline(always)]
    pub fn cells<const W: usize>(self) -> Cells<W> {
        self.iter().map(|token| token.cell).collect()
    }

    /// Reads `a2,h2/1`, or `-` for none.
    pub fn read(board: &Board, text: &str) -> Result<Self, String> {
        let read = |word: &str| {
            let name = word.strip_suffix("/1").unwrap_or(word);
            let cell =
                board.cell_named(name).ok_or(format!("{} is no cell of this board, or cell and /1", quoted(word)))?;
            Ok(Token { cell, is_flipped: name != word })
        };
        let tokens = text.split(',').filter(|&word| word != "-").map(read).collect::<Result<Vec<_>, String>>()?;
        if tokens.len() > Self::MOST {
            Err(format!("an army has at most {}", Self::MOST))
        } else {
            Ok(Self::of(tokens))
        }
    }

    pub fn text(self, board: &Board) -> String {
        let word = |token: Token| format!("{}{}", board.name(token.cell), if token.is_flipped { "/1" } else { "" });
        if self.0 == 0 { "-".into() } else { self.iter().map(word).collect::<Vec<_>>().join(",") }
    }
}

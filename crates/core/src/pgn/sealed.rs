//! The sealed moves of a game with hidden men. They stand in one comment, as digits that tell a casual reader nothing.
//! There is no key: whoever runs the program can open them.

use super::game_text::{GameText, Token};
use super::results::UNFINISHED;
use super::{Lexer, PgnError, Scoresheet};

/// The tag of a sealed game. Its value is the format's number.
pub(super) const SEALED_TAG: &str = "Sealed";
const FORMAT: &str = "1";

const BYTES_PER_WORD: usize = 32;
const HEX: u32 = 16;

impl Scoresheet {
    /// From now on the moves are written sealed, for as long as the game goes on with men hidden.
    pub fn seal(&mut self) {
        self.tags.set(SEALED_TAG, FORMAT);
    }

    pub(super) fn is_sealed(&self) -> bool {
        self.tags.get(SEALED_TAG).is_some() && self.result == UNFINISHED && self.game.has_secrets()
    }
}

/// The running sum of the bytes, in hexadecimal. So a move looks different each time that it comes.
pub(super) fn seal(movetext: &str) -> String {
    let mut digits = String::new();
    let mut sum = 0_u8;
    for bytes in movetext.as_bytes().chunks(BYTES_PER_WORD) {
        for &byte in bytes {
            sum = sum.wrapping_add(byte);
            digits += &format!("{sum:02x}");
        }
        digits.push(' ');
    }
    digits
}

/// Puts the moves in place of the comment, if a game is sealed.
pub(super) fn unseal(game: &mut GameText) -> Result<(), PgnError> {
    // Whoever has typed moves into a sealed game means those.
    if game.tags.get(SEALED_TAG).is_none() || game.has_moves {
        return Ok(());
    }
    if game.tags.get(SEALED_TAG) != Some(FORMAT) {
        return Err(PgnError::LaterSeal);
    }
    let Some(Token::Comment(digits)) = game.tokens.first().map(|located| &located.token) else {
        return Err(PgnError::DamagedSeal);
    };
    let movetext = decode(digits).ok_or(PgnError::DamagedSeal)?;

    // The result comes last, so it shows that nothing is cut off.
    let opened = Lexer::new(&movetext[..]).flatten().next();
    let whole = opened.filter(|opened| opened.error.is_none() && opened.result.is_some());
    game.tokens = whole.ok_or(PgnError::DamagedSeal)?.tokens;
    for located in &mut game.tokens {
        located.line = game.line;
    }
    Ok(())
}

fn decode(text: &str) -> Option<Vec<u8>> {
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    let digits: Vec<u32> = symbols.map(|symbol| symbol.to_digit(HEX)).collect::<Option<_>>()?;

    let mut bytes = Vec::new();
    let mut last_sum = 0;
    for pair in digits.chunks(2) {
        let &[high, low] = pair else { return None };
        let sum = (HEX * high + low) as u8;
        bytes.push(sum.wrapping_sub(last_sum));
        last_sum = sum;
    }
    Some(bytes)
}

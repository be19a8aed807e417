//! What the derived evaluation hands to a network.

/// How many terms of the derived evaluation a network weighs anew.
pub const TERMS: usize = 8;

/// The game phase when all the men are there. The endgame is 0.
pub const FULL_PHASE: i32 = 256;

const WHOLE: usize = 0;
const CONSTANT: usize = 1;
const FIRST_PART: usize = 2;

/// The value of the constant term, whose weight is the network's output bias.
const CONSTANT_CENTIPAWNS: i32 = 100;

/// The derived evaluation, taken apart.
#[derive(Clone, Copy, Debug)]
pub struct EvalTerms {
    /// In centipawns: the whole evaluation, a constant, and then its parts. With two seats the last is the rules' own.
    pub terms: [i32; TERMS],
    pub phase: i32,
}

impl EvalTerms {
    /// The terms that `parts` leave over are 0.
    #[inline(always)]
    pub fn new<const N: usize>(whole: i32, phase: i32, parts: [i32; N]) -> Self {
        let mut terms = [0; TERMS];
        terms[WHOLE] = whole;
        terms[CONSTANT] = CONSTANT_CENTIPAWNS;
        terms[FIRST_PART..FIRST_PART + N].copy_from_slice(&parts);
        Self { terms, phase }
    }

    /// The derived evaluation itself.
    #[inline]
    pub fn whole(&self) -> i32 {
        self.terms[WHOLE]
    }
}

//! The size and form of a network.

use serde::{Deserialize, Serialize};

pub const WIDTHS_IN_WORDS: &str = "16, 32, or a multiple of 64 up to 2048";
const WIDEST: usize = 2048;
const MAX_OUTPUT_BUCKETS: usize = 16;

/// Threat features are summed afresh at each evaluation, so they reach no more neurons than registers can hold.
pub const MAX_THREAT_NEURONS: usize = 64;

/// How a network stands to the derived evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// It is added to the derived evaluation, which leaves it less to learn
    Correction,
    /// It takes the place of the derived evaluation, which makes the search faster
    Standalone,
    /// It has no neurons, and only weighs the terms of the derived evaluation anew
    Terms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Architecture {
    pub form: Form,
    /// The values in each perspective's accumulator.
    pub width: usize,
    /// How many of them, from the first, the threat features reach.
    pub threat_width: usize,
    /// The sets of output weights. The number of men on the board chooses one.
    pub output_buckets: usize,
    /// Each perspective is mirrored when its king is on the right, if the game is the same from left to right.
    pub mirrors: bool,
}

impl Architecture {
    /// What tunes the terms alone.
    pub const TERMS: Self = Self { form: Form::Terms, width: 16, threat_width: 0, output_buckets: 1, mirrors: false };

    pub fn is_width(width: usize) -> bool {
        matches!(width, 16 | 32) || (width.is_multiple_of(64) && (1..=WIDEST).contains(&width))
    }

    pub fn is_sound(&self) -> bool {
        let most_threat_width = if self.form == Form::Correction { self.width.min(MAX_THREAT_NEURONS) } else { 0 };
        Self::is_width(self.width)
            && (self.threat_width == 0 || Self::is_width(self.threat_width))
            && self.threat_width <= most_threat_width
            && (1..=MAX_OUTPUT_BUCKETS).contains(&self.output_buckets)
    }
}

//! The size and form of a network.

use serde::{Deserialize, Serialize};

/// What `Architecture::is_valid_width` accepts, for messages.
pub const WIDTHS_IN_WORDS: &str = "16, 32, or a multiple of 64 up to 2048";
const MAX_WIDTH: usize = 2048;
const MAX_OUTPUT_BUCKETS: usize = 16;

/// Threat features are summed afresh at each evaluation, so they reach no more neurons than registers can hold.
pub const MAX_THREAT_NEURONS: usize = 64;

/// How a network stands to the derived evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// The network is added to the derived evaluation, which leaves it less to learn.
    Correction,
    /// The network takes the place of the derived evaluation, which makes the search faster.
    Standalone,
    /// There are no neurons. The terms of the derived evaluation are only weighed anew.
    Terms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Architecture {
    pub form: Form,
    /// The neurons in each perspective's accumulator.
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

    /// Whether an accumulator can have so many neurons.
    pub fn is_valid_width(width: usize) -> bool {
        matches!(width, 16 | 32) || (width.is_multiple_of(64) && (1..=MAX_WIDTH).contains(&width))
    }

    /// Whether a network can have this architecture.
    pub fn is_sound(&self) -> bool {
        let max_threat_width = if self.form == Form::Correction { self.width.min(MAX_THREAT_NEURONS) } else { 0 };
        Self::is_valid_width(self.width)
            && (self.threat_width == 0 || Self::is_valid_width(self.threat_width))
            && self.threat_width <= max_threat_width
            && (1..=MAX_OUTPUT_BUCKETS).contains(&self.output_buckets)
    }
}

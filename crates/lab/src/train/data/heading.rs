//! The first line of a file of self-play: its format, and the rules that its games were played under.

use crate::train::DataError;
use hensoku_core::lines::bounded_lines;
use hensoku_core::variant::Variant;
use hensoku_engine::net::Identity;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::io::BufRead;

/// The format that this version writes, and the newest that it reads.
pub const FORMAT: u32 = 2;
pub const LINE_MEGABYTES: usize = 16;
/// How a heading of any format begins.
pub const SIGNATURE: &[u8] = b"{\"hensoku_games\":";

#[derive(Deserialize)]
struct Version {
    hensoku_games: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Heading {
    #[serde(rename = "hensoku_games")]
    pub format: u32,
    game: Identity,
    /// Format 1 does not record them.
    #[serde(default)]
    settings: Map<String, Value>,
}

impl Heading {
    pub fn line(variant: &Variant) -> Vec<u8> {
        let heading = Self { format: FORMAT, game: Identity::of(variant), settings: variant.rule_settings() };
        let mut line = serde_json::to_vec(&heading).expect("a heading is plain data");
        line.push(b'\n');
        line
    }

    /// Refuses a file of anything but this game.
    pub fn read(input: &mut impl BufRead, variant: &Variant) -> Result<Self, DataError> {
        let line = match bounded_lines(input, LINE_MEGABYTES).next() {
            Some(Ok(line)) if line.ends_with(b"\n") => line,
            Some(Err(error)) => return Err(error.into()),
            _ => return Err(DataError::Foreign),
        };
        match serde_json::from_slice(&line) {
            Ok(Version { hensoku_games: 1..=FORMAT }) => {}
            Ok(Version { hensoku_games: found @ 1.. }) => return Err(DataError::TooNew { found, newest: FORMAT }),
            _ => return Err(DataError::Foreign),
        }
        let heading: Self = serde_json::from_slice(&line).map_err(|_| DataError::Foreign)?;
        heading.game.admit(variant)?;
        if heading.format > 1 {
            heading.admit_settings(&variant.rule_settings())?;
        }
        Ok(heading)
    }

    fn admit_settings(&self, wanted: &Map<String, Value>) -> Result<(), DataError> {
        let mut keys = wanted.keys().chain(self.settings.keys());
        match keys.find(|&key| wanted.get(key) != self.settings.get(key)) {
            Some(key) => Err(DataError::OtherRules(hensoku_core::words::one_line(key))),
            None => Ok(()),
        }
    }
}

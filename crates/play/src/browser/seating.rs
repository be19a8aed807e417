//! A room's seats and clocks as PGN tags, so that a game that is saved as PGN opens as it was.

use super::clocks::Clocks;
use super::players::checked_duration;
use super::{Players, Room};
use hensoku_core::game::Game;
use hensoku_core::pgn::Tags;

/// Each seat's skill level, such as `- 3`.
const LEVELS: &str = "HensokuLevels";
/// In `LEVELS`, a person's seat.
const PERSON: &str = "-";
/// The engine's time for a turn in a game without clocks.
const SECONDS: &str = "HensokuSeconds";
/// The seconds that each seat has left, and the increment, such as `590.0 600.0 +5`.
const CLOCKS: &str = "HensokuClocks";

/// The players that a PGN was saved with. If it does not say, or makes no sense, people have all the seats.
pub(super) fn saved_players(tags: &Tags, game: &Game) -> Players {
    read_players(tags, game).unwrap_or_else(|| Players::only_persons(game))
}

fn read_players(tags: &Tags, game: &Game) -> Option<Players> {
    let level = |word: &str| if word == PERSON { Some(None) } else { word.parse().ok().map(Some) };
    let mut players = Players::only_persons(game);
    players.skills = tags.get(LEVELS)?.split_whitespace().map(level).collect::<Option<_>>()?;
    if let Some(seconds) = tags.get(SECONDS) {
        players.seconds = seconds.parse().ok()?;
    }
    players.check(game).ok()?;
    Some(players)
}

/// The clocks that a PGN was saved with, unless it does not say or makes no sense.
pub(super) fn saved_clocks(tags: &Tags, game: &Game) -> Option<Clocks> {
    let duration = |word: &str| checked_duration(CLOCKS, word.parse().ok()?, 0.0).ok();
    let (left, increment) = tags.get(CLOCKS)?.split_once(" +")?;
    let left: Vec<_> = left.split_whitespace().map(duration).collect::<Option<_>>()?;
    if left.len() != game.variant.spec().board.armies().len() {
        return None;
    }
    Some(Clocks::resume(&left, duration(increment)?, game.played()))
}

impl Room {
    /// A game between people without clocks gets none of the tags.
    pub(super) fn write_seating(&self, tags: &mut Tags) {
        for tag in [LEVELS, SECONDS, CLOCKS] {
            tags.remove(tag);
        }
        let skills = &self.players.skills;
        if skills.iter().any(Option::is_some) {
            let word = |skill: &Option<u32>| skill.map_or(PERSON.into(), |level| level.to_string());
            tags.set(LEVELS, skills.iter().map(word).collect::<Vec<_>>().join(" "));
            tags.set(SECONDS, self.players.seconds);
        }
        if let Some(clocks) = &self.clocks {
            let seats = self.main.truth().variant.spec().board.armies();
            let left: Vec<String> = seats.map(|seat| format!("{:.1}", clocks.left(seat).as_secs_f64())).collect();
            tags.set(CLOCKS, format!("{} +{}", left.join(" "), clocks.increment.as_secs_f64()));
        }
    }

    /// Marks a room as opened from PGN. If it was saved from a room, the names that only stood for its seats go.
    pub(super) fn note_import(&mut self) {
        self.is_imported = self.tags.get(LEVELS).is_none() && self.tags.get(CLOCKS).is_none();
        if self.is_imported {
            return;
        }
        let name_tags: Vec<String> = self.tags.player_tags().into_iter().map(String::from).collect();
        for (seat, tag) in self.main.truth().variant.spec().board.armies().zip(name_tags) {
            if self.tags.get(&tag) == Some(&self.default_name(seat)) {
                self.tags.remove(&tag);
            }
        }
    }
}

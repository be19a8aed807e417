//! Games from PGN, and as PGN.

use super::threads::on_deep_stack;
use super::{Error, Game, Variant};
use hensoku_core::game;
use hensoku_core::pgn::{GameText, Note, Replayer, Scoresheet, Tags, parse_result, read_games};
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::quoted;
use std::collections::BTreeMap;
use std::io;

const UNFINISHED: &str = "*";
const UNKNOWN_EVENT: &str = "?";
const UNKNOWN_DATE: &str = "????.??.??";
const RESULT_TAG: &str = "Result";
/// These follow from the game.
const DERIVED_TAGS: [&str; 3] = ["Variant", "SetUp", "FEN"];

/// What a PGN holds beside the steps.
#[derive(Clone, Default)]
pub(super) struct Record {
    /// `None` until there are others than those of a new game.
    tags: Option<Tags>,
    notes: Vec<(usize, Note)>,
    /// It may be one that the board does not show, as after a resignation.
    result: Option<String>,
}

impl Record {
    /// The game has gone on, or back, and now has so many steps.
    pub fn cut_to(&mut self, played: usize) {
        self.notes.retain(|&(place, _)| place <= played);
        self.result = None;
    }

    pub fn forget_play(&mut self) {
        self.notes.clear();
        self.result = None;
    }
}

impl Variant {
    /// The games of a PGN, each at its end. One without a `Variant` tag is of this variant, and a tag may name any
    /// game of this variant's files.
    pub fn read_pgn(&self, pgn: &str) -> Result<Vec<Game>, Error> {
        on_deep_stack(|| self.replay(read_games(pgn.as_bytes())))?
    }

    /// The first of them.
    pub fn first_game_in(&self, pgn: &str) -> Result<Game, Error> {
        let mut games = on_deep_stack(|| self.replay(read_games(pgn.as_bytes()).take(1)))??;
        games.pop().ok_or_else(|| Error::new("the text has no game in PGN"))
    }

    pub(super) fn replay(&self, texts: impl Iterator<Item = io::Result<GameText>>) -> Result<Vec<Game>, Error> {
        let mut replayer = Replayer::new(self.catalogue().clone(), self.start().clone());
        let mut variants = vec![self.clone()];
        let mut games = Vec::new();
        for text in texts {
            let sheet = replayer.replay(text.map_err(Error::new)?, &mut |_| {}).map_err(Error::new)?;
            let known = variants.iter().position(|variant| variant.is_played_in(&sheet.game));
            let index = known.unwrap_or(variants.len());
            if known.is_none() {
                variants.push(self.sibling(&sheet.game));
            }
            let record = Record { tags: Some(sheet.tags), notes: sheet.notes, result: Some(sheet.result) };
            games.push(Game { record, ..Game::from_history(&variants[index], sheet.game) });
        }
        Ok(games)
    }
}

impl Game {
    /// The first game of a PGN, at its end. Its tags, comments and variations are kept for [`pgn`](Self::pgn).
    /// [`Variant::read_pgn`] reads all games, and those of a user's variant.
    ///
    /// ```
    /// # use hensoku::*;
    /// let game = Game::from_pgn("[Variant \"Atomic\"]\n\n1. Nf3 {usual} f6 *")?;
    /// assert_eq!(game.history(), ["g1f3", "f7f6"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_pgn(pgn: &str) -> Result<Self, Error> {
        Variant::load(DEFAULT_GAME)?.first_game_in(pgn)
    }

    /// The game as PGN, with any hidden men.
    pub fn pgn(&self) -> Result<String, Error> {
        self.ensure_whole("be written as PGN")?;
        Ok(self.scoresheet(self.game.clone(), self.record.notes.clone()).to_string())
    }

    /// The tags that its PGN has.
    pub fn tags(&self) -> BTreeMap<String, String> {
        // Only the writer knows which tags follow from the game.
        let heading = self.scoresheet(self.game.truncated(0), Vec::new());
        let Some(Ok(written)) = read_games(heading.to_string().as_bytes()).next() else { return BTreeMap::new() };
        let tags = Scoresheet { tags: written.tags, ..heading }.as_json()["tags"].take();
        serde_json::from_value(tags).unwrap_or_default()
    }

    /// Sets a tag. A `Result`, as for a resignation, holds until a step is played or taken back.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("chess")?;
    /// game.set_tag("White", "Morphy")?;
    /// assert!(game.pgn()?.contains("[White \"Morphy\"]"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), Error> {
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(Error(format!("{} is no name for a tag, which has letters, digits and _", quoted(name))));
        }
        if DERIVED_TAGS.iter().any(|derived| derived.eq_ignore_ascii_case(name)) {
            return Err(Error(format!("the tag {name} follows from the game")));
        }
        if name.eq_ignore_ascii_case(RESULT_TAG) {
            return self.set_result(value);
        }

        let mut tags = self.own_tags();
        tags.set(name, value);
        self.record.tags = Some(tags);
        Ok(())
    }

    fn set_result(&mut self, result: &str) -> Result<(), Error> {
        let sides = usize::from(self.variant.spec().sides());
        if result != UNFINISHED && parse_result(result).is_none_or(|shares| shares.len() != sides) {
            return Err(Error(format!("{} is no result for {sides} sides", quoted(result))));
        }
        self.record.result = Some(result.into());
        Ok(())
    }

    fn own_tags(&self) -> Tags {
        self.record.tags.clone().unwrap_or_else(|| Tags::for_game(UNKNOWN_EVENT, UNKNOWN_DATE, &self.game))
    }

    fn scoresheet(&self, game: game::Game, notes: Vec<(usize, Note)>) -> Scoresheet {
        let by_rules = || self.ending().map_or(UNFINISHED.into(), |outcome| outcome.score());
        Scoresheet { tags: self.own_tags(), game, notes, result: self.record.result.clone().unwrap_or_else(by_rules) }
    }
}

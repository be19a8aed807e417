//! A room as its file has it. A copy has more of it, and a link less.

mod copy;
mod link;

use super::clocks::Clocks;
use super::review::JudgedTurn;
use super::setup::replay;
use super::{Players, Room, SetupError, StoreError, list};
use hensoku_core::Random;
use hensoku_core::pgn::{GameText, Tags};
use hensoku_core::variant::{Catalogue, OwnFile, VariantError};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SavedGame {
    format: u32,
    pub heading: Heading,
    players: Players,
    clocks: Option<Clocks>,
    is_imported: bool,
    /// Sealed while men are hidden.
    pgn: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    review: Vec<JudgedTurn>,
    /// Copies of the user's variant files that the game is played by, since those may change or go.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variant_files: Vec<OwnFile>,
}

/// What a list shows of a game. It tells nothing of the position.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Heading {
    pub title: Option<String>,
    pub event: Option<String>,
    pub names: Vec<String>,
    pub result: Option<String>,
    pub move_number: Option<u16>,
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl SavedGame {
    pub fn of(room: &Room) -> Self {
        let mut sheet = room.scoresheet(room.tags.clone());
        if room.main.viewer().is_some() {
            sheet.seal();
        }
        let game = &sheet.game;
        let heading = Heading {
            title: Some(game.variant.title()),
            event: known(&room.tags, "Event").filter(|_| room.is_imported),
            names: game.variant.spec().board.armies().map(|seat| room.player_name(seat)).collect(),
            result: Some(sheet.result.clone()),
            move_number: Some(game.move_number()),
        };
        Self {
            format: FORMAT,
            heading,
            players: room.players.clone(),
            clocks: room.clocks.clone(),
            is_imported: room.is_imported,
            pgn: sheet.to_string(),
            review: room.judged_turns().to_vec(),
            variant_files: game.variant.own_files.clone(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data has a JSON form")
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self, StoreError> {
        let path = path.display().to_string();
        let damaged = |cause| StoreError::Damaged { path: path.clone(), cause };
        if serde_json::from_str::<Versioned>(text).map_err(damaged)?.format != FORMAT {
            return Err(StoreError::LaterFormat { path });
        }
        serde_json::from_str(text).map_err(damaged)
    }

    pub fn into_room(self, catalogue: &Catalogue, random: Random) -> Result<Room, SetupError> {
        let text = list::games(&self.pgn).next().ok_or(SetupError::EmptyPgn)?;
        let own = Catalogue::default().with_files(&self.variant_files).map_err(VariantError::from)?;
        let catalogue = if self.variant_files.is_empty() { catalogue } else { &own };
        let sheet = replay(text, catalogue, None, &mut Vec::new())?;
        self.players.check(&sheet.game)?;
        let mut room = Room::new(sheet, self.players, self.clocks, random);
        room.is_imported = self.is_imported;
        room.judged = self.review;
        Ok(room)
    }
}

impl Heading {
    pub fn of_text(game: &GameText) -> Self {
        let tags = &game.tags;
        Self {
            title: known(tags, "Variant"),
            event: known(tags, "Event"),
            names: tags.player_tags().into_iter().map(|tag| known(tags, tag).unwrap_or("?".into())).collect(),
            result: known(tags, "Result").or(game.result.clone()),
            move_number: None,
        }
    }
}

fn known(tags: &Tags, name: &str) -> Option<String> {
    tags.get(name).filter(|value| !["", "?"].contains(value)).map(String::from)
}

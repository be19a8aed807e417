//! A room as plain data, for a search that shares no memory with it, as in a browser's workers. It tells of hidden men,
//! so it is not for the page.

use super::SavedGame;
use crate::browser::{ActionError, Room};
use hensoku_core::Random;
use hensoku_core::position::Step;
use hensoku_core::variant::Catalogue;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

/// The room's file, and what else a search goes by.
#[derive(Deserialize, Serialize)]
pub struct RoomCopy {
    saved: SavedGame,
    version: u64,
    /// The steps of the line that is shown, from the start of the game, if it is a variation.
    variation: Option<Vec<u32>>,
    failed_tries: Vec<u32>,
    seed: u64,
}

impl Room {
    pub fn copy(&mut self) -> RoomCopy {
        RoomCopy {
            saved: SavedGame::of(self),
            version: self.version,
            variation: self.variation.as_ref().map(|variation| pack(&self.tree.steps(variation.id))),
            failed_tries: pack(self.main.failed_tries()),
            seed: self.searcher.random.random(),
        }
    }

    pub fn from_copy(copy: RoomCopy, catalogue: &Catalogue) -> Result<Self, ActionError> {
        let mut room = copy.saved.into_room(catalogue, Random::seed_from_u64(copy.seed))?;
        room.version = copy.version;
        for attempt in unpack(&copy.failed_tries) {
            // It fails again, and so is remembered.
            let _ = room.main.try_step(attempt);
        }
        if let Some(steps) = copy.variation {
            // The lines have other ids after the way through PGN.
            let line = room.tree.line_of(&unpack(&steps)).ok_or(ActionError::Stale)?;
            room.visit(line)?;
        }
        Ok(room)
    }
}

fn pack(steps: &[Step]) -> Vec<u32> {
    steps.iter().map(|step| step.bits()).collect()
}

fn unpack(bits: &[u32]) -> Vec<Step> {
    bits.iter().map(|&bits| Step::from_bits(bits)).collect()
}

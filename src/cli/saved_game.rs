//! The games that `hensoku play` saves and loads.

use super::CommandResult;
use hensoku_core::board::Army;
use hensoku_core::pgn::{Replayer, Scoresheet};
use hensoku_play::output::say;
use hensoku_play::sitting::Sitting;
use hensoku_play::{NAME_AND_VERSION, files};
use std::error::Error;
use std::path::Path;

/// A person's name in the tags.
const PERSON: &str = "Player";

#[derive(Debug, thiserror::Error)]
#[error("the file has no game")]
struct EmptyFile;

pub fn save(sitting: &Sitting, path: &Path) -> CommandResult {
    let game = sitting.truth();
    let mut tags = files::tags_for("Casual game", game);
    for seat in game.variant.spec().board.armies() {
        tags.set_player(seat.index(), if sitting.has_person_at(seat) { PERSON } else { NAME_AND_VERSION });
    }
    files::append_game(&sitting.sealed_scoresheet(tags), path)?;
    say!("The game is saved in {}.", path.display());
    Ok(())
}

pub fn last_in(path: &Path, mut replayer: Replayer) -> Result<Scoresheet, Box<dyn Error>> {
    let last = files::games_in(path)?.last().ok_or(EmptyFile)??;
    if last.result.is_none() && last.tags.get("Result").is_some() {
        eprintln!("warning: {}", last.reject_at(last.line, "no result ends its moves, so it may be cut short"));
    }
    Ok(replayer.replay(last, &mut |warning| eprintln!("warning: {warning}"))?)
}

/// The seats that people had, if the tags say so.
pub fn persons_in(sheet: &Scoresheet) -> Option<Vec<Army>> {
    let spec = sheet.game.variant.spec();
    let player_tags = sheet.tags.player_tags();
    let name_at = |seat: Army| sheet.tags.get(player_tags.get(spec.side_of(seat).index())?);
    let persons: Vec<Army> = spec.board.armies().filter(|&seat| name_at(seat) == Some(PERSON)).collect();
    (!persons.is_empty()).then_some(persons)
}

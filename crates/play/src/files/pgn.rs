//! PGN and EPD on disk.

use super::FileError;
use hensoku_core::game::Game;
use hensoku_core::pgn::{Epd, GameText, Scoresheet, Tags, read_epd, read_games};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// The games of a file, or of standard input for `-`.
pub fn games_in(path: &Path) -> Result<impl Iterator<Item = Result<GameText, FileError>> + use<>, FileError> {
    let unreadable = FileError::to("read", path);
    Ok(read_games(open(path)?).map(move |game| game.map_err(&unreadable)))
}

/// The positions of an EPD file, or of standard input for `-`.
pub fn positions_in(path: &Path) -> Result<impl Iterator<Item = Result<Epd, FileError>> + use<>, FileError> {
    let unreadable = FileError::to("read", path);
    Ok(read_epd(open(path)?).map(move |position| position.map_err(&unreadable)))
}

fn open(path: &Path) -> Result<Box<dyn Read>, FileError> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(FileError::to("read", path))?;
    Ok(Box::new(file))
}

/// Adds a game to a file, which is made if it is not there.
pub fn append_game(sheet: &Scoresheet, path: &Path) -> Result<(), FileError> {
    let unwritable = FileError::to("write", path);
    let mut file = File::options().append(true).create(true).open(path).map_err(&unwritable)?;
    file.write_all(format!("\n{sheet}").as_bytes()).map_err(&unwritable)
}

/// The tags of a game that is played today.
pub fn tags_for(event: &str, game: &Game) -> Tags {
    let today = chrono::Local::now().format("%Y.%m.%d").to_string();
    Tags::for_game(event, &today, game)
}

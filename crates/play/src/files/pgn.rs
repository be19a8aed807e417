//! PGN and EPD on disk.

use super::draft::append_whole;
use super::{FileError, head_of};
use hensoku_core::game::Game;
use hensoku_core::pgn::{Epd, GameText, Replayer, Scoresheet, Tags, read_epd, read_games};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

const UTF8_BOM: &[u8] = "\u{feff}".as_bytes();
const FIRST_TAG: &[u8] = b"[Event \"";
/// Other formats have lines that look like tags, but none of these.
const TELLING_TAGS: [&str; 9] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "FEN"];
/// What games are often downloaded or saved as, by their first bytes.
const OTHER_KINDS: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", "packed with gzip"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd"),
    // The frame with which its parallel version begins.
    (b"\x50\x2a\x4d\x18", "packed with zstd"),
    (b"BZh", "packed with bzip2"),
    (b"\xfd7zXZ", "packed with xz"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"PK\x03\x04", "a zip archive or a word processor's document"),
    (b"{\\rtf", "rich text"),
    (b"%PDF", "a PDF"),
];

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

fn open(path: &Path) -> Result<impl Read + use<>, FileError> {
    let unreadable = FileError::to("read", path);
    let source: Box<dyn Read> =
        if path.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(&unreadable)?) };

    let mut input = BufReader::new(source);
    let head = input.fill_buf().map_err(&unreadable)?;
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(unreadable(io::Error::other(format!("it is {kind}, and not plain text"))));
    }
    Ok(input)
}

/// Adds a whole game to a PGN file, which is made if it is not there. After a failure the file is as it was.
pub fn append_game(sheet: &Scoresheet, path: &Path) -> Result<(), FileError> {
    ensure_pgn_or_absent(path)?;
    append_whole(path, format!("\n{sheet}").as_bytes()).map_err(FileError::to("write", path))
}

/// Refuses a file that added games would spoil. A missing or empty file passes, and so does a stream.
pub fn ensure_pgn_or_absent(path: &Path) -> Result<(), FileError> {
    let head = head_of(path)?;
    let refusal = |reason: &str| FileError::to("add games to", path)(io::Error::other(reason));
    if !is_pgn(&head) {
        return Err(refusal("it is not a PGN file"));
    }
    if head.contains(&0) {
        return Err(refusal("it is not in UTF-8"));
    }
    Ok(())
}

fn is_pgn(head: &[u8]) -> bool {
    // This holds for a blank file too, and for one that was cut short in its first tag.
    let text = head.strip_prefix(UTF8_BOM).unwrap_or(head).trim_ascii();
    if FIRST_TAG.starts_with(text) || text.starts_with(FIRST_TAG) {
        return true;
    }

    let Some(Ok(first)) = read_games(head).next() else { return false };
    TELLING_TAGS.iter().any(|name| first.tags.get(name).is_some()) || is_bare_game(first)
}

/// Without tags, only legal moves tell a game from a numbered list.
fn is_bare_game(text: GameText) -> bool {
    let catalogue = Catalogue::default();
    let Ok(variant) = catalogue.load(DEFAULT_GAME, false) else { return false };
    let replayed = Replayer::new(catalogue, Game::new(variant)).replay(text, &mut |_| {});
    replayed.is_ok_and(|sheet| sheet.game.played() > 0)
}

/// The tags of a game that is played today.
pub fn tags_for(event: &str, game: &Game) -> Tags {
    let today = chrono::Local::now().format("%Y.%m.%d").to_string();
    Tags::for_game(event, &today, game)
}

//! `hensoku genfens`: random openings, asked for and written as OpenBench does.

use super::CommandResult;
use super::position::VariantFiles;
use clap::Args;
use hensoku_core::Random;
use hensoku_lab::matches::Openings;
use hensoku_lab::referee::BalancedOpenings;
use hensoku_play::output::say;
use rand::{RngExt, SeedableRng};
use std::ffi::OsString;
use std::path::PathBuf;

const COMMAND: &str = "genfens";
/// OpenBench's word for no book.
const NO_BOOK: &str = "None";
/// The flags, which OpenBench writes without hyphens.
const KEYWORDS: [&str; 4] = ["seed", "book", "turns", "variant"];

#[derive(Args)]
pub struct Genfens {
    /// How many positions to write
    count: u64,
    /// The same seed gives the same positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// An EPD or PGN file, from whose positions the random turns are played
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// How many random turns are played
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..))]
    turns: u8,
    /// The game [default: chess]
    #[arg(long, value_name = "GAME")]
    variant: Option<String>,
    #[command(flatten)]
    files: VariantFiles,
}

impl Genfens {
    pub fn run(self) -> CommandResult {
        let start = self.files.start_of(self.variant.as_deref())?;
        let book = match self.book.filter(|path| path.as_os_str() != NO_BOOK) {
            Some(path) => Some(Openings::read(&path, &start, self.files.catalogue()?, None)?),
            None => None,
        };

        let openings = BalancedOpenings::new(&start, Some(self.turns.into()));
        let mut random = Random::seed_from_u64(self.seed);
        for _ in 0..self.count {
            let opening = match &book {
                Some(book) => {
                    // The book's own turns do not count towards the random ones.
                    let mut position = start.clone();
                    position.set_fen(&book.get(&start, self.seed, random.random()).fen())?;
                    openings.play_from(position, &mut random)
                }
                None => openings.generate(&start, &mut random),
            };
            say!("info string genfens {}", opening.fen());
        }
        Ok(())
    }
}

/// OpenBench runs `hensoku "genfens 8 seed 1 book None" quit`. This turns that into the usual form of a command line,
/// and leaves any other as it is.
pub fn usual_form(arguments: Vec<OsString>) -> Vec<OsString> {
    let [program, line, ..] = &arguments[..] else { return arguments };
    let words: Vec<&str> = line.to_str().unwrap_or_default().split_whitespace().collect();
    let [COMMAND, _, ..] = words[..] else { return arguments };

    let as_argument = |word: &&str| if KEYWORDS.contains(word) { format!("--{word}").into() } else { word.into() };
    std::iter::once(program.clone()).chain(words.iter().map(as_argument)).collect()
}

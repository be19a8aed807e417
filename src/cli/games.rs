//! `hensoku variants` and `hensoku rules`

use super::CommandResult;
use super::position::VariantFiles;
use crate::json::to_json;
use clap::Args;
use hensoku_core::game::Game;
use hensoku_core::variant::Listing;
use hensoku_core::words::{did_you_mean, quoted};
use hensoku_play::drawing::manual;
use hensoku_play::output::say;
use serde::Serialize;

const PREFACE: &str = "# The games

`hensoku rules --all` prints this page, and `hensoku rules GAME` one game of it. A game follows the rules of chess
wherever its section is silent. \"The catalogue\" is the Japanese list of 43 variants that Hensoku sets out to play.
**House** marks a point that no published source settles, so other programs may differ on it.";

#[derive(Args)]
pub struct Variants {
    /// Part of a name, title, alias or summary
    word: Option<String>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: VariantFiles,
}

impl Variants {
    pub fn run(&self) -> CommandResult {
        let catalogue = self.files.catalogue()?;
        let word = self.word.as_deref().unwrap_or_default();

        let mut listings: Vec<&Listing> = catalogue.listings().filter(|listing| listing.mentions(word)).collect();
        // The game that goes by the very word comes first.
        listings.sort_by_key(|listing| !listing.is_called(word));
        if listings.is_empty() {
            let hint = did_you_mean(word, catalogue.listings().map(|listing| listing.name.as_str()));
            return Err(format!("no game matches {}{hint}", quoted(word)).into());
        }

        if self.json {
            let items: Vec<ListingJson> = listings.into_iter().map(ListingJson::new).collect();
            say!("{}", to_json(&items));
        } else {
            print_listings(&listings);
        }
        Ok(())
    }
}

fn print_listings(listings: &[&Listing]) {
    let width = listings.iter().map(|listing| listing.name.chars().count()).max().unwrap_or(0);
    for Listing { name, title, summary, in_catalogue, .. } in listings {
        let mark = if *in_catalogue { "(C)" } else { "   " };
        let about = if summary.is_empty() { title.clone() } else { format!("{title}. {summary}") };
        say!("{name:width$}  {mark}  {about}");
    }
}

#[derive(Serialize)]
struct ListingJson<'a> {
    name: &'a str,
    title: &'a str,
    aliases: &'a [String],
    summary: &'a str,
    catalogue: bool,
}

impl<'a> ListingJson<'a> {
    fn new(listing: &'a Listing) -> Self {
        Self {
            name: &listing.name,
            title: &listing.title,
            aliases: &listing.aliases,
            summary: &listing.summary,
            catalogue: listing.in_catalogue,
        }
    }
}

#[derive(Args)]
pub struct Rules {
    /// A game's name or alias, or names joined by +
    #[arg(required_unless_present_any = ["all", "paths"])]
    game: Option<String>,
    /// Every game, as one Markdown page
    #[arg(long, conflicts_with = "game")]
    all: bool,
    #[command(flatten)]
    files: VariantFiles,
}

impl Rules {
    pub fn run(&self) -> CommandResult {
        if !self.all {
            say!("{}", manual(&self.files.start_of(self.game.as_deref())?));
            return Ok(());
        }

        let catalogue = self.files.catalogue()?;
        say!("{PREFACE}");
        for listing in catalogue.listings() {
            let start = Game::new(catalogue.load(&listing.name, false)?);
            say!("\n{}", manual(&start));
        }
        Ok(())
    }
}

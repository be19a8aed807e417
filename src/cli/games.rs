//! `hensoku variants` and `hensoku rules`

use super::Done;
use super::position::VariantFiles;
use clap::Args;
use hensoku_core::game::Game;
use hensoku_core::variant::Listing;
use hensoku_core::words::{did_you_mean, quoted};
use hensoku_play::drawing::manual;
use hensoku_play::output::say;
use serde_json::{Value, json};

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
    pub fn run(&self) -> Done {
        let (catalogue, word) = (self.files.catalogue()?, self.word.as_deref().unwrap_or_default());
        let listings: Vec<&Listing> = catalogue.listings().filter(|listing| listing.mentions(word)).collect();
        if listings.is_empty() {
            let hint = did_you_mean(word, catalogue.listings().map(|listing| listing.name.as_str()));
            return Err(format!("no game matches {}{hint}", quoted(word)).into());
        }
        if self.json {
            say!("{}", Value::Array(listings.into_iter().map(as_json).collect()));
            return Ok(());
        }
        let width = listings.iter().map(|listing| listing.name.chars().count()).max().unwrap_or(0);
        for Listing { name, title, summary, in_catalogue, .. } in listings {
            let about = if summary.is_empty() { title.clone() } else { format!("{title}. {summary}") };
            say!("{name:width$}  {}  {about}", if *in_catalogue { "(C)" } else { "   " });
        }
        Ok(())
    }
}

fn as_json(listing: &Listing) -> Value {
    let Listing { name, title, aliases, summary, in_catalogue, .. } = listing;
    json!({ "name": name, "title": title, "aliases": aliases, "summary": summary, "catalogue": in_catalogue })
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
    pub fn run(&self) -> Done {
        if !self.all {
            say!("{}", manual(&self.files.start_of(self.game.as_deref())?));
            return Ok(());
        }
        let catalogue = self.files.catalogue()?;
        say!("{PREFACE}");
        for listing in catalogue.listings() {
            say!("\n{}", manual(&Game::new(catalogue.load(&listing.name, false)?)));
        }
        Ok(())
    }
}

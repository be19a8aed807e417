//! The games on offer: the built-in ones, and those from users' files.

use super::{Variant, VariantError};
use crate::definition::{Read, Setting};
use crate::words::{did_you_mean, one_line, quoted};
use include_dir::{Dir, include_dir};
use once_cell::sync::Lazy;
use std::path::Path;
use std::sync::Arc;

/// The newest format of variant file that this version reads.
const FORMAT: i32 = 1;

/// The keys that describe one game, and that its heirs do not inherit.
pub(super) const OWN_KEYS: [&str; 9] =
    ["format", "name", "title", "aliases", "summary", "notes", "catalogue", "xboard", "inherits"];
const INHERITED_KEYS: [&str; 10] = [
    "board",
    "regions",
    "pieces",
    "start",
    "castling",
    "en_passant",
    "stalemate",
    "no_progress",
    "insufficient_material",
    "rules",
];

pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/variants");

static BUILT_IN: Lazy<Vec<Listing>> = Lazy::new(|| {
    let read =
        |file: &include_dir::File| Listing::read(file.path(), file.contents(), true).expect("a test loads every game");
    let mut listings: Vec<Listing> = FILES.files().map(read).collect();
    listings.sort_by(|a, b| a.name.cmp(&b.name));
    listings
});

/// A variant file that has been read, but not compiled.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub summary: String,
    /// Rules and remarks that do not follow from the rest of the file.
    pub notes: Vec<String>,
    /// It is one of the Japanese catalogue's 43 games.
    pub in_catalogue: bool,
    /// The name under which XBoard has the game built in.
    pub xboard: Option<String>,
    pub built_in: bool,
    pub(super) setting: Arc<Setting>,
}

impl Listing {
    fn read(path: &Path, bytes: &[u8], built_in: bool) -> Read<Self> {
        let setting = Setting::parse(&path.display().to_string(), &encoding_rs::UTF_8.decode(bytes).0)?;
        if let Some(format) = setting.get("format").filter(|format| format.number(FORMAT + 1..=i32::MAX).is_ok()) {
            return Err(
                format.error(format!("the file is for a later version of Hensoku; this one reads format {FORMAT}"))
            );
        }
        setting.read_or("format", FORMAT, |format| format.number(1..=FORMAT))?;
        setting.allow(&[&OWN_KEYS[..], &INHERITED_KEYS].concat())?;
        let line = |key: &str, default: &str| setting.read_or(key, default, Setting::text).map(one_line);
        let lines =
            |key: &str| Ok(setting.read_or(key, vec![], Setting::texts)?.iter().map(|text| one_line(text)).collect());
        let name = line("name", &path.file_stem().unwrap_or_default().to_string_lossy())?.to_lowercase();
        if !(1..=40).contains(&name.len()) || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            let cause = format!("the name {} must be one word of 1 to 40 letters, digits, - and _", quoted(&name));
            return Err(setting.get("name").unwrap_or(&setting).error(cause));
        }
        Ok(Self {
            title: Some(line("title", "")?).filter(|title| !title.is_empty()).unwrap_or(name.clone()),
            aliases: lines("aliases")?,
            summary: line("summary", "")?,
            notes: lines("notes")?,
            in_catalogue: setting.read_or("catalogue", false, Setting::switch)?,
            xboard: setting.read_or("xboard", None, |xboard| xboard.text().map(|name| Some(one_line(name))))?,
            built_in,
            name,
            setting: Arc::new(setting),
        })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.title].into_iter().chain(&self.aliases).chain(&self.xboard).map(String::as_str)
    }

    /// Whether it goes by a name, in any spelling.
    pub fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| plain(own) == plain(name) && !plain(name).is_empty())
    }

    /// Whether a word occurs in its names or its summary.
    pub fn mentions(&self, word: &str) -> bool {
        self.names().chain([self.summary.as_str()]).any(|text| plain(text).contains(&plain(word)))
    }
}

/// A name without case, spaces or punctuation.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[derive(Clone, Default)]
pub struct Catalogue {
    /// These hide built-in games of the same name, so that a new built-in game never breaks a user's file.
    own: Vec<Listing>,
}

impl Catalogue {
    /// Adds the content of a file, without compiling its game.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Read<()> {
        let listing = Listing::read(path, bytes, false)?;
        match self.own.iter().find(|other| other.name == listing.name) {
            Some(other) if other.setting == listing.setting => {}
            Some(other) => {
                let name = listing.setting.get("name").unwrap_or(&listing.setting);
                return Err(name.error(format!("{} also defines a game called {}", other.setting.file, listing.name)));
            }
            None => self.own.push(listing),
        }
        Ok(())
    }

    /// Compiles each of the users' games once, so that any fault shows now.
    pub fn check(&self) -> Result<(), VariantError> {
        for listing in &self.own {
            self.load(&listing.name, false)?;
        }
        Ok(())
    }

    /// The games from users' files, in the order given.
    pub fn own(&self) -> &[Listing] {
        &self.own
    }

    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        BUILT_IN.iter().filter(|listing| self.own.iter().all(|own| own.name != listing.name)).chain(&self.own)
    }

    /// Compiles a game or a combination. With `shuffled`, castling works as in Chess960.
    pub fn load(&self, name: &str, shuffled: bool) -> Result<Variant, VariantError> {
        self.recipe(name, &mut Vec::new())?.compile(shuffled)
    }

    /// Finds a game by any of its names. A built-in `heir` sees only built-in games, and no game is its own parent
    /// if a built-in one has its name.
    pub(super) fn find(&self, name: &str, heir: Option<&Listing>) -> Result<&Listing, VariantError> {
        let is_visible = |own: &&Listing| {
            heir.is_none_or(|heir| {
                !heir.built_in && (own.name != heir.name || BUILT_IN.iter().all(|b| b.name != own.name))
            })
        };
        let visible = self.own.iter().filter(is_visible).chain(BUILT_IN.iter());
        let by_name = visible.clone().find(|listing| listing.name == name.trim().to_lowercase());
        let found = by_name.or_else(|| visible.clone().find(|listing| listing.is_called(name)));
        found.ok_or_else(|| {
            let mut hint = did_you_mean(name, visible.clone().map(|listing| listing.name.as_str()));
            if hint.is_empty() {
                hint = did_you_mean(name, visible.flat_map(Listing::names));
            }
            if hint.is_empty() {
                hint = "; 'hensoku variants' lists the games".into();
            }
            VariantError::Unknown { name: quoted(name), hint }
        })
    }
}

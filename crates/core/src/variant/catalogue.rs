//! The games on offer: the built-in ones, and those from users' files.

use super::listing::{names_for_section, normalise};
use super::{DEFAULT_GAME, Listing, Variant, VariantError, fairy};
use crate::definition::Read;
use crate::words::{did_you_mean, quoted};
use include_dir::{Dir, File, include_dir};
use once_cell::sync::{Lazy, OnceCell};
use std::path::Path;

/// The files of the built-in games.
pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/variants");

/// The game that adds shuffled starts to any other.
const SHUFFLED_GAME: &str = "chess960";

/// After a game's name, these mean the game from a shuffled start, as in `Atomic960` and `caparandom`.
const SHUFFLED_SUFFIXES: [&str; 3] = ["chess960", "960", "random"];

/// A word that a game's name may end with, or not.
const OPTIONAL_SUFFIX: &str = "chess";

/// In the order of their names.
static BUILT_IN: Lazy<Vec<BuiltIn>> = Lazy::new(|| {
    let mut games: Vec<BuiltIn> = FILES.files().map(|file| BuiltIn { file, listing: OnceCell::new() }).collect();
    games.sort_by_key(BuiltIn::name);
    games
});

/// A built-in game. Its file is parsed only when it is needed, so that start-up does not grow with the games.
struct BuiltIn {
    file: &'static File<'static>,
    listing: OnceCell<Listing>,
}

impl BuiltIn {
    fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|game| game.name() == name)
    }

    /// Each file is named after its game.
    fn name(&self) -> &'static str {
        self.file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    fn listing(&self) -> &Listing {
        let read = || Listing::read(self.file.path(), self.file.contents(), true).expect("a test loads every game");
        self.listing.get_or_init(read)
    }
}

/// The games that can be loaded by name. The default has only the built-in ones.
#[derive(Clone, Default)]
pub struct Catalogue {
    /// These hide built-in games of the same name, so that a new built-in game never breaks a user's file.
    pub(super) own: Vec<Listing>,
    /// Each `variants.ini` so far, since a later one may inherit from it.
    ini_files: Vec<fairy::File>,
}

impl Catalogue {
    /// Adds the content of a file, without compiling its games. The same game may be added twice.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Read<()> {
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        if fairy::is_ini(path, &text) {
            return self.add_ini(path, &text);
        }
        self.add_listing(Listing::read(path, bytes, false)?)
    }

    fn add_ini(&mut self, path: &Path, text: &str) -> Read<()> {
        self.ini_files.push(fairy::File::read(&path.display().to_string(), text)?);
        for game in fairy::last_games(&self.ini_files.clone()) {
            let is_free = |name: &String| !self.sections().any(|section| section.name == *name);
            let name = names_for_section(game.name()).find(is_free).expect("the names never end");
            self.add_listing(Listing::of_section(&game, &name)?)?;
        }
        Ok(())
    }

    fn add_listing(&mut self, listing: Listing) -> Read<()> {
        let Some(other) = self.own.iter().find(|other| other.name == listing.name) else {
            self.own.push(listing);
            return Ok(());
        };
        if other.setting != listing.setting {
            let name = listing.setting.get("name").unwrap_or(&listing.setting);
            return Err(name.error(format!("{} also defines a game called {}", other.setting.file, listing.name)));
        }
        Ok(())
    }

    /// Compiles each of the users' games once, so that any error shows at once.
    /// The sections of a `variants.ini` wait until they are chosen, since they are many and each stands for itself.
    pub fn check(&self) -> Result<(), VariantError> {
        for listing in self.own.iter().filter(|listing| listing.conversion.is_none()) {
            self.load(&listing.name, false)?;
        }
        Ok(())
    }

    /// The games from users' files, in the order given.
    pub fn own(&self) -> &[Listing] {
        &self.own
    }

    /// Those of them that are sections of a `variants.ini`.
    pub fn sections(&self) -> impl Iterator<Item = &Listing> {
        self.own.iter().filter(|listing| listing.conversion.is_some())
    }

    /// The built-in games that no file hides, by name, and then the users' own that are not refused.
    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        let built_in = BUILT_IN.iter().filter(|game| self.own.iter().all(|own| own.name != game.name()));
        built_in.map(|game| game.listing()).chain(self.own.iter().filter(|own| own.refusal().is_none()))
    }

    /// Compiles a game or a combination. With `shuffled`, castling works as in Chess960.
    pub fn load(&self, name: &str, shuffled: bool) -> Result<Variant, VariantError> {
        // A section's name is taken as it is written, even with a plus in it.
        let name = self.sections().find(|section| section.title == name).map_or(name, |section| &section.name);
        let mut variant = self.recipe(name, &mut Vec::new())?.compile(shuffled)?;
        variant.own_files = self.own_files(&variant.parts)?;
        Ok(variant)
    }

    /// Compiles a game from shuffled starts, under a name that says so.
    pub fn load_shuffled(&self, name: &str) -> Result<Variant, VariantError> {
        if name == DEFAULT_GAME {
            return self.load(SHUFFLED_GAME, false);
        }
        self.load(&format!("{name}+{SHUFFLED_GAME}"), false)
    }

    /// The game that a name means, or the two that it combines.
    pub(super) fn find_parts(&self, name: &str, heir: Option<&Listing>) -> Result<Vec<&Listing>, VariantError> {
        let unknown = match self.find(name, heir) {
            Ok(listing) => return Ok(vec![listing]),
            Err(unknown) => unknown,
        };

        let name = normalise(name);
        let name = name.strip_suffix(OPTIONAL_SUFFIX).unwrap_or(&name);
        if let Ok(listing) = self.find(name, heir) {
            return Ok(vec![listing]);
        }
        let mut stems = SHUFFLED_SUFFIXES.iter().filter_map(|suffix| name.strip_suffix(suffix));
        let listing = stems.find_map(|stem| self.find(stem, heir).ok()).ok_or(unknown)?;
        Ok(vec![listing, self.find(SHUFFLED_GAME, heir)?])
    }

    /// Finds a game by any of its names, without compiling it.
    pub fn find_listing(&self, name: &str) -> Result<&Listing, VariantError> {
        self.find(name, None)
    }

    /// Finds a game by any of its names. `heir` is the game that wants it as its parent, if any does.
    pub(super) fn find(&self, name: &str, heir: Option<&Listing>) -> Result<&Listing, VariantError> {
        let own = self.own.iter().filter(|own| heir.is_none_or(|heir| may_inherit(heir, own)));
        let exact_name = name.trim().to_lowercase();
        let exact = own.clone().find(|listing| listing.name == exact_name);
        if let Some(listing) = exact.or_else(|| BuiltIn::named(&exact_name).map(BuiltIn::listing)) {
            return Ok(listing);
        }

        let visible: Vec<&Listing> = own.chain(BUILT_IN.iter().map(|game| game.listing())).collect();
        match visible.iter().find(|listing| listing.is_called(name)) {
            Some(listing) => Ok(listing),
            None => Err(VariantError::Unknown { name: quoted(name), hint: hint(name, &visible) }),
        }
    }
}

/// Whether a game may inherit from a user's game. A built-in game never does, and no game is its own parent if a
/// built-in one has its name.
fn may_inherit(heir: &Listing, own: &Listing) -> bool {
    let means_built_in = own.name == heir.name && BuiltIn::named(&own.name).is_some();
    !heir.built_in && !means_built_in
}

/// What to say after an unknown name: a like name, a like alias, or where the list is.
fn hint(name: &str, listings: &[&Listing]) -> String {
    let by_name = did_you_mean(name, listings.iter().map(|listing| listing.name.as_str()));
    if !by_name.is_empty() {
        return by_name;
    }
    let by_alias = did_you_mean(name, listings.iter().flat_map(|listing| listing.names()));
    if !by_alias.is_empty() {
        return by_alias;
    }
    "; 'hensoku variants' lists the games".into()
}

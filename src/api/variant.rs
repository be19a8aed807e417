//! A game's rules, compiled once and shared.

use super::Error;
use super::threads::on_deep_stack;
use hensoku_core::board::Army;
use hensoku_core::game;
use hensoku_core::ruleset::{Secrets, Spec};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use hensoku_core::words::{list, quoted};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_play::drawing::manual;
use lru::LruCache;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

/// So many variants stay compiled, each with its network once it has been searched.
const MAX_CACHED: NonZeroUsize = NonZeroUsize::new(32).unwrap();
/// What a text goes by in errors, and what its game is called if it has no `name`.
const UNNAMED_FILE: &str = "custom";
const MAX_FILE_BYTES: usize = 1 << 20;

/// The rules of a game. A clone shares them.
///
/// ```
/// # use hensoku::*;
/// let variant = Variant::load("trichess")?;
/// assert_eq!(variant.seats().len(), 3);
/// let game = Game::of(&variant);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Variant(Arc<Compiled>);

struct Compiled {
    start: game::Game,
    files: Arc<[VariantFile]>,
    catalogue: Arc<Catalogue>,
    /// Made by the first search, so that a program that only wants the rules loads no network.
    evaluator: OnceLock<AnyEvaluator>,
}

/// A variant file in TOML, or a `variants.ini` of Fairy-Stockfish.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VariantFile {
    /// Such as `mine.toml`. Errors cite it, and a game that has no `name` is called after it.
    pub name: String,
    /// What the file holds.
    pub text: String,
}

/// A kind of man.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its capital letter, after a `+` for a promoted form.
    pub symbol: String,
    /// Such as `knight`.
    pub name: String,
    /// In Betza notation.
    pub moves: String,
    /// How many ways it can face. Most have 1.
    pub facings: u8,
}

impl Variant {
    /// The names of the built-in games, in alphabetical order.
    pub fn names() -> Vec<String> {
        Catalogue::default().listings().map(|listing| listing.name.clone()).collect()
    }

    /// A built-in game by its name or alias, or a combination such as `circe+grid`. Those in use stay compiled.
    pub fn load(name: &str) -> Result<Self, Error> {
        Self::cached(Vec::new(), name)
    }

    pub(super) fn cached(files: Vec<VariantFile>, name: &str) -> Result<Self, Error> {
        let source = (files, name.to_string());
        if let Some(variant) = cache().get(&source) {
            return Ok(variant.clone());
        }
        let variant = Self::from_files(&source.0, Some(name))?;
        cache().put(source, variant.clone());
        Ok(variant)
    }

    /// A game from the text of a variant file, in TOML or as a `variants.ini`. `name` chooses among several games, or
    /// combines one with others.
    ///
    /// ```
    /// # use hensoku::*;
    /// let variant = Variant::from_text("[coffeehouse:crazyhouse]\nmustCapture = true", None)?;
    /// assert_eq!(variant.name(), "coffeehouse");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_text(text: &str, name: Option<&str>) -> Result<Self, Error> {
        Self::from_files(&[VariantFile { name: UNNAMED_FILE.into(), text: text.into() }], name)
    }

    /// The same for files whose games may inherit from each other.
    pub fn from_files(files: &[VariantFile], name: Option<&str>) -> Result<Self, Error> {
        let mut catalogue = Catalogue::default();
        for file in files {
            if file.text.len() > MAX_FILE_BYTES {
                return Err(Error(format!("{}: a variant file has at most {} KB", file.name, MAX_FILE_BYTES / 1024)));
            }
            catalogue.add(Path::new(&file.name), file.text.as_bytes()).map_err(Error::new)?;
        }

        let name: &str = match (name, catalogue.own()) {
            (Some(name), _) => name,
            (None, []) if files.is_empty() => DEFAULT_GAME,
            (None, []) => return Err(Error::new("the text defines no game")),
            (None, [only]) => &only.name,
            (None, several) => {
                let names: Vec<&str> = several.iter().map(|listing| listing.name.as_str()).collect();
                return Err(Error(format!("say which game to play: {}", list(&names, "or"))));
            }
        };
        let start = game::Game::new(on_deep_stack(|| catalogue.load(name, false))?.map_err(Error::new)?);
        let compiled = Compiled { start, files: files.into(), catalogue: catalogue.into(), evaluator: OnceLock::new() };
        Ok(Self(compiled.into()))
    }

    /// The files that it came from. A built-in game has none.
    pub fn files(&self) -> &[VariantFile] {
        &self.0.files
    }

    /// Such as `capablanca+atomic`.
    pub fn name(&self) -> String {
        self.start().variant.name()
    }

    /// The name for people.
    pub fn title(&self) -> String {
        self.start().variant.title()
    }

    /// The rules in words, in Markdown.
    pub fn rules(&self) -> String {
        manual(self.start())
    }

    /// The seats' names, in the order of play.
    pub fn seats(&self) -> Vec<String> {
        self.spec().board.armies().map(|seat| self.seat_name(seat)).collect()
    }

    /// The names of the board's cells, from the first seat's left corner, rank by rank.
    pub fn cells(&self) -> Vec<String> {
        let board = &self.spec().board;
        board.cells.iter().map(|cell| board.name(cell).into()).collect()
    }

    /// The kinds of men.
    pub fn pieces(&self) -> Vec<Piece> {
        let pieces = self.spec().pieces.iter().map(|piece| Piece {
            symbol: piece.symbol.clone(),
            name: piece.name.clone(),
            moves: piece.notation.clone(),
            facings: piece.facings.notches,
        });
        pieces.collect()
    }

    /// Whether dice are rolled.
    pub fn has_dice(&self) -> bool {
        self.spec().has_chance
    }

    /// Whether men are hidden, throughout or while they are set up.
    pub fn has_secrets(&self) -> bool {
        self.spec().secrets != Secrets::None
    }

    /// Whether men can be held in hand.
    pub fn has_hands(&self) -> bool {
        self.spec().has_hands
    }

    /// Whether it is played from random arrays, as Chess960 is.
    pub fn is_shuffled(&self) -> bool {
        self.spec().is_shuffled()
    }

    pub(super) fn has_umpire(&self) -> bool {
        matches!(self.spec().secrets, Secrets::Men { .. })
    }

    pub(super) fn start(&self) -> &game::Game {
        &self.0.start
    }

    pub(super) fn spec(&self) -> &Spec {
        self.start().variant.spec()
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        &self.0.catalogue
    }

    pub(super) fn evaluator(&self) -> &AnyEvaluator {
        self.0.evaluator.get_or_init(|| AnyEvaluator::built_in(&self.start().variant))
    }

    /// Whether a game is played by this very compilation.
    pub(super) fn is_played_in(&self, game: &game::Game) -> bool {
        Arc::ptr_eq(&self.start().variant, &game.variant)
    }

    /// The variant of a game that was loaded from the same catalogue.
    pub(super) fn sibling(&self, game: &game::Game) -> Self {
        let mut start = game.truncated(0);
        start.restart();
        let Compiled { files, catalogue, .. } = &*self.0;
        Self(Compiled { start, files: files.clone(), catalogue: catalogue.clone(), evaluator: OnceLock::new() }.into())
    }

    pub(super) fn seat_name(&self, seat: Army) -> String {
        self.spec().board.army_name(seat).into()
    }

    /// A seat by its name or its letter in FEN, in any letter case.
    pub(super) fn seat_named(&self, name: &str) -> Result<Army, Error> {
        let board = &self.spec().board;
        let by_name = board.armies().find(|&seat| board.army_name(seat).eq_ignore_ascii_case(name));
        match by_name.or(board.parse_army(name).ok()) {
            Some(seat) => Ok(seat),
            None => Err(Error(format!("{} is no seat; say {}", quoted(name), list(&self.seats(), "or")))),
        }
    }
}

/// Two variants are equal if they have the same name and files.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.files() == other.files()
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.name()).finish()
    }
}

/// By the files, and the name that was asked for.
type Cache = LruCache<(Vec<VariantFile>, String), Variant>;

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(|| LruCache::new(MAX_CACHED).into());

    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

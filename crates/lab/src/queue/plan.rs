//! The plan file: which games to train, and how to share the time among them.

use super::QueueError;
use hensoku_core::variant::{Catalogue, VariantError};
use hensoku_engine::net::{Architecture, Form, WIDTHS_IN_WORDS};
use hensoku_play::files::FileError;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

const FORMAT: u32 = 1;
const MAX_FILE: u64 = 1 << 20;
const SLICE_SECONDS: std::ops::RangeInclusive<f64> = 0.01..=1e6;

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error("a plan has at most 1 MB")]
    TooLong,
    #[error("{}", .0.to_string().trim_end())]
    Syntax(Box<toml::de::Error>),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error("it has format {0}, and this version reads {FORMAT}")]
    Format(u32),
    #[error("a slice is from {} to {} seconds", SLICE_SECONDS.start(), SLICE_SECONDS.end())]
    Slice,
    #[error("it needs groups, each with some games and a share above 0")]
    Groups,
    #[error("{0} is listed twice")]
    ListedTwice(String),
    #[error("{0} has options, but is in no group")]
    NotListed(String),
    #[error("the width of {0} is not {WIDTHS_IN_WORDS}")]
    Width(String),
    #[error("{0} needs at least one node")]
    NoNodes(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    format: u32,
    /// The least processor time that a game gets in one go, in seconds.
    #[serde(default = "usual_slice")]
    pub slice: f64,
    pub groups: Vec<Group>,
    #[serde(default)]
    options: BTreeMap<String, GameOptions>,
}

fn usual_slice() -> f64 {
    600.0
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    /// Its part of the time, against those of the other groups.
    pub share: f64,
    /// Games that have had the same time go in this order.
    pub games: Vec<String>,
    /// For those that have no parent of their own.
    from: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameOptions {
    /// The game whose network this one starts from, when that has learnt much more than its own.
    pub from: Option<String>,
    pub nodes: Option<u64>,
    pub width: Option<usize>,
    pub form: Option<Form>,
}

impl Plan {
    /// Every game in it loads, and goes by its own name and not an alias.
    pub fn read(path: &Path, catalogue: &Catalogue) -> Result<Self, QueueError> {
        let unreadable = FileError::to("read", path);
        let file = std::fs::File::open(path).map_err(&unreadable)?;
        let mut text = String::new();
        let mut decoder =
            encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file.take(MAX_FILE + 1));
        decoder.read_to_string(&mut text).map_err(&unreadable)?;

        let unusable = |cause| QueueError::Plan { path: path.into(), cause };
        if text.len() as u64 > MAX_FILE {
            return Err(unusable(PlanError::TooLong));
        }
        let mut plan: Self = toml::from_str(&text).map_err(|error| unusable(PlanError::Syntax(error.into())))?;
        plan.resolve_names(catalogue).map_err(unusable)?;
        plan.check().map_err(unusable)?;
        Ok(plan)
    }

    pub fn games(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().flat_map(|group| &group.games).map(String::as_str)
    }

    pub fn options(&self, game: &str) -> GameOptions {
        let mut options = self.options.get(game).cloned().unwrap_or_default();
        let group = self.groups.iter().find(|group| group.games.iter().any(|other| other == game));
        options.from = options.from.or_else(|| group?.from.clone());
        options
    }

    pub fn drop_game(&mut self, game: &str) {
        for group in &mut self.groups {
            group.games.retain(|other| other != game);
        }
        self.groups.retain(|group| !group.games.is_empty());
    }

    fn resolve_names(&mut self, catalogue: &Catalogue) -> Result<(), PlanError> {
        let resolve = |name: &mut String| {
            *name = catalogue.load(name, false)?.name();
            Ok::<(), VariantError>(())
        };
        for group in &mut self.groups {
            group.games.iter_mut().chain(&mut group.from).try_for_each(resolve)?;
        }
        for (mut game, mut options) in std::mem::take(&mut self.options) {
            resolve(&mut game)?;
            options.from.iter_mut().try_for_each(resolve)?;
            self.options.insert(game, options);
        }
        Ok(())
    }

    fn check(&self) -> Result<(), PlanError> {
        if self.format != FORMAT {
            return Err(PlanError::Format(self.format));
        }
        if !SLICE_SECONDS.contains(&self.slice) {
            return Err(PlanError::Slice);
        }
        let is_sound = |group: &Group| group.share > 0.0 && group.share.is_finite() && !group.games.is_empty();
        if self.groups.is_empty() || !self.groups.iter().all(is_sound) {
            return Err(PlanError::Groups);
        }
        let times_listed = |game: &str| self.games().filter(|&other| other == game).count();
        if let Some(game) = self.games().find(|game| times_listed(game) > 1) {
            return Err(PlanError::ListedTwice(game.into()));
        }
        for (game, options) in &self.options {
            if times_listed(game) == 0 {
                return Err(PlanError::NotListed(game.into()));
            }
            if options.width.is_some_and(|width| !Architecture::is_valid_width(width)) {
                return Err(PlanError::Width(game.into()));
            }
            if options.nodes == Some(0) {
                return Err(PlanError::NoNodes(game.into()));
            }
        }
        Ok(())
    }
}

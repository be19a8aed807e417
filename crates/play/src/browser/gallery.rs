//! The list of games, and a picture of each.

use super::GalleryError;
use super::family::Family;
use crate::drawing::{PageGame, PagePosition, game_for_picture, position_for_page};
use crate::sitting::best_turn;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::definition::Setting;
use hensoku_core::game::Game;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits};
use rand::SeedableRng;
use serde::Serialize;

/// A name on each line, from the most played game.
const MOST_PLAYED: &str = include_str!("most_played.txt");

/// Most games start alike, so a picture shows about so many steps of play.
const SAMPLE_STEPS: usize = 14;
const SAMPLE_NODES: u64 = 100;
const SAMPLE_SKILL: u32 = 10;
const SAMPLE_HASH_MEGABYTES: usize = 1;

/// A game as the gallery lists it.
#[derive(Serialize)]
pub struct GalleryItem {
    name: String,
    title: String,
    aliases: Vec<String>,
    summary: String,
    /// It comes from a user's file.
    own: bool,
    family: Family,
    /// The names of its pieces, its rules and its shape, for a search to find it by.
    keywords: Vec<String>,
    /// Its place among the most played, from 0.
    rank: Option<usize>,
}

/// An early position of a game, as the first seat sees it.
#[derive(Serialize)]
pub struct Picture {
    game: PageGame,
    position: PagePosition,
}

/// By family, and then by title. No game is compiled.
pub fn gallery_items(catalogue: &Catalogue) -> Result<Vec<GalleryItem>, GalleryError> {
    let chess = Catalogue::default().settings_of(DEFAULT_GAME)?;
    let mut items = Vec::new();
    for listing in catalogue.listings() {
        let name = &listing.name;
        // A section of a `variants.ini` is listed even if it cannot be played.
        let settings = catalogue.settings_of(name);
        let keywords = settings.as_ref().map(keywords).unwrap_or_default();
        items.push(GalleryItem {
            name: name.clone(),
            title: listing.title.clone(),
            aliases: listing.aliases.clone(),
            summary: listing.summary.clone(),
            own: !listing.built_in,
            family: if listing.built_in { Family::of(&settings?, &chess) } else { Family::Own },
            keywords,
            rank: MOST_PLAYED.lines().position(|played| played == name),
        });
    }
    items.sort_by_cached_key(|item| (item.family, item.title.to_lowercase()));
    Ok(items)
}

fn keywords(game: &Setting) -> Vec<String> {
    let entries = |table: &str| game.get(table).into_iter().flat_map(Setting::entries);
    let names = entries("pieces").filter_map(|(_, piece)| piece.get("name"));
    let shape = game.get("board").and_then(|board| board.get("shape"));
    let mut words: Vec<String> = names.chain(shape).filter_map(|name| name.text().ok()).map(String::from).collect();

    let rules = entries("rules").filter(|(_, rule)| !rule.is_switch(false));
    words.extend(rules.map(|(name, _)| name.replace('_', " ")));
    words
}

/// The same name always gives the same picture. Only the names of [`gallery_items`] have one.
pub fn picture(catalogue: &Catalogue, name: &str) -> Result<Picture, GalleryError> {
    if catalogue.listings().all(|listing| listing.name != name) {
        return Err(GalleryError::UnknownGame { name: name.into() });
    }
    let seed = name.bytes().fold(0, |seed: u64, byte| seed.rotate_left(7) ^ u64::from(byte));
    let mut game = play_opening(Game::new(catalogue.load(name, false)?), seed)?;
    if game.has_secrets() {
        game = game.view_for(Army::WHITE, &[])?;
    }
    Ok(Picture { game: game_for_picture(&game), position: position_for_page(&game) })
}

fn play_opening(mut game: Game, seed: u64) -> Result<Game, GalleryError> {
    let mut engine = Engine::new(AnyEvaluator::built_in(&game.variant), SAMPLE_HASH_MEGABYTES)?;
    engine.random = Random::seed_from_u64(seed);
    engine.skill = SAMPLE_SKILL;
    if game.variant.spec().is_shuffled() {
        game = game.shuffled(&mut engine.random);
    }

    let limits = Limits { nodes: Some(SAMPLE_NODES), ..Limits::default() };
    loop {
        game.roll(&mut engine.random);
        if game.played() >= SAMPLE_STEPS || game.outcome().is_some() {
            return Ok(game);
        }
        if game.turn().actor.is_some() {
            let report = engine.think_alone(&game, &limits);
            let turn = best_turn(&game, &report);
            assert!(!turn.is_empty(), "a game that is not over has a turn");
            game.play(turn);
        }
    }
}

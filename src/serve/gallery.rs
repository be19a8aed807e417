//! The list of games, and a picture of each.

use super::fault::{Answer, Fault};
use super::lock;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::variant::{Catalogue, Listing};
use hensoku_core::words::quoted;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits};
use hensoku_play::drawing;
use rand::SeedableRng;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Mutex;

/// Most games start alike, so a picture shows about so many steps of play.
const STEPS: usize = 14;
const NODES: u64 = 100;

#[derive(Default)]
pub struct Gallery {
    /// As JSON, by the names in the catalogue.
    pictures: Mutex<HashMap<String, String>>,
}

pub fn listings(catalogue: &Catalogue) -> Value {
    let entry = |Listing { name, title, aliases, summary, built_in, .. }: &Listing| json!({ "name": name, "title": title, "aliases": aliases, "summary": summary, "own": !built_in });
    catalogue.listings().map(entry).collect()
}

impl Gallery {
    pub fn picture(&self, catalogue: &Catalogue, name: &str) -> Answer<String> {
        if let Some(picture) = lock(&self.pictures).get(name) {
            return Ok(picture.clone());
        } else if catalogue.listings().all(|listing| listing.name != name) {
            return Err(Fault::bad(format!("the gallery has no game {}", quoted(name))));
        }
        let game = sample(Game::new(catalogue.load(name, false).map_err(Fault::bad)?), name)?;
        let picture =
            json!({ "game": drawing::game_for_page(&game), "position": drawing::position_for_page(&game) }).to_string();
        lock(&self.pictures).insert(name.into(), picture.clone());
        Ok(picture)
    }
}

/// An early position, as the first seat sees it.
fn sample(mut game: Game, name: &str) -> Answer<Game> {
    let mut engine = Engine::new(AnyEvaluator::built_in(&game.variant), 1).map_err(Fault::bad)?;
    let seed = name.bytes().fold(0, |seed: u64, byte| seed.rotate_left(7) ^ u64::from(byte));
    (engine.random, engine.skill) = (Random::seed_from_u64(seed), 10);
    if game.variant.spec().is_shuffled() {
        game = game.shuffled(&mut engine.random);
    }
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    loop {
        game.roll(&mut engine.random);
        if game.played() >= STEPS || game.outcome().is_some() {
            return Ok(if game.has_secrets() { game.view_for(Army::WHITE, &[]).map_err(Fault::bad)? } else { game });
        } else if game.turn().actor.is_some() {
            let report = engine.think_alone(&game, &limits);
            let turn = game.turns(&report.lines[0].steps)[0];
            game.play(turn);
        }
    }
}

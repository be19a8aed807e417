//! The list of games, and a picture of each.

use super::fault::{Answer, Fault};
use super::lock;
use crate::board::Army;
use crate::record::Record;
use crate::search::{Engine, Limits, Random};
use crate::variant::{Catalogue, Listing};
use crate::words::quoted;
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
        let record = sample(Record::new(catalogue.load(name, false).map_err(Fault::bad)?), name)?;
        let picture = json!({ "game": record.game_for_page(), "position": record.position_for_page() }).to_string();
        lock(&self.pictures).insert(name.into(), picture.clone());
        Ok(picture)
    }
}

/// An early position, as the first seat sees it.
fn sample(mut record: Record, name: &str) -> Answer<Record> {
    let mut engine = Engine::new(1).map_err(Fault::bad)?;
    let seed = name.bytes().fold(0, |seed: u64, byte| seed.rotate_left(7) ^ u64::from(byte));
    (engine.random, engine.skill) = (Random::seed_from_u64(seed), 10);
    if record.variant.spec().is_shuffled() {
        record = record.shuffled(&mut engine.random);
    }
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    loop {
        record.roll(&mut engine.random);
        if record.played() >= STEPS || record.outcome().is_some() {
            return Ok(if record.has_secrets() { record.view_for(Army::WHITE, &[])? } else { record });
        } else if record.turn().actor.is_some() {
            let report = record.think_alone(&mut engine, &limits);
            let turn = record.turns(&report.lines[0].steps)[0];
            record.play(turn);
        }
    }
}

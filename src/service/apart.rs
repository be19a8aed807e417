//! Jobs that run in another service than the one that holds the games, as on the static site, where workers share no
//! memory. The holder sends a parcel off, a worker runs it, and the holder receives the findings. Both are JSON.

use super::found_turn::FoundTurn;
use super::lobby::hold;
use super::{Job, Progress, Reply, Service, lock, parse, to_json};
use hensoku_engine::search::Signals;
use hensoku_play::browser::{Room, VARIANTS};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A job with all that it may read.
#[derive(Deserialize, Serialize)]
struct Parcel {
    name: String,
    fields: String,
    /// The id of a game, and a copy of it.
    room: Option<(String, Value)>,
    /// The text of each file, by its name.
    variants: BTreeMap<String, String>,
}

/// The one field that is read of any job.
#[derive(Deserialize)]
struct Subject {
    table: Option<String>,
}

/// What a job leaves for the holder to do.
#[derive(Deserialize, Serialize)]
enum Findings {
    Nothing,
    /// There is none if the engine was not due.
    Turn(Option<FoundTurn>),
}

/// What the holder keeps of a job that is away.
pub struct Errand {
    table: Option<String>,
    signals: Arc<Signals>,
}

impl Errand {
    /// Whether its game has changed, so that it is of no more use.
    pub fn is_stopped(&self) -> bool {
        self.signals.stop.load(Relaxed)
    }
}

impl Service {
    pub fn send_off(&self, name: &str, fields: &str) -> Reply<(Errand, String)> {
        let signals = self.signals_for(&parse(name, fields.as_bytes())?)?;
        let Subject { table } = serde_json::from_str(fields)?;

        let mut parcel = Parcel { name: name.into(), fields: fields.into(), room: None, variants: BTreeMap::new() };
        if let Some(id) = &table {
            parcel.room = Some((id.clone(), self.in_room(id, |kept| Ok(serde_json::to_value(kept.room.copy())?))?));
        }
        for name in self.storage.names(VARIANTS)? {
            let text = self.storage.read(&name)?;
            parcel.variants.insert(name, text);
        }
        Ok((Errand { table, signals }, to_json(&parcel)))
    }

    /// Gives the findings. This service's storage has to be its own, since it is made to match the parcel.
    pub fn run_parcel(&self, parcel: &str, progress: &Progress) -> Reply<String> {
        let parcel: Parcel = serde_json::from_str(parcel)?;
        self.adopt_variants(&parcel.variants)?;
        if let Some((id, copy)) = parcel.room {
            self.adopt_room(&id, copy)?;
        }

        let findings = match parse(&parcel.name, parcel.fields.as_bytes())? {
            Job::Turn { table } => self.find_turn(&table, progress)?,
            job => self.run(job, progress).map(|()| Findings::Nothing)?,
        };
        Ok(to_json(&findings))
    }

    /// Plays the turn that a job has found, unless the game has changed meanwhile, and gives the new scene.
    pub fn receive(&self, errand: &Errand, findings: &str) -> Reply<Option<String>> {
        let (Some(table), Findings::Turn(found)) = (&errand.table, serde_json::from_str(findings)?) else {
            return Ok(None);
        };
        self.in_room(table, |kept| {
            if errand.is_stopped() {
                return Ok(None);
            }
            if let Some(found) = found {
                kept.room.play_engine_turn(&found.into_report());
                kept.save();
            }
            Ok(Some(to_json(&kept.room.scene(None)?)))
        })
    }

    fn adopt_variants(&self, variants: &BTreeMap<String, String>) -> Reply<()> {
        for name in self.storage.names(VARIANTS)? {
            if !variants.contains_key(&name) {
                self.storage.remove(&name)?;
            }
        }
        for (name, text) in variants {
            if self.storage.read(name).ok().as_ref() != Some(text) {
                self.storage.write(name, text)?;
            }
        }
        Ok(())
    }

    /// Only one game is held, since the next parcel brings its own.
    fn adopt_room(&self, id: &str, copy: Value) -> Reply<()> {
        let mut room = Room::from_copy(serde_json::from_value(copy)?, &self.catalogue())?;
        let mut rooms = lock(&self.rooms);
        if let Some(earlier) = rooms.pop(id) {
            room.searcher.inherit(&mut lock(&earlier).room.searcher);
        }
        rooms.clear();
        hold(&mut rooms, id, self.store.add_room(id, room)?);
        Ok(())
    }

    fn find_turn(&self, table: &str, progress: &Progress) -> Reply<Findings> {
        let shared = self.room(table)?;
        let room = &mut lock(&shared).room;
        self.with_engine(&room.searcher.evaluator().clone(), |engine| {
            let Some(search) = room.begin_engine_turn(engine) else { return Ok(Findings::Turn(None)) };
            let report = engine.think(&search.game, &search.limits, progress.signals, &mut |_| {});
            room.searcher.debrief(engine);
            Ok(Findings::Turn(Some(FoundTurn::of(&report))))
        })
    }
}

//! All that the board's page can ask for. It knows no transport: `hensoku serve` puts HTTP before it, and the static
//! site calls it in workers.
//!
//! Something new is a variant of [`Request`] or of [`Job`], its arm in the `match` below that, and a line in
//! `web/server.js`. It has to run in WebAssembly, so it needs no thread or rayon pool of its own (`par_iter` works),
//! has no file but through [`Service::storage`], and no clock but `hensoku_engine::deadline::Instant`.

mod analysis;
mod apart;
mod balance;
mod error;
mod found_turn;
mod jobs;
mod library;
mod lobby;
mod requests;
mod review;
mod turn;

use hensoku_core::Random;
use hensoku_core::variant::Catalogue;
use hensoku_engine::search::Engine;
use hensoku_play::browser::{Storage, Store};
use library::Library;
use lobby::Rooms;
use rand::SeedableRng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use apart::Errand;
pub use error::ServiceError;
pub use jobs::{Job, Progress};
pub use requests::Request;

type Reply<T> = Result<T, ServiceError>;

/// All that the board holds, each part with its bound.
pub struct Service {
    storage: Arc<dyn Storage>,
    store: Store,
    library: Library,
    rooms: Mutex<Rooms>,
    /// Each is used again, so that the transposition tables take a fixed amount of memory.
    idle_engines: Mutex<Vec<Engine>>,
    running_jobs: AtomicUsize,
    seed: Option<u64>,
}

impl Service {
    /// The variant files in the storage are added to `catalogue`.
    pub fn new(catalogue: Catalogue, storage: Arc<dyn Storage>, seed: Option<u64>) -> Self {
        Self {
            store: Store::new(storage.clone()),
            storage,
            library: Library::new(catalogue),
            rooms: Mutex::new(Rooms::new(lobby::MAX_ROOMS)),
            idle_engines: Mutex::default(),
            running_jobs: AtomicUsize::new(0),
            seed,
        }
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    fn random(&self) -> Random {
        Random::seed_from_u64(self.seed.unwrap_or_else(rand::random))
    }
}

/// Reads a request or a job from its name and a JSON object of its fields.
pub fn parse<T: DeserializeOwned>(name: &str, fields: &[u8]) -> Reply<T> {
    let fields: serde_json::Value = serde_json::from_slice(fields)?;
    Ok(serde_json::from_value(serde_json::json!({ name: fields }))?)
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

/// Ignores poisoning, so that one request's failure does not shut out the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

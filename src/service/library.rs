//! The games on offer, and their pictures. They follow the variant files in the storage, whoever writes those.

use super::{Reply, Service, lock};
use hensoku_core::variant::Catalogue;
use hensoku_play::browser::{self, Picture, Storage, VARIANTS};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The name of each variant file, and when it was written.
type Stamps = Vec<(String, Option<Duration>)>;

pub struct Library {
    /// The built-in games, and those of `--variant-file`.
    given: Catalogue,
    edition: Mutex<Arc<Edition>>,
}

/// What is on offer while no variant file changes.
struct Edition {
    stamps: Stamps,
    catalogue: Arc<Catalogue>,
    /// Why each file that is left out cannot be used.
    faults: Vec<String>,
    /// By the names in the catalogue.
    pictures: Mutex<HashMap<String, Arc<Picture>>>,
}

impl Service {
    /// With the games of the storage's `variants/*.toml`, as they are now.
    pub fn catalogue(&self) -> Arc<Catalogue> {
        self.library.edition(self.storage()).catalogue.clone()
    }

    pub(super) fn variant_faults(&self) -> Vec<String> {
        self.library.edition(self.storage()).faults.clone()
    }

    /// A game's picture, which is made when it is first asked for.
    pub(super) fn picture(&self, name: &str) -> Reply<Arc<Picture>> {
        let edition = self.library.edition(self.storage());
        if let Some(picture) = lock(&edition.pictures).get(name) {
            return Ok(picture.clone());
        }
        let picture = Arc::new(browser::picture(&edition.catalogue, name)?);
        lock(&edition.pictures).insert(name.into(), picture.clone());
        Ok(picture)
    }
}

impl Library {
    pub fn new(given: Catalogue) -> Self {
        Self { edition: Mutex::new(Edition::new(Vec::new(), given.clone(), Vec::new())), given }
    }

    fn edition(&self, storage: &dyn Storage) -> Arc<Edition> {
        let mut edition = lock(&self.edition);
        let stamps = stamps_in(storage);
        if stamps != edition.stamps {
            *edition = self.read(storage, stamps);
        }
        edition.clone()
    }

    /// A file that cannot be read, or whose name a given game has, is left out, so that it shuts out no other game.
    fn read(&self, storage: &dyn Storage, stamps: Stamps) -> Arc<Edition> {
        let mut catalogue = self.given.clone();
        let mut faults = Vec::new();
        for (name, _) in &stamps {
            let fault = match storage.read(name) {
                Ok(text) => catalogue.add(&storage.path(name), text.as_bytes()).err().map(|error| error.to_string()),
                Err(error) => Some(error.to_string()),
            };
            faults.extend(fault);
        }
        Edition::new(stamps, catalogue, faults)
    }
}

impl Edition {
    fn new(stamps: Stamps, catalogue: Catalogue, faults: Vec<String>) -> Arc<Self> {
        Arc::new(Self { stamps, catalogue: Arc::new(catalogue), faults, pictures: Mutex::default() })
    }
}

fn stamps_in(storage: &dyn Storage) -> Stamps {
    let mut names = storage.names(VARIANTS).unwrap_or_default();
    names.retain(|name| name.ends_with(".toml"));
    names.sort();
    names.into_iter().map(|name| (name.clone(), storage.modified(&name))).collect()
}

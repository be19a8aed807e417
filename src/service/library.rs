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
    /// By the names in the catalogue.
    pictures: Mutex<HashMap<String, Arc<Picture>>>,
}

impl Service {
    /// With the games of the storage's `variants/*.toml`, as they are now.
    pub fn catalogue(&self) -> Arc<Catalogue> {
        self.library.edition(self.storage()).catalogue.clone()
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
        Self { edition: Mutex::new(Edition::new(Vec::new(), given.clone())), given }
    }

    fn edition(&self, storage: &dyn Storage) -> Arc<Edition> {
        let mut edition = lock(&self.edition);
        let stamps = stamps_in(storage);
        if stamps != edition.stamps {
            let catalogue = self.read(storage, &stamps);
            *edition = Edition::new(stamps, catalogue);
        }
        edition.clone()
    }

    /// A file that cannot be read, or whose name a given game has, is left out, so that it shuts out no other game.
    fn read(&self, storage: &dyn Storage, stamps: &Stamps) -> Catalogue {
        let mut catalogue = self.given.clone();
        for (name, _) in stamps {
            if let Ok(text) = storage.read(name) {
                let _ = catalogue.add(&storage.path(name), text.as_bytes());
            }
        }
        catalogue
    }
}

impl Edition {
    fn new(stamps: Stamps, catalogue: Catalogue) -> Arc<Self> {
        Arc::new(Self { stamps, catalogue: Arc::new(catalogue), pictures: Mutex::default() })
    }
}

fn stamps_in(storage: &dyn Storage) -> Stamps {
    let mut names = storage.names(VARIANTS).unwrap_or_default();
    names.retain(|name| name.ends_with(".toml"));
    names.sort();
    names.into_iter().map(|name| (name.clone(), storage.modified(&name))).collect()
}

//! The board's service, for the static site. One worker holds the games, and each job runs in another.

use crate::host::send_line;
use crate::memory_storage::MemoryStorage;
use hensoku::service::{Errand, Progress, Service, parse};
use hensoku_core::variant::Catalogue;
use hensoku_engine::search::Signals;
use std::collections::BTreeMap;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

thread_local! {
    /// It lasts from job to job, and with it the engine's memory.
    static JOB_SERVICE: Service = Service::new(Catalogue::default(), Arc::new(MemoryStorage::default()), None);
}

/// The service that holds the games. All its texts are JSON.
#[wasm_bindgen]
pub struct BoardService {
    service: Service,
    storage: Arc<MemoryStorage>,
    /// The jobs that are away, by the page's numbers for them.
    errands: BTreeMap<u32, Errand>,
}

#[wasm_bindgen]
impl BoardService {
    pub fn open() -> Self {
        let storage = Arc::new(MemoryStorage::default());
        Self { service: Service::new(Catalogue::default(), storage.clone(), None), storage, errands: BTreeMap::new() }
    }

    pub fn answer(&self, name: &str, fields: &str) -> Result<String, JsError> {
        Ok(self.service.answer(parse(name, fields.as_bytes())?)?)
    }

    /// Gives the parcel for `runJob`.
    #[wasm_bindgen(js_name = beginJob)]
    pub fn begin_job(&mut self, ticket: u32, name: &str, fields: &str) -> Result<String, JsError> {
        let (errand, parcel) = self.service.send_off(name, fields)?;
        self.errands.insert(ticket, errand);
        Ok(parcel)
    }

    /// Takes what `runJob` has returned, if it got so far. Gives the job's last line, if that is made here.
    #[wasm_bindgen(js_name = endJob)]
    pub fn end_job(&mut self, ticket: u32, findings: Option<String>) -> Result<Option<String>, JsError> {
        let (Some(errand), Some(findings)) = (self.errands.remove(&ticket), findings) else { return Ok(None) };
        Ok(self.service.receive(&errand, &findings)?)
    }

    /// The tickets of the jobs that a change to their game has made useless.
    #[wasm_bindgen(js_name = stoppedJobs)]
    pub fn stopped_jobs(&self) -> Vec<u32> {
        self.errands.iter().filter(|(_, errand)| errand.is_stopped()).map(|(&ticket, _)| ticket).collect()
    }

    #[wasm_bindgen(js_name = loadFiles)]
    pub fn load_files(&self, records: &str) -> Result<(), JsError> {
        self.storage.load(serde_json::from_str(records)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = unsavedFiles)]
    pub fn unsaved_files(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.storage.unsaved())?)
    }

    #[wasm_bindgen(js_name = markFilesSaved)]
    pub fn mark_files_saved(&self) {
        self.storage.mark_saved();
    }
}

/// A task that runs one of the board's jobs. To stop it, its worker is ended.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(parcel: &str) -> Result<String, JsError> {
    let progress = Progress { signals: &Signals::default(), output: &|line| send_line(&line) };
    Ok(JOB_SERVICE.with(|service| service.run_parcel(parcel, &progress))?)
}

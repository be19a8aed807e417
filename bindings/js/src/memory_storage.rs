//! The board's files in memory. JavaScript keeps them in step with the browser's database, which cannot be waited for here.

use hensoku_play::browser::Storage;
use hensoku_play::files::FileError;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// A file as the database has it.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    name: String,
    text: String,
    /// Milliseconds since 1970, and later than every stamp before it, so that a tab can ask for all that is new to it.
    stamp: u64,
    is_removed: bool,
}

#[derive(Default)]
pub struct MemoryStorage(Mutex<Files>);

#[derive(Default)]
struct Files {
    records: BTreeMap<String, Record>,
    /// The names of the records that the database lacks.
    unsaved: BTreeSet<String>,
    last_stamp: u64,
}

impl MemoryStorage {
    /// Takes what others have written.
    pub fn load(&self, records: Vec<Record>) {
        let mut files = self.files();
        for record in records {
            files.last_stamp = files.last_stamp.max(record.stamp);
            files.unsaved.remove(&record.name);
            files.records.insert(record.name.clone(), record);
        }
    }

    pub fn unsaved(&self) -> Vec<Record> {
        let files = self.files();
        files.unsaved.iter().map(|name| files.records[name].clone()).collect()
    }

    pub fn mark_saved(&self) {
        self.files().unsaved.clear();
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().expect("a panic ends the instance")
    }
}

impl Files {
    fn get(&self, name: &str) -> Option<&Record> {
        self.records.get(name).filter(|record| !record.is_removed)
    }

    fn put(&mut self, name: &str, text: String, is_removed: bool) {
        self.last_stamp = (self.last_stamp + 1).max(js_sys::Date::now() as u64);
        self.records.insert(name.into(), Record { name: name.into(), text, stamp: self.last_stamp, is_removed });
        self.unsaved.insert(name.into());
    }
}

impl Storage for MemoryStorage {
    fn names(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let prefix = format!("{folder}/");
        let files = self.files();
        let listed = files.records.values().filter(|record| !record.is_removed && record.name.starts_with(&prefix));
        Ok(listed.map(|record| record.name.clone()).collect())
    }

    fn modified(&self, name: &str) -> Option<Duration> {
        self.files().get(name).map(|record| Duration::from_millis(record.stamp))
    }

    fn read(&self, name: &str) -> Result<String, FileError> {
        let text = self.files().get(name).map(|record| record.text.clone());
        text.ok_or_else(|| FileError::to("read", &self.path(name))(ErrorKind::NotFound.into()))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), FileError> {
        self.files().put(name, text.into(), false);
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        let text = self.read(name)?;
        self.files().put(name, text, true);
        Ok(())
    }
}

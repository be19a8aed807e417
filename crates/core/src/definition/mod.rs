//! Variant files as trees of entries. Each entry remembers where it was written, so that an error can say.

mod parse;

use crate::words::{did_you_mean, list, quoted};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Something wrong in a variant file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}, line {line}: {}{cause}", if key.is_empty() { String::new() } else { format!("key '{key}': ") })]
pub struct DefinitionError {
    pub file: Arc<str>,
    line: usize,
    key: String,
    pub cause: String,
}

pub type Read<T> = Result<T, DefinitionError>;

/// A value in a variant file.
#[derive(Clone, Debug)]
pub struct Setting {
    pub file: Arc<str>,
    line: usize,
    /// The dotted path from the top of the file.
    key: String,
    value: Value,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Text(String),
    Number(i64),
    Switch(bool),
    List(Vec<Setting>),
    /// In the order written, with keys in lower case.
    Table(Vec<(String, Setting)>),
}

/// Entries are equal if their values are, wherever they were written.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Table(ours), Value::Table(theirs)) => {
                ours.len() == theirs.len() && ours.iter().all(|pair| theirs.contains(pair))
            }
            (ours, theirs) => ours == theirs,
        }
    }
}

impl Setting {
    pub fn error(&self, cause: impl ToString) -> DefinitionError {
        DefinitionError { file: self.file.clone(), line: self.line, key: self.key.clone(), cause: cause.to_string() }
    }

    /// The keys and entries of a table.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Setting)> {
        let entries = if let Value::Table(entries) = &self.value { entries.as_slice() } else { &[] };
        entries.iter().map(|(key, setting)| (key.as_str(), setting))
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Number(number) => (*number).into(),
            Value::Switch(is_on) => (*is_on).into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(entries) => entries.iter().map(|(key, setting)| (key.clone(), setting.to_json())).collect(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.entries().find_map(|(name, setting)| (name == key).then_some(setting))
    }

    /// The entry, unless it is missing or `false`, which is how a file takes away what it inherits.
    pub fn enabled(&self, key: &str) -> Option<&Setting> {
        self.get(key).filter(|setting| !setting.is_switch(false))
    }

    pub fn require(&self, key: &str) -> Read<&Setting> {
        self.get(key).ok_or_else(|| self.error(format!("'{key}' is missing")))
    }

    /// Reads an entry that may be missing.
    pub fn read_or<'a, T>(&'a self, key: &str, default: T, read: impl FnOnce(&'a Setting) -> Read<T>) -> Read<T> {
        self.get(key).map_or(Ok(default), read)
    }

    pub fn is_switch(&self, on: bool) -> bool {
        self.value == Value::Switch(on)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn expect_table(&self) -> Read<&Self> {
        if self.is_table() { Ok(self) } else { Err(self.error("expected a table of keys and values")) }
    }

    /// Checks that this is a table with no keys but `known`.
    pub fn allow(&self, known: &[&str]) -> Read<()> {
        let Some((key, setting)) = self.expect_table()?.entries().find(|(key, _)| !known.contains(key)) else {
            return Ok(());
        };
        Err(setting.error(match did_you_mean(key, known.iter().copied()) {
            _ if known.is_empty() => "unknown key; nothing can be set here".to_string(),
            hint if hint.is_empty() => format!("unknown key; the keys here are {}", list(known, "and")),
            hint => format!("unknown key{hint}"),
        }))
    }

    pub fn text(&self) -> Read<&str> {
        if let Value::Text(text) = &self.value { Ok(text.trim()) } else { Err(self.error("expected text in quotes")) }
    }

    pub fn switch(&self) -> Read<bool> {
        if let Value::Switch(on) = self.value { Ok(on) } else { Err(self.error("expected true or false")) }
    }

    pub fn number(&self, range: RangeInclusive<i32>) -> Read<i32> {
        let expected = format!("expected a whole number from {} to {}", range.start(), range.end());
        let Value::Number(number) = self.value else { return Err(self.error(expected)) };
        let within = i32::try_from(number).ok().filter(|number| range.contains(number));
        within.ok_or_else(|| self.error(format!("{number} is past the limit: {expected}")))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Read<T> {
        let text = self.text()?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        chosen
            .map(|&(_, value)| value)
            .ok_or_else(|| self.error(format!("{} is not {}", quoted(text), list(&names, "or"))))
    }

    /// The items of a list. A lone value counts as a list of one.
    pub fn items(&self) -> &[Setting] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn texts(&self) -> Read<Vec<String>> {
        self.items().iter().map(|item| item.text().map(String::from)).collect()
    }

    /// `true` stands for a table with every default.
    pub fn as_settings(&self) -> Self {
        if self.is_switch(true) { Self { value: Value::Table(vec![]), ..self.clone() } } else { self.clone() }
    }

    pub fn remove(&mut self, key: &str) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(|(name, _)| name != key);
        }
    }

    /// Sets the entry at a path of keys, making tables on the way.
    pub fn insert(&mut self, path: &[&str], setting: &Setting) {
        let nest =
            |inner: Setting, key: &&str| Self { value: Value::Table(vec![(key.to_string(), inner)]), ..self.clone() };
        self.overlay(&path.iter().rev().fold(setting.clone(), nest));
    }

    /// Lays `child` over this entry: tables merge key by key, and anything else is replaced.
    pub fn overlay(&mut self, child: &Setting) {
        match (&mut self.value, &child.value) {
            (Value::Table(entries), Value::Table(changes)) => {
                for (key, change) in changes {
                    match entries.iter_mut().find(|(name, _)| name == key) {
                        Some((_, setting)) => setting.overlay(change),
                        None => entries.push((key.clone(), change.clone())),
                    }
                }
                (self.file, self.line) = (child.file.clone(), child.line);
            }
            (Value::Table(_), Value::Switch(true)) => {}
            _ => *self = child.clone(),
        }
    }
}

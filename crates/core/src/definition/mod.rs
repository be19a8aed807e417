//! Variant files as trees of settings. Each setting remembers where it was written, so that an error can say.

mod parse;

use crate::words::{did_you_mean, list, quoted};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Something wrong in a variant file.
#[derive(Clone, Debug, thiserror::Error)]
pub struct DefinitionError {
    pub file: Arc<str>,
    pub line: usize,
    /// The dotted path from the top of the file. It may be empty.
    pub key: String,
    pub cause: String,
}

impl DefinitionError {
    pub fn new(file: &str, line: usize, key: &str, cause: impl ToString) -> Self {
        Self { file: file.into(), line, key: key.into(), cause: cause.to_string() }
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, line {}: ", self.file, self.line)?;
        if !self.key.is_empty() {
            write!(f, "key '{}': ", self.key)?;
        }
        f.write_str(&self.cause)
    }
}

/// The result of reading a setting.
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
    /// In the order written.
    Table(Vec<Field>),
}

/// One key of a TOML table, with its setting.
#[derive(Clone, Debug, PartialEq)]
struct Field {
    /// In lower case.
    name: String,
    setting: Setting,
}

/// Settings are equal if their values are, wherever and in whatever order of keys they were written.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Table(ours), Value::Table(theirs)) => {
                ours.len() == theirs.len() && ours.iter().all(|field| theirs.contains(field))
            }
            (ours, theirs) => ours == theirs,
        }
    }
}

impl Setting {
    /// An error that names this setting's file, line and key.
    pub fn error(&self, cause: impl ToString) -> DefinitionError {
        DefinitionError { file: self.file.clone(), line: self.line, key: self.key.clone(), cause: cause.to_string() }
    }

    /// The keys and settings of a table. Any other value has none.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Setting)> {
        let fields = match &self.value {
            Value::Table(fields) => fields.as_slice(),
            _ => &[],
        };
        fields.iter().map(|field| (field.name.as_str(), &field.setting))
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Number(number) => (*number).into(),
            Value::Switch(is_on) => (*is_on).into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(_) => self.entries().map(|(key, setting)| (key, setting.to_json())).collect(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.entries().find(|&(name, _)| name == key).map(|(_, setting)| setting)
    }

    /// The setting of a key, unless it is missing or `false`, which is how a file takes away what it inherits.
    pub fn enabled(&self, key: &str) -> Option<&Setting> {
        self.get(key).filter(|setting| !setting.is_switch(false))
    }

    pub fn require(&self, key: &str) -> Read<&Setting> {
        self.get(key).ok_or_else(|| self.error(format!("'{key}' is missing")))
    }

    /// Reads a key that may be missing.
    pub fn read_or<'a, T>(&'a self, key: &str, default: T, read: impl FnOnce(&'a Setting) -> Read<T>) -> Read<T> {
        match self.get(key) {
            Some(setting) => read(setting),
            None => Ok(default),
        }
    }

    /// Whether the value is the boolean `on`.
    pub fn is_switch(&self, on: bool) -> bool {
        self.value == Value::Switch(on)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn expect_table(&self) -> Read<&Self> {
        if self.is_table() { Ok(self) } else { Err(self.error("expected a table of keys and values")) }
    }

    /// Checks that this is a table with no keys but `known`.
    pub fn allow(&self, known: &[&str]) -> Read<()> {
        let Some((key, setting)) = self.expect_table()?.entries().find(|(key, _)| !known.contains(key)) else {
            return Ok(());
        };
        if known.is_empty() {
            return Err(setting.error("unknown key; nothing can be set here"));
        }

        let hint = did_you_mean(key, known.iter().copied());
        if hint.is_empty() {
            return Err(setting.error(format!("unknown key; the keys here are {}", list(known, "and"))));
        }
        Err(setting.error(format!("unknown key{hint}")))
    }

    /// The value as a string, trimmed.
    pub fn text(&self) -> Read<&str> {
        match &self.value {
            Value::Text(text) => Ok(text.trim()),
            _ => Err(self.error("expected text in quotes")),
        }
    }

    /// The value as a boolean.
    pub fn switch(&self) -> Read<bool> {
        match self.value {
            Value::Switch(on) => Ok(on),
            _ => Err(self.error("expected true or false")),
        }
    }

    /// The value as an integer within `range`.
    pub fn number(&self, range: RangeInclusive<i32>) -> Read<i32> {
        let expected = format!("expected a whole number from {} to {}", range.start(), range.end());
        let Value::Number(number) = self.value else { return Err(self.error(expected)) };
        match i32::try_from(number) {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(self.error(format!("{number} is past the limit: {expected}"))),
        }
    }

    /// The one of `choices` that the text names, in either letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Read<T> {
        let text = self.text()?;
        if let Some(&(_, value)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(value);
        }
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Err(self.error(format!("{} is not {}", quoted(text), list(&names, "or"))))
    }

    /// The items of a list. A lone value counts as a list of one.
    pub fn items(&self) -> &[Setting] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The value as a list of strings.
    pub fn texts(&self) -> Read<Vec<String>> {
        self.items().iter().map(|item| item.text().map(String::from)).collect()
    }

    /// A copy in which `true` is an empty table, so that every key takes its default.
    pub fn as_settings(&self) -> Self {
        if self.is_switch(true) { self.with_value(Value::Table(Vec::new())) } else { self.clone() }
    }

    pub fn remove(&mut self, key: &str) {
        if let Value::Table(fields) = &mut self.value {
            fields.retain(|field| field.name != key);
        }
    }

    /// Puts `setting` at a path of keys, making tables on the way.
    pub fn insert(&mut self, path: &[&str], setting: &Setting) {
        let mut nested = setting.clone();
        for &key in path.iter().rev() {
            let field = Field { name: key.into(), setting: nested };
            nested = self.with_value(Value::Table(vec![field]));
        }
        self.overlay(&nested);
    }

    /// Lays `child` over this setting: tables merge key by key, `true` keeps a table, and anything else replaces it.
    pub fn overlay(&mut self, child: &Setting) {
        match (&mut self.value, &child.value) {
            (Value::Table(fields), Value::Table(changes)) => {
                for change in changes {
                    match fields.iter_mut().find(|field| field.name == change.name) {
                        Some(field) => field.setting.overlay(&change.setting),
                        None => fields.push(change.clone()),
                    }
                }
                self.file = child.file.clone();
                self.line = child.line;
            }
            (Value::Table(_), Value::Switch(true)) => {}
            _ => *self = child.clone(),
        }
    }

    /// For text that was made from another file: `origin` gives the line and the key there for each line here.
    pub fn relocate(&mut self, origin: &impl Fn(usize) -> (usize, String)) {
        (self.line, self.key) = origin(self.line);
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.relocate(origin)),
            Value::Table(fields) => fields.iter_mut().for_each(|field| field.setting.relocate(origin)),
            _ => {}
        }
    }

    /// Another value, as if it were written in the same place.
    fn with_value(&self, value: Value) -> Self {
        Self { file: self.file.clone(), line: self.line, key: self.key.clone(), value }
    }
}

//! The text of a variant file, in which each line knows the key that it comes from.

use super::refusal::Place;
use std::fmt::{self, Display};

#[derive(Default)]
pub(super) struct Document {
    lines: Vec<(String, Place)>,
}

impl Document {
    pub fn open_table(&mut self, name: &str, place: Place) {
        self.lines.push((String::new(), Place::default()));
        self.lines.push((format!("[{name}]"), place));
    }

    pub fn set(&mut self, key: &str, value: impl Display, place: Place) {
        self.lines.push((format!("{key} = {value}"), place));
    }

    /// Where a line comes from. Lines are counted from 1.
    pub fn place_of(&self, line: usize) -> Option<&Place> {
        self.lines.get(line.checked_sub(1)?).map(|(_, place)| place)
    }
}

impl Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|(line, _)| writeln!(f, "{line}"))
    }
}

/// An inline table. An empty one is written as `true`, which gives a rule its defaults.
#[derive(Default)]
pub(super) struct Table(Vec<String>);

impl Table {
    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        self.0.push(format!("{key} = {value}"));
        self
    }

    pub fn with_if(self, condition: bool, key: &str, value: impl Display) -> Self {
        if condition { self.with(key, value) } else { self }
    }

    /// Adds a switch whose default is `false`.
    pub fn with_switch(self, key: &str, is_on: bool) -> Self {
        self.with_if(is_on, key, true)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_empty() { f.write_str("true") } else { write!(f, "{{ {} }}", self.0.join(", ")) }
    }
}

pub(super) fn table() -> Table {
    Table::default()
}

/// TOML takes JSON's strings.
pub(super) fn string(text: impl AsRef<str>) -> String {
    serde_json::Value::from(text.as_ref()).to_string()
}

pub(super) fn array(values: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", values.into_iter().collect::<Vec<_>>().join(", "))
}

/// One value if White and Black have the same, and otherwise a table.
pub(super) fn by_army([white, black]: [String; 2]) -> String {
    if white == black { white } else { table().with("white", white).with("black", black).to_string() }
}

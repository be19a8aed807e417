//! From the text of a `variants.ini` to its sections.

use super::refusal::Place;

/// Either starts a comment, which runs to the end of its line.
const COMMENT_SIGNS: [char; 2] = ['#', ';'];

/// One game, as it is written.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub name: String,
    pub parent: Option<String>,
    /// That of its heading.
    pub line: usize,
    /// Only the last of a key that is repeated.
    pub entries: Vec<Entry>,
}

/// A line of the form `key = value`.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub value: String,
    pub line: usize,
}

impl Section {
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn heading(&self) -> Place {
        Place { key: String::new(), line: Some(self.line) }
    }

    /// `heading` is what follows the opening bracket.
    fn new(heading: &str, line: usize) -> Self {
        let (names, _) = heading.split_once(']').unwrap_or((heading, ""));
        let (name, parent) = names.split_once(':').unwrap_or((names, ""));
        let parent = Some(parent.trim().to_string()).filter(|parent| !parent.is_empty());
        Self { name: name.trim().into(), parent, line, entries: Vec::new() }
    }
}

impl Entry {
    pub fn place(&self) -> Place {
        Place { key: self.key.clone(), line: Some(self.line) }
    }
}

/// Any line that is neither a heading nor an entry under one is a comment.
pub(super) fn sections(text: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for (text, line) in text.lines().zip(1..) {
        let (text, _) = text.split_once(COMMENT_SIGNS).unwrap_or((text, ""));
        let text = text.replace(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER, " ");
        if let Some(heading) = text.trim().strip_prefix('[') {
            sections.push(Section::new(heading, line));
        } else if let Some((key, value)) = text.split_once('=')
            && let Some(section) = sections.last_mut()
        {
            section.entries.retain(|earlier| earlier.key != key.trim());
            section.entries.push(Entry { key: key.trim().into(), value: value.trim().into(), line });
        }
    }
    sections
}

//! A game's tag pairs, such as `[Event "Casual"]`.

use crate::game::Game;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TagPair {
    pub name: String,
    pub value: String,
}

impl TagPair {
    /// Parses `[Name "value"]`. The quotes may be curly ones.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let inside = text.strip_prefix('[')?.trim_end().strip_suffix(']')?;
        let (name, rest) = inside.split_once(['"', '“'])?;
        let value = rest.trim_end().strip_suffix(['"', '”'])?;
        Self::new(name.trim(), value)
    }

    /// Also parses a tag that lacks quotes or its closing bracket, such as `[Round 3]`.
    pub(super) fn parse_loosely(text: &str) -> Option<Self> {
        Self::parse(text).or_else(|| {
            let inside = text.strip_prefix('[')?.trim();
            let inside = inside.strip_suffix(']').unwrap_or(inside);
            let (name, value) = inside.split_once(char::is_whitespace)?;
            Self::new(name, value.trim().trim_matches(['"', '“', '”', '\'']))
        })
    }

    fn new(name: &str, value: &str) -> Option<Self> {
        let is_name_char = |c: char| c.is_ascii_alphanumeric() || "_+#=:-".contains(c);
        if name.is_empty() || !name.chars().all(is_name_char) {
            return None;
        }
        Some(Self { name: name.into(), value: unescape(value) })
    }
}

/// A quote or a backslash that should have been escaped stands for itself.
fn unescape(value: &str) -> String {
    let mut unescaped = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '\\'
            && let Some(escaped) = chars.next_if(|next| matches!(next, '"' | '\\'))
        {
            unescaped.push(escaped);
        } else {
            unescaped.push(c);
        }
    }
    unescaped
}

/// A game's tags, in the order in which they were written or set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags {
    pairs: Vec<TagPair>,
    /// The name of the game that the `Variant` tag was read as.
    pub(super) variant: Option<String>,
}

impl Tags {
    /// The event, the date, and the seats if there are three.
    pub fn for_game(event: &str, date: &str, game: &Game) -> Self {
        let mut tags = Self::default();
        tags.set("Event", event);
        tags.set("Date", date);

        let spec = game.variant.spec();
        if spec.sides() > 2 {
            let seats: Vec<&str> = spec.board.armies().map(|seat| spec.board.army_name(seat)).collect();
            tags.set("Seats", seats.join(" "));
        }
        tags
    }

    /// A tag's value, whatever the letter case of its name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.name.eq_ignore_ascii_case(name)).map(|pair| pair.value.as_str())
    }

    /// Puts a tag last, in place of any of that name.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.remove(name);
        self.push(TagPair { name: name.into(), value: value.to_string() });
    }

    pub fn remove(&mut self, name: &str) {
        self.pairs.retain(|pair| !pair.name.eq_ignore_ascii_case(name));
    }

    /// Names the player of a side, if the game has it.
    pub fn set_player(&mut self, side: usize, name: &str) {
        if let Some(tag) = self.player_tags().get(side).map(|tag| tag.to_string()) {
            self.set(&tag, name);
        }
    }

    /// The tags that hold the players' names, by side.
    pub fn player_tags(&self) -> Vec<&str> {
        self.get("Seats").unwrap_or("White Black").split_whitespace().collect()
    }

    /// A game's name as the program that wrote these tags spells it, so that it can read the game back.
    pub(super) fn spelling_of<'a>(&'a self, variant: &'a str) -> &'a str {
        self.get("Variant").filter(|_| self.variant.as_deref() == Some(variant)).unwrap_or(variant)
    }

    /// Each name with its value.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|pair| (pair.name.as_str(), pair.value.as_str()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub(super) fn push(&mut self, pair: TagPair) {
        self.pairs.push(pair);
    }
}

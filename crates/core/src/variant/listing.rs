//! A variant file's heading: the names and words by which its game is offered.

use super::fairy;
use crate::definition::{DefinitionError, Read, Setting};
use crate::words::{one_line, quoted};
use std::path::Path;
use std::sync::Arc;

/// The newest format of variant file that this version reads.
const FORMAT: i32 = 1;

const MAX_NAME_LENGTH: usize = 40;

/// The keys that describe one game, and that its heirs do not inherit.
pub(super) const OWN_KEYS: [&str; 9] =
    ["format", "name", "title", "aliases", "summary", "notes", "catalogue", "xboard", "inherits"];

const INHERITED_KEYS: [&str; 12] = [
    "board",
    "regions",
    "pieces",
    "start",
    "castling",
    "en_passant",
    "stalemate",
    "checkmate",
    "repetitions",
    "no_progress",
    "insufficient_material",
    "rules",
];

/// A variant file that has been read, but not compiled.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub summary: String,
    /// Rules and remarks that do not follow from the rest of the file.
    pub notes: Vec<String>,
    /// The game is one of the Japanese catalogue's 43.
    pub in_catalogue: bool,
    /// The name under which XBoard has the game built in.
    pub xboard: Option<String>,
    pub built_in: bool,
    /// For a section of a `variants.ini`: its text in our format, or why it has none.
    pub conversion: Option<Read<Arc<str>>>,
    /// The file as it is written, or for a section its conversion.
    pub text: Arc<str>,
    /// The whole file.
    pub(super) setting: Arc<Setting>,
}

impl Listing {
    pub(super) fn read(path: &Path, bytes: &[u8], built_in: bool) -> Read<Self> {
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        Self::new(Setting::parse(&path.display().to_string(), &text)?, text.into(), path, built_in)
    }

    /// A section that is refused is listed too, so that no other game is played under its name.
    pub(super) fn of_section(game: &fairy::Game, name: &str) -> Read<Self> {
        let (setting, conversion): (_, Read<Arc<str>>) = match game.convert(name) {
            Ok(converted) => (converted.setting, Ok(converted.text.into())),
            Err(refusal) => (game.heading(name)?, Err(refusal)),
        };
        let text = conversion.clone().unwrap_or_default();
        Ok(Self { conversion: Some(conversion), ..Self::new(setting, text, Path::new(name), false)? })
    }

    fn new(file: Setting, text: Arc<str>, path: &Path, built_in: bool) -> Read<Self> {
        check_format(&file)?;
        file.allow(&[&OWN_KEYS[..], &INHERITED_KEYS].concat())?;

        let name = read_name(&file, path)?;
        let title = read_line(&file, "title")?.unwrap_or_default();
        Ok(Self {
            title: if title.is_empty() { name.clone() } else { title },
            aliases: read_lines(&file, "aliases")?,
            summary: read_line(&file, "summary")?.unwrap_or_default(),
            notes: read_lines(&file, "notes")?,
            in_catalogue: file.read_or("catalogue", false, Setting::switch)?,
            xboard: read_line(&file, "xboard")?,
            built_in,
            conversion: None,
            name,
            text,
            setting: Arc::new(file),
        })
    }

    /// Why a section of a `variants.ini` cannot be played, as far as that shows before it is compiled.
    pub fn refusal(&self) -> Option<&DefinitionError> {
        self.conversion.as_ref()?.as_ref().err()
    }

    /// What errors call its file.
    pub fn file(&self) -> &str {
        &self.setting.file
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.title].into_iter().chain(&self.aliases).chain(&self.xboard).map(String::as_str)
    }

    /// Whether the game goes by a name, in any spelling.
    pub fn is_called(&self, name: &str) -> bool {
        let name = normalise(name);
        !name.is_empty() && self.names().any(|own| normalise(own) == name)
    }

    /// Whether a word occurs in the game's names or its summary.
    pub fn mentions(&self, word: &str) -> bool {
        let word = normalise(word);
        self.names().chain([self.summary.as_str()]).any(|text| normalise(text).contains(&word))
    }
}

fn check_format(file: &Setting) -> Read<()> {
    let Some(format) = file.get("format") else { return Ok(()) };
    if format.number(FORMAT + 1..=i32::MAX).is_ok() {
        let cause = format!("the file is for a later version of Hensoku; this one reads format {FORMAT}");
        return Err(format.error(cause));
    }
    format.number(1..=FORMAT)?;
    Ok(())
}

/// A game that has no `name` is called after its file.
fn read_name(file: &Setting, path: &Path) -> Read<String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = read_line(file, "name")?.unwrap_or_else(|| one_line(&stem)).to_lowercase();

    if !name.chars().all(is_name_char) || !(1..=MAX_NAME_LENGTH).contains(&name.len()) {
        let name = quoted(&name);
        let cause = format!("the name {name} must be one word of 1 to {MAX_NAME_LENGTH} letters, digits, - and _");
        return Err(file.get("name").unwrap_or(file).error(cause));
    }
    Ok(name)
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || "-_".contains(c)
}

/// The names that a section's game can have, from the best on. A section's own name may be any text.
pub(super) fn names_for_section(written: &str) -> impl Iterator<Item = String> {
    const ROOM_FOR_NUMBER: usize = "-9999".len();

    let word = written.to_lowercase().replace(|c| !is_name_char(c), "-");
    let stem = word[..word.floor_char_boundary(MAX_NAME_LENGTH - ROOM_FOR_NUMBER)].to_string();
    let whole = Some(word).filter(|word| (1..=MAX_NAME_LENGTH).contains(&word.len()));
    whole.into_iter().chain((2..).map(move |number| format!("{stem}-{number}")))
}

fn read_line(file: &Setting, key: &str) -> Read<Option<String>> {
    file.get(key).map(|setting| setting.text().map(one_line)).transpose()
}

fn read_lines(file: &Setting, key: &str) -> Read<Vec<String>> {
    let texts = file.read_or(key, vec![], Setting::texts)?;
    Ok(texts.iter().map(|text| one_line(text)).collect())
}

/// A name without case, spaces or punctuation.
pub(super) fn normalise(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

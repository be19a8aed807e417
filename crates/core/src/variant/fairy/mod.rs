//! Fairy-Stockfish's `variants.ini`. Each section becomes the text of one of our files, which is loaded like any
//! other, so a game that is loaded and one that is converted cannot differ.

mod apply;
mod betza;
mod config;
mod convert;
mod document;
mod ini;
mod keys;
mod piece_types;
mod refusal;
mod squares;
mod start;

use crate::definition::{DefinitionError, Read, Setting};
use crate::words::quoted;
use config::Config;
use document::{Document, array, string};
use ini::Section;
use once_cell::sync::Lazy;
use refusal::{Cause, Place, Refusal};
use std::path::Path;
use std::sync::Arc;

const MAX_GENERATIONS: usize = 64;
const MAX_SECTIONS: usize = 2000;

/// Fairy-Stockfish's own games, after a section with the defaults.
static BUILT_IN: Lazy<Vec<Section>> = Lazy::new(|| ini::sections(include_str!("built_in.ini")));

static DEFAULTS: Lazy<Config> = Lazy::new(|| {
    let mut config = Config::default();
    config.apply(&BUILT_IN[0], true).expect("a test loads every game");
    // A section without a parent has the rules of chess, and none of its pieces.
    config.pieces.clear();
    config.without_lines()
});

/// A section as one of our files.
pub(super) struct Converted {
    pub text: String,
    /// What the text says. Each setting has the key and the line of the section that it comes from.
    pub setting: Setting,
}

/// A section that is ready to be converted.
pub(super) struct Game<'a> {
    file: &'a File,
    section: &'a Section,
    /// All files so far, since a parent may be in any.
    files: &'a [File],
}

#[derive(Clone)]
pub(super) struct File {
    path: Arc<str>,
    sections: Arc<[Section]>,
}

impl File {
    pub fn read(path: &str, text: &str) -> Read<Self> {
        let sections = ini::sections(text);
        if let Some(extra) = sections.get(MAX_SECTIONS) {
            return Err(DefinitionError::new(
                path,
                extra.line,
                "",
                format!("a file has at most {MAX_SECTIONS} sections"),
            ));
        }
        if sections.is_empty() {
            return Err(DefinitionError::new(path, 1, "", "the file has no section, such as [mygame:chess]"));
        }
        Ok(Self { path: path.into(), sections: sections.into() })
    }
}

/// A file that is named neither `.ini` nor `.toml` is told by what only a `variants.ini` has.
pub(super) fn is_ini(path: &Path, text: &str) -> bool {
    let has_ending = |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let is_telling = |section: &Section| section.parent.is_some() || section.get("startFen").is_some();
    has_ending("ini") || (!has_ending("toml") && ini::sections(text).iter().any(is_telling))
}

/// The games of the last file. As in Fairy-Stockfish, a section counts only if no earlier one has its name.
pub(super) fn last_games(files: &[File]) -> impl Iterator<Item = Game<'_>> {
    let sections = files.last().into_iter().flat_map(|file| file.sections.iter().map(move |section| (file, section)));
    let games = sections.map(move |(file, section)| Game { file, section, files });
    games.filter(|game| game.find(game.name()).is_some_and(|first| std::ptr::eq(first.section, game.section)))
}

impl<'a> Game<'a> {
    /// As it is written.
    pub fn name(&self) -> &'a str {
        &self.section.name
    }

    /// `name` is what we call the game.
    pub fn convert(&self, name: &str) -> Read<Converted> {
        let document = self.document(name).map_err(|refusal| self.error(&refusal.place, refusal.cause))?;
        Ok(Converted { text: document.to_string(), setting: self.parse(&document)? })
    }

    /// The settings that give only its names.
    pub fn heading(&self, name: &str) -> Read<Setting> {
        self.parse(&self.names(name))
    }

    fn parse(&self, document: &Document) -> Read<Setting> {
        let mut setting = Setting::parse(&self.label(), &document.to_string())?;
        setting.relocate(&|line| self.locate(document.place_of(line).unwrap_or(&Place::default())));
        Ok(setting)
    }

    fn names(&self, name: &str) -> Document {
        let heading = self.section.heading();
        let mut document = Document::default();
        document.set("format", 1, heading.clone());
        document.set("name", string(name), heading.clone());
        if name != self.name() {
            document.set("title", string(self.name()), heading);
        }
        document
    }

    fn document(&self, name: &str) -> Result<Document, Refusal> {
        let heading = self.section.heading();
        let mut document = self.names(name);
        if built_in_section(self.name()).is_some() {
            let note = "Fairy-Stockfish ignores a section with the name of one of its own games. This is that game.";
            document.set("notes", array([string(note)]), heading.clone());
            document.set("inherits", string(self.name()), heading);
            return Ok(document);
        }

        let config = self.config(0)?;
        if !config.ignored.is_empty() {
            document.set("notes", array(config.ignored.iter().map(note_on_ignored).map(string)), heading);
        }
        convert::write(&config, self.section.line, &mut document)?;
        Ok(document)
    }

    fn config(&self, generation: usize) -> Result<Config, Refusal> {
        let mut config = match &self.section.parent {
            Some(parent) => self.config_of_parent(parent, generation + 1)?,
            None => DEFAULTS.clone(),
        };
        config.apply(self.section, false)?;
        Ok(config)
    }

    fn config_of_parent(&self, name: &str, generation: usize) -> Result<Config, Refusal> {
        if let Some(section) = built_in_section(name) {
            return Ok(built_in_config(section).without_lines());
        }
        let heading = self.section.heading();
        if generation > MAX_GENERATIONS {
            return Err(heading.refuse(Cause::EndlessInheritance));
        }

        let parent = self.find(name).ok_or_else(|| heading.refuse(Cause::UnknownParent(name.into())))?;
        let config = parent.config(generation);
        if std::ptr::eq(parent.file, self.file) {
            return config;
        }
        config
            .map(Config::without_lines)
            .map_err(|Refusal { place, cause }| Place { line: None, ..place }.refuse(cause))
    }

    /// The first section with a name.
    fn find(&self, name: &str) -> Option<Self> {
        self.files.iter().find_map(|file| {
            let section = file.sections.iter().find(|section| section.name == name)?;
            Some(Self { file, section, files: self.files })
        })
    }

    /// What errors give in place of a file's name.
    fn label(&self) -> String {
        format!("{}, section {}", self.file.path, quoted(self.name()))
    }

    /// The line and the key that an error names. What the section does not set itself is put down to its heading.
    fn locate(&self, place: &Place) -> (usize, String) {
        (place.line.unwrap_or(self.section.line), place.key.clone())
    }

    fn error(&self, place: &Place, cause: Cause) -> DefinitionError {
        let (line, key) = self.locate(place);
        DefinitionError::new(&self.label(), line, &key, cause)
    }
}

fn built_in_section(name: &str) -> Option<&'static Section> {
    BUILT_IN[1..].iter().find(|section| section.name == name)
}

fn built_in_config(section: &Section) -> Config {
    let parent = section.parent.as_deref().and_then(built_in_section);
    let mut config = parent.map_or_else(|| DEFAULTS.clone(), built_in_config);
    config.apply(section, true).expect("a test loads every game");
    config
}

fn note_on_ignored(place: &Place) -> String {
    format!("The key {} has no effect, since Fairy-Stockfish does not know it.", quoted(&place.key))
}

//! The text with which the editor begins.

use super::GameEditorError;
use super::saving::stored_file;
use crate::browser::{Storage, start_of};
use hensoku_core::definition::Setting;
use hensoku_core::variant::{Catalogue, Listing, VariantError};
use serde::Serialize;

/// A small game, with comments on what else can be written. It lacks its heading.
const TEMPLATE: &str = include_str!("template.toml");

/// The keys by which a game is found. A copy that kept them would be taken for the original.
const NAMING_KEYS: [&str; 6] = ["format", "name", "title", "aliases", "xboard", "catalogue"];

/// In bytes. It leaves room in a name for a prefix and a number.
const MAX_STEM_LENGTH: usize = 30;

#[derive(Serialize)]
pub struct Source {
    pub text: String,
    /// If the game is one that the editor has saved, its file. Any other game is copied under a new name.
    pub saved: Option<String>,
}

/// `name` is a game or a combination. Without one, the text is a template.
pub fn source_of(catalogue: &Catalogue, storage: &dyn Storage, name: Option<&str>) -> Result<Source, GameEditorError> {
    let copy = |text: String| Ok(Source { text, saved: None });
    let Some(name) = name else {
        return copy(heading(catalogue, "game", "My game") + TEMPLATE);
    };

    // A saved game that no longer compiles is opened too, so that it can be mended.
    let listing = catalogue.find_listing(name).ok().filter(|_| !name.contains('+'));
    let Some(listing) = listing else {
        let variant = start_of(catalogue, name)?.variant;
        let heading = heading(catalogue, &variant.name().replace('+', "-"), &copy_title(&variant.title()));
        return copy(format!("{heading}inherits = {}\n", toml_string(&variant.name())));
    };
    if let Some(refusal) = listing.refusal() {
        return Err(VariantError::from(refusal.clone()).into());
    }
    if let Some(file) = stored_file(storage, listing) {
        return Ok(Source { text: with_name(listing), saved: Some(storage.read(&file)?) });
    }
    copy(heading(catalogue, &listing.name, &copy_title(&listing.title)) + &without_names(&listing.text))
}

/// The first lines of a new file, with a name that is free.
fn heading(catalogue: &Catalogue, stem: &str, title: &str) -> String {
    let first_choice = format!("my-{}", &stem[..stem.floor_char_boundary(MAX_STEM_LENGTH)]);
    let mut name = first_choice.clone();
    let mut number = 1;
    while catalogue.own().iter().any(|listing| listing.name == name) {
        number += 1;
        name = format!("{first_choice}-{number}");
    }
    format!("format = 1\nname = {}\ntitle = {}\n", toml_string(&name), toml_string(title))
}

fn copy_title(title: &str) -> String {
    format!("{title} (mine)")
}

/// A file may leave its game's name to its own, which a draft does not have.
fn with_name(listing: &Listing) -> String {
    if Setting::parse("", &listing.text).is_ok_and(|file| file.get("name").is_some()) {
        return listing.text.to_string();
    }
    format!("name = {}\n{}", toml_string(&listing.name), listing.text)
}

/// Leaves the comments and the order of the other keys as they are.
fn without_names(text: &str) -> String {
    let mut kept = String::new();
    let mut statement = String::new();
    let mut lines = text.split_inclusive('\n');
    for line in lines.by_ref() {
        statement += line;
        // The naming keys come before the first table.
        if statement.trim_start().starts_with('[') {
            break;
        }
        // A value that takes several lines is not TOML before the last of them.
        let Ok(setting) = Setting::parse("", &statement) else { continue };
        if !NAMING_KEYS.iter().any(|key| setting.get(key).is_some()) {
            kept += &statement;
        }
        statement.clear();
    }
    kept + &statement + &lines.collect::<String>()
}

/// JSON's escapes are all TOML's too.
fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

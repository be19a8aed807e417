//! The variant files in the data folder.

use super::{Draft, GameEditorError};
use crate::browser::{Storage, VARIANTS};
use hensoku_core::variant::{Catalogue, Listing};
use serde::Serialize;

/// On Windows these are devices, whatever the extension. The numbered ones take a digit.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Saving {
    pub name: String,
    pub path: String,
    /// The text of a file that is in the way, in which case nothing was written.
    pub obstacle: Option<String>,
}

/// Writes a draft under the name that it gives its game. A file is only written over if its text is `replaces`, so a
/// change that the person has not seen is never lost.
pub fn save_variant(
    catalogue: &Catalogue,
    storage: &dyn Storage,
    text: &str,
    replaces: Option<&str>,
) -> Result<Saving, GameEditorError> {
    let draft = Draft::compile(catalogue, text)?;
    let name = draft.variant.name();
    let file = file_for(catalogue, storage, &name)?;
    for heir in heirs_of(catalogue, &name) {
        if let Err(cause) = draft.catalogue.load(&heir, false) {
            return Err(GameEditorError::BreaksHeir { heir, cause });
        }
    }

    let present = storage.modified(&file).map(|_| storage.read(&file)).transpose()?;
    let obstacle = present.filter(|present| present != text && Some(present.as_str()) != replaces);
    if obstacle.is_none() {
        storage.write(&file, text)?;
    }
    Ok(Saving { name, path: storage.path(&file).display().to_string(), obstacle })
}

/// Moves a saved game's file to where it is not listed.
pub fn remove_variant(catalogue: &Catalogue, storage: &dyn Storage, name: &str) -> Result<(), GameEditorError> {
    let file = own_listing(catalogue, name).and_then(|listing| stored_file(storage, listing));
    let file = file.ok_or_else(|| GameEditorError::NotSaved { name: name.into() })?;
    if let Some(heir) = heirs_of(catalogue, name).pop() {
        return Err(GameEditorError::HasHeir { heir });
    }
    Ok(storage.remove(&file)?)
}

/// The name in the storage of the file that a game was read from.
pub(super) fn stored_file(storage: &dyn Storage, listing: &Listing) -> Option<String> {
    let files = storage.names(VARIANTS).ok()?;
    files.into_iter().find(|file| storage.path(file).display().to_string() == listing.file())
}

/// `name` has passed as a game's, so it has only letters, digits, - and _, and cannot lead out of the folder.
fn file_for(catalogue: &Catalogue, storage: &dyn Storage, name: &str) -> Result<String, GameEditorError> {
    if let Some(listing) = own_listing(catalogue, name) {
        let given = || GameEditorError::NameOfGivenFile { name: name.into(), file: listing.file().into() };
        return stored_file(storage, listing).ok_or_else(given);
    }
    // It would hide the built-in game, from the editor too.
    if catalogue.listings().any(|listing| listing.name == name) {
        return Err(GameEditorError::NameOfBuiltIn { name: name.into() });
    }
    if is_device(name) {
        return Err(GameEditorError::NameOfDevice { name: name.into() });
    }
    Ok(format!("{VARIANTS}/{name}.toml"))
}

fn is_device(name: &str) -> bool {
    let is_numbered = name.strip_suffix(char::is_numeric).is_some_and(|stem| NUMBERED_DEVICES.contains(&stem));
    is_numbered || DEVICES.contains(&name)
}

fn own_listing<'a>(catalogue: &'a Catalogue, name: &str) -> Option<&'a Listing> {
    catalogue.own().iter().find(|listing| listing.name == name)
}

/// The games that load now, and rest on the one called `name`. No section of a `variants.ini` can.
fn heirs_of(catalogue: &Catalogue, name: &str) -> Vec<String> {
    let rests_on_it = |other: &str| {
        let variant = catalogue.load(other, false);
        variant.is_ok_and(|variant| variant.own_files.iter().any(|file| file.name == name))
    };
    let others = catalogue.own().iter().filter(|other| other.name != name && other.conversion.is_none());
    others.filter(|other| rests_on_it(&other.name)).map(|other| other.name.clone()).collect()
}

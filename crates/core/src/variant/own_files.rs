//! The users' files that a game rests on, so that it can be played again after they have changed or gone.

use super::{Catalogue, Listing, VariantError};
use crate::definition::Read;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A user's game as TOML, apart from any file on disk.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct OwnFile {
    /// The game's name, unless the text gives one.
    pub name: String,
    pub text: String,
}

impl OwnFile {
    /// What errors call it. Nothing is read from there.
    pub fn label(&self) -> String {
        format!("{}.toml", self.name)
    }
}

impl Catalogue {
    /// Adds a game in the place of any user's game of the same name, without compiling it.
    pub fn put(&mut self, file: &OwnFile) -> Read<&Listing> {
        let listing = Listing::read(Path::new(&file.label()), file.text.as_bytes(), false)?;
        self.own.retain(|other| other.name != listing.name);
        self.own.push(listing);
        Ok(&self.own[self.own.len() - 1])
    }

    /// A copy in which each of `files` has been [put](Self::put).
    pub fn with_files(&self, files: &[OwnFile]) -> Read<Self> {
        let mut catalogue = self.clone();
        for file in files {
            catalogue.put(file)?;
        }
        Ok(catalogue)
    }

    /// The users' games among `parts` and their ancestors. The parts have loaded, so they have no cycle.
    pub(super) fn own_files(&self, parts: &[Listing]) -> Result<Vec<OwnFile>, VariantError> {
        let mut files: Vec<OwnFile> = Vec::new();
        let mut waiting: Vec<&Listing> = parts.iter().collect();
        while let Some(listing) = waiting.pop() {
            if listing.built_in || files.iter().any(|file| file.name == listing.name) {
                continue;
            }
            files.push(OwnFile { name: listing.name.clone(), text: listing.text.to_string() });
            let Some(parents) = listing.setting.get("inherits") else { continue };
            for parent in parents.text()?.split('+') {
                waiting.extend(self.find_parts(parent, Some(listing))?);
            }
        }
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(name: &str, text: &str) -> OwnFile {
        OwnFile { name: name.into(), text: text.into() }
    }

    #[test]
    fn a_game_loads_again_from_its_own_files_alone() {
        let files = [
            file("parent", "inherits = 'chess'\npieces.Q.moves = 'QN'"),
            file("child", "inherits = 'parent+circe'"),
            file("stranger", "inherits = 'chess'"),
        ];
        let mut catalogue = Catalogue::default().with_files(&files).unwrap();
        catalogue.add(Path::new("variants.ini"), b"[short:chess]\ncastling = false").unwrap();
        for (name, count) in [("child+grid", 2), ("short", 1), ("atomic", 0)] {
            let variant = catalogue.load(name, false).unwrap();
            assert_eq!(variant.own_files.len(), count, "{name}");
            let again = Catalogue::default().with_files(&variant.own_files).unwrap().load(name, false).unwrap();
            assert_eq!(again.rule_settings(), variant.rule_settings());
        }
    }
}

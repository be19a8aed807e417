//! `hensoku convert`

use super::CommandResult;
use clap::Args;
use hensoku_core::variant::{Catalogue, Listing, VariantError};
use hensoku_core::words::quoted;
use hensoku_play::files::{Draft, FileError, catalogue_with};
use hensoku_play::output::say;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
enum ConvertError {
    #[error("{} is no variants.ini", .0.display())]
    NoIni(PathBuf),
    #[error("the file has no section called {}", quoted(.0))]
    NoSection(String),
    #[error("no section can be converted")]
    AllRefused,
    #[error("{} is there already, so nothing was written; move it, or give another folder with --out", .0.display())]
    InTheWay(PathBuf),
}

#[derive(Args)]
pub struct Convert {
    /// A variants.ini
    file: PathBuf,
    /// The sections to convert [default: all]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The folder that gets a TOML file for each game [default: one with the file's name]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

/// A file that is to be written.
struct Converted {
    path: PathBuf,
    text: Arc<str>,
}

impl Convert {
    pub fn run(self) -> CommandResult {
        let catalogue = catalogue_with(std::slice::from_ref(&self.file))?;
        let folder = self.out.clone().unwrap_or_else(|| self.file.file_stem().unwrap_or_default().into());
        let sections = self.chosen_sections(&catalogue)?;

        let mut files = Vec::new();
        for section in &sections {
            match Converted::new(&catalogue, section, &folder) {
                Ok(file) => files.push(file),
                Err(refusal) if self.games.is_empty() => eprintln!("refused: {refusal}"),
                Err(refusal) => return Err(refusal.into()),
            }
        }
        if files.is_empty() {
            return Err(ConvertError::AllRefused.into());
        }
        write_all(&files, &folder)?;

        for section in &sections {
            section.notes.iter().for_each(|note| eprintln!("note: {}: {note}", section.name));
        }
        say!("Converted {} of {} into {}", files.len(), sections.len(), folder.display());
        Ok(())
    }

    fn chosen_sections<'a>(&self, catalogue: &'a Catalogue) -> Result<Vec<&'a Listing>, ConvertError> {
        if catalogue.sections().next().is_none() {
            return Err(ConvertError::NoIni(self.file.clone()));
        }
        let is_called = |section: &Listing, name: &String| section.name == *name || section.title == *name;
        if let Some(name) = self.games.iter().find(|name| !catalogue.sections().any(|own| is_called(own, name))) {
            return Err(ConvertError::NoSection(name.clone()));
        }
        let is_chosen = |own: &&Listing| self.games.is_empty() || self.games.iter().any(|name| is_called(own, name));
        Ok(catalogue.sections().filter(is_chosen).collect())
    }
}

impl Converted {
    /// The game is compiled first, so that no file is written that would not load.
    fn new(catalogue: &Catalogue, section: &Listing, folder: &Path) -> Result<Self, VariantError> {
        catalogue.load(&section.name, false)?;
        let text = section.conversion.clone().transpose()?.unwrap_or_default();
        Ok(Self { path: folder.join(format!("{}.toml", section.name)), text })
    }

    fn is_written(&self) -> bool {
        self.path.is_file() && std::fs::read(&self.path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }

    fn write(&self) -> io::Result<()> {
        let draft = Draft::open(&self.path)?;
        draft.file().write_all(self.text.as_bytes())?;
        draft.commit_new()
    }
}

/// A file from an earlier run stays if it is the same. Any other that is in the way stops all.
fn write_all(files: &[Converted], folder: &Path) -> CommandResult {
    let missing: Vec<&Converted> = files.iter().filter(|file| !file.is_written()).collect();
    if let Some(file) = missing.iter().find(|file| file.path.symlink_metadata().is_ok()) {
        return Err(ConvertError::InTheWay(file.path.clone()).into());
    }

    std::fs::create_dir_all(folder).map_err(FileError::to("create", folder))?;
    for file in missing {
        file.write().map_err(FileError::to("write", &file.path))?;
    }
    Ok(())
}

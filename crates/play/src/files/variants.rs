//! Users' variant files, and folders of them.

use hensoku_core::variant::{Catalogue, VariantError};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MAX_FILE_BYTES: u64 = 256 * 1024;
/// A `variants.ini` has many games.
const MAX_INI_BYTES: u64 = 1024 * 1024;

/// Windows leaves it in folders.
const FOLDER_SETTINGS: &str = "desktop.ini";

/// The built-in games, and those of some files and folders. An error in any TOML file shows at once.
pub fn catalogue_with(paths: &[PathBuf]) -> Result<Catalogue, VariantError> {
    let mut catalogue = Catalogue::default();
    for path in paths {
        for file in files_at(path).map_err(|cause| unreadable(path, cause))? {
            let bytes = read_file(&file).map_err(|cause| unreadable(&file, cause))?;
            catalogue.add(&file, &bytes)?;
        }
    }
    catalogue.check()?;
    Ok(catalogue)
}

/// Every file that [`catalogue_with`] reads.
pub fn variant_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(|path| files_at(path).unwrap_or_default()).collect()
}

fn unreadable(path: &Path, cause: io::Error) -> VariantError {
    VariantError::Unreadable { path: path.display().to_string(), cause: cause.to_string() }
}

/// The file itself, or a folder's `.toml` and `.ini` files in the order of their names.
fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }

    let mut files = Vec::new();
    for entry in path.read_dir()? {
        let file = entry?.path();
        if has_extension(&file, "toml") || (has_extension(&file, "ini") && !file.ends_with(FOLDER_SETTINGS)) {
            files.push(file);
        }
    }
    if files.is_empty() {
        return Err(io::Error::other("the folder has no .toml or .ini file"));
    }
    files.sort();
    Ok(files)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let limit = if has_extension(path, "ini") { MAX_INI_BYTES } else { MAX_FILE_BYTES };
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("a variant file has at most {} KB", limit / 1024)));
    }
    Ok(bytes)
}

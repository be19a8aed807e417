//! Users' variant files, and folders of them.

use hensoku_core::variant::{Catalogue, VariantError};
use std::io::Read;
use std::path::{Path, PathBuf};

const MAX_FILE: u64 = 256 * 1024;

/// The built-in games, and those of some files and folders. Any fault in them shows now.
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

fn unreadable(path: &Path, cause: std::io::Error) -> VariantError {
    VariantError::Unreadable { path: path.display().to_string(), cause: cause.to_string() }
}

fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = path.read_dir()?.map(|setting| Ok(setting?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
    files.sort();
    if files.is_empty() { Err(std::io::Error::other("the folder has no .toml file")) } else { Ok(files) }
}

fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if std::fs::File::open(path)?.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE {
        return Err(std::io::Error::other(format!("a variant file has at most {} KB", MAX_FILE / 1024)));
    }
    Ok(bytes)
}

//! Users' variant files, and folders of them.

use hensoku_core::variant::{Catalogue, VariantError};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MAX_FILE_BYTES: u64 = 256 * 1024;

/// The built-in games, and those of some files and folders. All are checked, so an error in any shows at once.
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

/// The file itself, or a folder's `.toml` files in the order of their names.
fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }

    let mut files = Vec::new();
    for entry in path.read_dir()? {
        let file = entry?.path();
        if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            files.push(file);
        }
    }
    if files.is_empty() {
        return Err(io::Error::other("the folder has no .toml file"));
    }
    files.sort();
    Ok(files)
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("a variant file has at most {} KB", MAX_FILE_BYTES / 1024)));
    }
    Ok(bytes)
}

//! Writing that leaves a file whole, whatever stops it.

use super::FileError;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Whether a path names a device, a pipe or this program's own output. These hold nothing that writing could destroy.
pub fn is_stream(path: &Path) -> bool {
    if !path.is_file() {
        return path.exists() && !path.is_dir();
    }
    let Ok(file) = Handle::from_path(path) else { return false };
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|output| output == file)
}

/// A file's new contents, which take its place only at [`Draft::commit`]. A stream gets them as they come.
pub struct Draft {
    target: Target,
}

enum Target {
    Stream(File),
    File { draft: NamedTempFile, path: PathBuf },
}

impl Draft {
    pub fn open(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            return Ok(Self { target: Target::Stream(File::options().append(true).open(path)?) });
        }

        // A link stays, and the file that it leads to is replaced.
        if path.is_symlink() && !path.exists() {
            File::create(path)?;
        }
        let path = if path.exists() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let draft = tempfile::Builder::new()
            .prefix("hensoku-")
            .suffix(".draft")
            .make_in(folder, |draft| File::create_new(draft))?;
        if path.exists() {
            // Renaming would replace even a file that is protected from writing.
            let old = File::options().append(true).open(&path)?;
            draft.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Self { target: Target::File { draft, path } })
    }

    pub fn file(&self) -> &File {
        match &self.target {
            Target::Stream(file) => file,
            Target::File { draft, .. } => draft.as_file(),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        if let Target::File { draft, path } = self.target {
            draft.as_file().sync_all()?;
            draft.persist(path)?;
        }
        Ok(())
    }

    /// Like [`Self::commit`], but it fails if the file is there already.
    pub fn commit_new(self) -> io::Result<()> {
        if let Target::File { draft, path } = self.target {
            draft.as_file().sync_all()?;
            draft.persist_noclobber(path)?;
        }
        Ok(())
    }

    /// Leaves the file as it is, and returns where the draft lies beside it. A stream has no draft.
    pub fn keep(self) -> io::Result<Option<PathBuf>> {
        let Target::File { draft, .. } = self.target else { return Ok(None) };
        Ok(Some(draft.into_temp_path().keep()?))
    }
}

/// Gives a file new contents in one step, so whatever stops this leaves the old file whole.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    let unwritable = FileError::to("write", path);
    let draft = Draft::open(path).map_err(&unwritable)?;
    draft.file().write_all(contents).map_err(&unwritable)?;
    draft.commit().map_err(&unwritable)
}

/// Adds to a file, which is made if it is not there. After a failure it is as it was.
pub fn append_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let was_absent = !path.exists() && !path.is_symlink();
    let mut file = File::options().append(true).create(true).open(path)?;
    if is_stream(path) {
        return file.write_all(contents);
    }

    let old_length = file.metadata()?.len();
    // To write on after a short write could end the program with a signal, before the file is mended.
    let cause = match file.write(contents) {
        Ok(written) if written == contents.len() => return Ok(()),
        Ok(_) => io::Error::other("the disk is full, or the file is as large as it may be"),
        Err(cause) => cause,
    };
    if was_absent {
        std::fs::remove_file(path)?;
    } else {
        // Windows cannot shorten a file through a handle that appends.
        File::options().write(true).open(path)?.set_len(old_length)?;
    }
    Err(cause)
}

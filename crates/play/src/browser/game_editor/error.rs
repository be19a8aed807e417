//! Why a variant file is not opened, saved or removed.

use super::MAX_TEXT_KILOBYTES;
use crate::browser::SetupError;
use crate::files::FileError;
use crate::sitting::SittingError;
use hensoku_core::variant::VariantError;
use hensoku_core::words::quoted;

#[derive(Debug, thiserror::Error)]
pub enum GameEditorError {
    #[error("a variant file has at most {MAX_TEXT_KILOBYTES} KB")]
    TooLong,
    #[error("a built-in game is called {name}; give yours another name")]
    NameOfBuiltIn { name: String },
    #[error("{file} has a game called {name}; give this one another name")]
    NameOfGivenFile { name: String, file: String },
    #[error("Windows allows no file called {name}; give the game another name")]
    NameOfDevice { name: String },
    #[error("the editor has saved no game called {}", quoted(name))]
    NotSaved { name: String },
    #[error("your game {heir} inherits from this one, and would no longer load: {cause}")]
    BreaksHeir { heir: String, cause: VariantError },
    #[error("your game {heir} inherits from this one; change or remove that first")]
    HasHeir { heir: String },
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Sitting(#[from] SittingError),
}

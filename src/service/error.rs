//! Why a request or a job is not carried out.

use hensoku_core::variant::VariantError;
use hensoku_engine::search::OutOfMemory;
use hensoku_play::browser::editor::EditorError;
use hensoku_play::browser::game_editor::GameEditorError;
use hensoku_play::browser::{ActionError, GalleryError, SetupError, StoreError};
use hensoku_play::files::FileError;
use hensoku_play::sitting::SittingError;

/// The page shows its text.
#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error("cannot parse the request: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Gallery(#[from] GalleryError),
    #[error(transparent)]
    GameEditor(#[from] GameEditorError),
    #[error(transparent)]
    Action(#[from] ActionError),
    #[error(transparent)]
    Editor(#[from] EditorError),
    #[error(transparent)]
    Sitting(#[from] SittingError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// Any other bad input, by its own error type.
    #[error(transparent)]
    Refused(Box<dyn std::error::Error + Send + Sync>),
}

impl ServiceError {
    /// For `map_err`.
    pub fn refused(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Refused(cause.into())
    }
}

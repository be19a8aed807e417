//! Why a request is not met.

use super::guard::MAX_BODY_MEGABYTES;
use crate::service::ServiceError;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hensoku_core::words::quoted;
use hensoku_play::browser::StoreError;

/// Goes out as plain text, with a status that fits it.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error("the Host must be 127.0.0.1:{port} or localhost:{port}")]
    ForeignHost { port: u16 },
    #[error("a request from another Origin is refused")]
    ForeignOrigin,
    #[error("a request from another site is refused")]
    ForeignSite,
    #[error("the key is missing or old; open the whole address that hensoku serve has printed")]
    WrongKey,
    #[error("a request has at most {MAX_BODY_MEGABYTES} MB")]
    BodyTooLarge,
    #[error("there is nothing at {}", quoted(path))]
    NoSuchFile { path: String },
    #[error(transparent)]
    Service(#[from] ServiceError),
    #[error("the server has failed: {0}")]
    Panicked(#[from] tokio::task::JoinError),
}

impl ServerError {
    fn status(&self) -> StatusCode {
        match self {
            Self::ForeignHost { .. } | Self::ForeignOrigin | Self::ForeignSite | Self::WrongKey => {
                StatusCode::FORBIDDEN
            }
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::NoSuchFile { .. } | Self::Service(ServiceError::Store(StoreError::NoSuchGame)) => {
                StatusCode::NOT_FOUND
            }
            Self::Service(ServiceError::File(_) | ServiceError::Store(StoreError::File(_))) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            Self::Service(_) => StatusCode::BAD_REQUEST,
            Self::Panicked(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl IntoResponse for ServerError {
    fn into_response(self) -> Response {
        (self.status(), self.to_string()).into_response()
    }
}

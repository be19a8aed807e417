//! Why a request is not met.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// The cause goes out as plain text.
#[derive(Debug)]
pub struct Fault(pub StatusCode, pub String);

pub type Answer<T> = Result<T, Fault>;

impl Fault {
    pub fn bad(cause: impl ToString) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.to_string())
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::bad(cause)
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

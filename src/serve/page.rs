//! The page's files, which are part of the program.

use super::error::ServerError;
use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub async fn file(uri: Uri) -> Result<Response, ServerError> {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let not_found = || ServerError::NoSuchFile { path: uri.path().into() };
    let file = FILES.get_file(path).ok_or_else(not_found)?;
    let media_type = media_type(path).ok_or_else(not_found)?;
    Ok(([(CONTENT_TYPE, media_type)], file.contents()).into_response())
}

/// Files of any other type are not served.
fn media_type(path: &str) -> Option<&'static str> {
    let (_, extension) = path.rsplit_once('.')?;
    match extension {
        "html" => Some("text/html; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

//! The page's files, which are part of the program.

use super::fault::{Answer, Fault};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use hensoku_core::words::quoted;
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

const TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

pub async fn file(uri: Uri) -> Answer<Response> {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    match FILES.get_file(path).zip(TYPES.iter().find(|(ending, _)| path.ends_with(ending))) {
        Some((file, &(_, media_type))) => Ok(([(CONTENT_TYPE, media_type)], file.contents()).into_response()),
        None => Err(Fault(StatusCode::NOT_FOUND, format!("there is nothing at {}", quoted(uri.path())))),
    }
}

//! Keeps other sites and other users out. Any page that the person visits can send requests to this machine, and so
//! can anyone who is logged in to it.

use super::error::ServerError;
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub const MAX_BODY_MEGABYTES: usize = 1;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Where the server listens, and the secret that it has told the user who started it.
#[derive(Clone, Copy)]
pub struct Door {
    port: u16,
    key: u128,
}

impl Door {
    pub fn new(port: u16) -> Self {
        Self { port, key: rand::random() }
    }

    pub fn address(self) -> String {
        format!("http://127.0.0.1:{}/?key={:032x}", self.port, self.key)
    }
}

/// The middleware that every request and every response passes.
pub async fn guard(State(door): State<Door>, request: Request, next: Next) -> Response {
    let mut response = match admit(request, door).await {
        Ok(request) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// Returns the request with its body read.
async fn admit(request: Request, door: Door) -> Result<Request, ServerError> {
    check_source(&request, door.port)?;
    check_key(&request, door.key)?;
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, MAX_BODY_MEGABYTES << 20).await.map_err(|_| ServerError::BodyTooLarge)?;
    Ok(Request::from_parts(head, body.into()))
}

fn check_source(request: &Request, port: u16) -> Result<(), ServerError> {
    // A foreign name that has been made to resolve to this machine still shows in Host.
    let host = header(request, HOST.as_str()).unwrap_or_default();
    let (name, asked_port) = host.split_once(':').unwrap_or((&host, "80"));
    if !["127.0.0.1", "localhost"].contains(&name) || asked_port != port.to_string() {
        return Err(ServerError::ForeignHost { port });
    }

    if header(request, ORIGIN.as_str()).is_some_and(|origin| origin != format!("http://{host}")) {
        return Err(ServerError::ForeignOrigin);
    }

    // An image or a script tag sends no Origin. A link from elsewhere may still open the page itself.
    let is_foreign = header(request, "sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    if is_foreign && request.uri().path() != "/" {
        return Err(ServerError::ForeignSite);
    }
    Ok(())
}

/// The page's own files are no secret. The key is no cookie, since a browser sends those to every port.
fn check_key(request: &Request, key: u128) -> Result<(), ServerError> {
    let credentials = header(request, AUTHORIZATION.as_str()).unwrap_or_default();
    let given = credentials.strip_prefix("bearer ").and_then(|digits| u128::from_str_radix(digits, 16).ok());
    if request.uri().path().starts_with("/api") && given != Some(key) {
        return Err(ServerError::WrongKey);
    }
    Ok(())
}

/// In lower case. A value that is not ASCII reads as empty.
fn header(request: &Request, name: &str) -> Option<String> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default().to_lowercase())
}

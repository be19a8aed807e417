//! Keeps other sites out. Any page that the person visits can send requests to this machine.

use super::fault::{Answer, Fault};
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// In bytes.
const MAX_BODY: usize = 1 << 20;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let answer = async {
        admit(&request, port)?;
        let (head, body) = request.into_parts();
        let too_large =
            |_| Fault(StatusCode::PAYLOAD_TOO_LARGE, format!("a request has at most {} MB", MAX_BODY >> 20));
        let body = axum::body::to_bytes(body, MAX_BODY).await.map_err(too_large)?;
        Answer::Ok(next.run(Request::from_parts(head, body.into())).await)
    };
    let mut response = answer.await.into_response();
    let headers = [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-store")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn admit(request: &Request, port: u16) -> Answer<()> {
    let header =
        |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default().to_lowercase());
    let forbidden = |cause: String| Err(Fault(StatusCode::FORBIDDEN, cause));
    // A foreign name that has been made to resolve to this machine still shows in Host.
    let host = header(HOST.as_str()).unwrap_or_default();
    let (name, asked_port) = host.split_once(':').unwrap_or((&host, "80"));
    if !["127.0.0.1", "localhost"].contains(&name) || asked_port != port.to_string() {
        return forbidden(format!("the Host must be 127.0.0.1:{port} or localhost:{port}"));
    }
    if header(ORIGIN.as_str()).is_some_and(|origin| origin != format!("http://{host}")) {
        return forbidden("a request from another Origin is refused".into());
    }
    // An image or a script tag sends no Origin. A link from elsewhere may still open the page itself.
    let is_foreign = header("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    if is_foreign && request.uri().path() != "/" {
        return forbidden("a request from another site is refused".into());
    }
    Ok(())
}

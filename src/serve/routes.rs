//! A request or a job is posted to its name, with its fields as JSON.

use super::error::ServerError;
use super::guard::{Door, guard};
use super::{jobs, page};
use crate::service::{Service, ServiceError, parse};
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use std::sync::Arc;

type Reply<T> = Result<T, ServerError>;
type ServiceState = State<Arc<Service>>;

pub fn router(service: Arc<Service>, door: Door) -> Router {
    Router::new()
        .route("/api/{name}", post(request))
        .route("/api/jobs/{name}", post(job))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(door, guard))
        .with_state(service)
}

async fn request(State(service): ServiceState, Path(name): Path<String>, fields: Bytes) -> Reply<Response> {
    let reply = blocking(move || service.answer(parse(&name, &fields)?)).await?;
    Ok(([(CONTENT_TYPE, "application/json")], reply).into_response())
}

async fn job(State(service): ServiceState, Path(name): Path<String>, fields: Bytes) -> Reply<Response> {
    blocking(move || {
        let job = parse(&name, &fields)?;
        let signals = service.signals_for(&job)?;
        Ok(jobs::stream(service, job, signals))
    })
    .await
}

/// Keeps the engine's work off the thread that serves the connections.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, ServiceError> + Send + 'static) -> Reply<T> {
    Ok(tokio::task::spawn_blocking(work).await??)
}

//! The requests that the page makes.

use super::fault::{Answer, Fault};
use super::guard::guard;
use super::lobby::Lobby;
use super::searches::Search;
use super::setup::{Setup, start_of};
use super::table::{Action, Table};
use super::{gallery, lock, page};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use hensoku_play::drawing;
use hensoku_play::drawing::game_for_page;
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

type Shared = State<Arc<Lobby>>;
type Id = Path<String>;

#[derive(Deserialize)]
struct Named {
    name: String,
}

/// After how many steps. Without it, now.
#[derive(Deserialize)]
struct Moment {
    at: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    action: Action,
    /// Of the scene that the person was looking at.
    version: Option<u64>,
}

pub fn router(lobby: Arc<Lobby>, port: u16) -> Router {
    Router::new()
        .route("/api/games", get(|State(lobby): Shared| async move { Json(gallery::listings(&lobby.catalogue)) }))
        .route("/api/load", get(|State(lobby): Shared| async move { Json(lobby.load()) }))
        .route("/api/game", get(game))
        .route("/api/picture", get(picture))
        .route("/api/tables", post(open))
        .route("/api/tables/{id}", get(scene).post(act))
        .route("/api/tables/{id}/game", get(game_at_table))
        .route("/api/tables/{id}/pgn", get(pgn))
        .route("/api/tables/{id}/turn", post(engine_turn))
        .route("/api/tables/{id}/analysis", post(analysis))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(lobby)
}

/// The engine's work is kept off the thread that serves the connections.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Answer<T> + Send + 'static) -> Answer<T> {
    let failure = |cause| Fault(StatusCode::INTERNAL_SERVER_ERROR, format!("the server has failed: {cause}"));
    tokio::task::spawn_blocking(work).await.map_err(failure)?
}

/// A flag that has fallen since the last request ends the game first.
async fn at_table<T: Send + 'static>(
    lobby: &Lobby,
    id: &str,
    work: impl FnOnce(&mut Table) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let table = lobby.table(id)?;
    aside(move || {
        let mut table = lock(&table);
        table.call_flag();
        work(&mut table)
    })
    .await
}

async fn game(State(lobby): Shared, Query(Named { name }): Query<Named>) -> Answer<Json<Value>> {
    aside(move || Ok(Json(game_for_page(&start_of(&lobby.catalogue, &name)?)))).await
}

async fn picture(State(lobby): Shared, Query(Named { name }): Query<Named>) -> Answer<Response> {
    let picture = aside(move || lobby.gallery.picture(&lobby.catalogue, &name)).await?;
    Ok(([(CONTENT_TYPE, "application/json")], picture).into_response())
}

async fn open(State(lobby): Shared, Json(setup): Json<Setup>) -> Answer<Json<Value>> {
    aside(move || lobby.open(setup).map(Json)).await
}

async fn game_at_table(State(lobby): Shared, Path(id): Id) -> Answer<Json<Value>> {
    at_table(&lobby, &id, |table| Ok(Json(drawing::game_for_page(table.sitting.truth())))).await
}

async fn scene(State(lobby): Shared, Path(id): Id, Query(Moment { at }): Query<Moment>) -> Answer<Json<Value>> {
    at_table(&lobby, &id, move |table| table.scene(at).map(Json)).await
}

/// An illegal step is part of play, so the answer is a scene that carries the refusal.
async fn act(State(lobby): Shared, Path(id): Id, Json(request): Json<Request>) -> Answer<Json<Value>> {
    at_table(&lobby, &id, move |table| {
        let is_stale =
            matches!(request.action, Action::Play(_)) && request.version.is_some_and(|seen| seen != table.version);
        let refusal =
            if is_stale { Some("the game has changed meanwhile".into()) } else { table.act(request.action).err() };
        let mut scene = table.scene(None)?;
        scene["refusal"] = refusal.into();
        Ok(Json(scene))
    })
    .await
}

async fn pgn(State(lobby): Shared, Path(id): Id) -> Answer<String> {
    at_table(&lobby, &id, |table| table.pgn()).await
}

async fn engine_turn(State(lobby): Shared, Path(id): Id) -> Answer<Response> {
    let table = lobby.table(&id)?;
    Ok(aside(move || Ok(Search::for_turn(table))).await?.stream(lobby.engines.clone()))
}

async fn analysis(State(lobby): Shared, Path(id): Id, Query(Moment { at }): Query<Moment>) -> Answer<Response> {
    let search = at_table(&lobby, &id, move |table| Ok(Search::for_analysis(table, at))).await?;
    Ok(search.stream(lobby.engines.clone()))
}

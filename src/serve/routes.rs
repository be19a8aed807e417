//! The requests that the page makes.

use super::error::ServerError;
use super::guard::{Door, guard};
use super::lobby::{Load, Lobby, Opened};
use super::searches::Search;
use super::{lock, page};
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};
use hensoku_play::browser::{Action, Entry, GalleryItem, KeptRoom, Scene, Setup, gallery_items, start_of};
use hensoku_play::drawing::{PageGame, game_for_page};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

type Reply<T> = Result<T, ServerError>;
type LobbyState = State<Arc<Lobby>>;
type RoomId = Path<String>;

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Moment {
    /// After how many steps. Without it, now.
    at: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    action: Action,
    /// Of the scene that the person was looking at.
    version: Option<u64>,
    /// Without it, the end of the line.
    at: Option<usize>,
}

/// An illegal step is part of play, so the answer to any action is a scene.
#[derive(Serialize)]
struct SceneAfterAction {
    #[serde(flatten)]
    scene: Scene,
    /// Why the action was not carried out.
    #[serde(rename = "refusal")]
    error: Option<String>,
}

pub fn router(lobby: Arc<Lobby>, door: Door) -> Router {
    Router::new()
        .route("/api/games", get(games))
        .route("/api/load", get(load))
        .route("/api/game", get(game))
        .route("/api/picture", get(picture))
        .route("/api/kept", get(kept_games))
        .route("/api/kept/{id}", delete(remove))
        .route("/api/lists/{id}", get(list))
        .route("/api/lists/{id}/pgn", get(list_pgn))
        .route("/api/tables", post(open))
        .route("/api/tables/{id}", get(scene).post(act))
        .route("/api/tables/{id}/game", get(game_in_room))
        .route("/api/tables/{id}/pgn", get(pgn))
        .route("/api/tables/{id}/turn", post(engine_turn))
        .route("/api/tables/{id}/analysis", post(analysis))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(door, guard))
        .with_state(lobby)
}

/// Keeps the engine's work off the thread that serves the connections.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work).await?
}

/// Works on a room under its lock. A flag that has fallen since the last request ends the game first.
async fn in_room<T: Send + 'static>(
    lobby: Arc<Lobby>,
    id: String,
    work: impl FnOnce(&mut KeptRoom) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    blocking(move || {
        let shared = lobby.room(&id)?;
        let mut kept = lock(&shared);
        kept.room.call_flag();
        kept.save();
        work(&mut kept)
    })
    .await
}

async fn games(State(lobby): LobbyState) -> Reply<Json<Vec<GalleryItem>>> {
    blocking(move || Ok(Json(gallery_items(&lobby.catalogue)?))).await
}

async fn load(State(lobby): LobbyState) -> Json<Load> {
    Json(lobby.load())
}

async fn game(State(lobby): LobbyState, Query(Named { name }): Query<Named>) -> Reply<Json<PageGame>> {
    blocking(move || Ok(Json(game_for_page(&start_of(&lobby.catalogue, &name)?)))).await
}

async fn picture(State(lobby): LobbyState, Query(Named { name }): Query<Named>) -> Reply<Response> {
    blocking(move || Ok(Json(&*lobby.picture(&name)?).into_response())).await
}

async fn open(State(lobby): LobbyState, Json(setup): Json<Setup>) -> Reply<Json<Opened>> {
    blocking(move || lobby.open(setup).map(Json)).await
}

async fn kept_games(State(lobby): LobbyState) -> Reply<Json<Vec<Entry>>> {
    blocking(move || Ok(Json(lobby.store.entries()?))).await
}

async fn remove(State(lobby): LobbyState, Path(id): RoomId) -> Reply<()> {
    blocking(move || lobby.remove(&id)).await
}

async fn list(State(lobby): LobbyState, Path(id): RoomId) -> Reply<Json<Vec<Entry>>> {
    blocking(move || Ok(Json(lobby.store.entries_in(&id)?))).await
}

async fn list_pgn(State(lobby): LobbyState, Path(id): RoomId) -> Reply<String> {
    blocking(move || Ok(lobby.store.pgn_of(&id, &lobby.random())?)).await
}

async fn game_in_room(State(lobby): LobbyState, Path(id): RoomId) -> Reply<Json<PageGame>> {
    in_room(lobby, id, |kept| Ok(Json(game_for_page(kept.room.sitting().truth())))).await
}

async fn scene(State(lobby): LobbyState, Path(id): RoomId, Query(Moment { at }): Query<Moment>) -> Reply<Json<Scene>> {
    in_room(lobby, id, move |kept| Ok(Json(kept.room.scene(at)?))).await
}

async fn act(
    State(lobby): LobbyState,
    Path(id): RoomId,
    Json(request): Json<Request>,
) -> Reply<Json<SceneAfterAction>> {
    in_room(lobby, id, move |kept| {
        let shown = kept.room.act(request.action, request.version, request.at);
        kept.save();
        let scene = kept.room.scene(*shown.as_ref().unwrap_or(&request.at))?;
        Ok(Json(SceneAfterAction { scene, error: shown.err().map(|error| error.to_string()) }))
    })
    .await
}

async fn pgn(State(lobby): LobbyState, Path(id): RoomId) -> Reply<String> {
    in_room(lobby, id, |kept| Ok(kept.room.pgn()?)).await
}

async fn engine_turn(State(lobby): LobbyState, Path(id): RoomId) -> Reply<Response> {
    let engines = lobby.engines.clone();
    let search = blocking(move || Ok(Search::for_turn(&lobby.room(&id)?))).await?;
    Ok(search.stream(engines))
}

async fn analysis(State(lobby): LobbyState, Path(id): RoomId, Query(Moment { at }): Query<Moment>) -> Reply<Response> {
    let search = in_room(lobby.clone(), id, move |kept| Ok(Search::for_analysis(&mut kept.room, at))).await?;
    Ok(search.stream(lobby.engines.clone()))
}

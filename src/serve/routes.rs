//! The requests that the page makes.

use super::error::ServerError;
use super::guard::guard;
use super::lobby::{Load, Lobby, OpenedRoom};
use super::searches::Search;
use super::{lock, page};
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use hensoku_play::browser::{Action, GalleryItem, Room, Scene, Setup, gallery_items, start_of};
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

pub fn router(lobby: Arc<Lobby>, port: u16) -> Router {
    Router::new()
        .route("/api/games", get(games))
        .route("/api/load", get(load))
        .route("/api/game", get(game))
        .route("/api/picture", get(picture))
        .route("/api/tables", post(open))
        .route("/api/tables/{id}", get(scene).post(act))
        .route("/api/tables/{id}/game", get(game_in_room))
        .route("/api/tables/{id}/pgn", get(pgn))
        .route("/api/tables/{id}/turn", post(engine_turn))
        .route("/api/tables/{id}/analysis", post(analysis))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(lobby)
}

/// Keeps the engine's work off the thread that serves the connections.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work).await?
}

/// Works on a room under its lock. A flag that has fallen since the last request ends the game first.
async fn in_room<T: Send + 'static>(
    lobby: &Lobby,
    id: &str,
    work: impl FnOnce(&mut Room) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    let room = lobby.room(id)?;
    blocking(move || {
        let mut room = lock(&room);
        room.call_flag();
        work(&mut room)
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

async fn open(State(lobby): LobbyState, Json(setup): Json<Setup>) -> Reply<Json<OpenedRoom>> {
    blocking(move || lobby.open(setup).map(Json)).await
}

async fn game_in_room(State(lobby): LobbyState, Path(id): RoomId) -> Reply<Json<PageGame>> {
    in_room(&lobby, &id, |room| Ok(Json(game_for_page(room.sitting().truth())))).await
}

async fn scene(State(lobby): LobbyState, Path(id): RoomId, Query(Moment { at }): Query<Moment>) -> Reply<Json<Scene>> {
    in_room(&lobby, &id, move |room| Ok(Json(room.scene(at)?))).await
}

async fn act(
    State(lobby): LobbyState,
    Path(id): RoomId,
    Json(request): Json<Request>,
) -> Reply<Json<SceneAfterAction>> {
    in_room(&lobby, &id, move |room| {
        let error = room.act(request.action, request.version).err().map(|error| error.to_string());
        Ok(Json(SceneAfterAction { scene: room.scene(None)?, error }))
    })
    .await
}

async fn pgn(State(lobby): LobbyState, Path(id): RoomId) -> Reply<String> {
    in_room(&lobby, &id, |room| Ok(room.pgn()?)).await
}

async fn engine_turn(State(lobby): LobbyState, Path(id): RoomId) -> Reply<Response> {
    let room = lobby.room(&id)?;
    let search = blocking(move || Ok(Search::for_turn(&room))).await?;
    Ok(search.stream(lobby.engines.clone()))
}

async fn analysis(State(lobby): LobbyState, Path(id): RoomId, Query(Moment { at }): Query<Moment>) -> Reply<Response> {
    let search = in_room(&lobby, &id, move |room| Ok(Search::for_analysis(room, at))).await?;
    Ok(search.stream(lobby.engines.clone()))
}

//! A game's long work, as tasks for a worker. Each takes the game as `Game::save` writes it, and gives JSON.

use crate::game::to_json;
use crate::host::send_line;
use hensoku::{Budget, Game, Search, Stop};
use serde::Deserialize;
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// `lib/arguments.js` has checked that these are numbers of the right kind.
#[derive(Deserialize)]
struct Limits {
    nodes: Option<u64>,
    /// In seconds.
    time: Option<f64>,
    depth: Option<u32>,
    lines: Option<usize>,
    skill: Option<u32>,
    hash: Option<usize>,
}

impl Limits {
    fn read(json: &str) -> Result<Self, JsError> {
        Ok(serde_json::from_str(json)?)
    }

    fn duration(&self) -> Option<Duration> {
        self.time.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }

    fn search(self) -> Search {
        let usual = Search::default();
        Search {
            nodes: self.nodes,
            time: self.duration(),
            depth: self.depth,
            lines: self.lines.unwrap_or(usual.lines),
            skill: self.skill.unwrap_or(usual.skill),
            hash: self.hash.unwrap_or(usual.hash),
            ..usual
        }
    }

    fn budget(self) -> Budget {
        let usual = Budget::default();
        Budget { time: self.duration(), hash: self.hash.unwrap_or(usual.hash), ..usual }
    }
}

/// Sends a line after each depth.
#[wasm_bindgen]
pub fn analyse(game: &str, limits: &str) -> Result<String, JsError> {
    let search = Limits::read(limits)?.search();
    Ok(to_json(Game::restore(game)?.analyse_with_progress(&search, |so_far| send_line(&to_json(so_far)))?))
}

#[wasm_bindgen]
pub fn solve(game: &str, stipulation: &str, limits: &str) -> Result<String, JsError> {
    Ok(to_json(Game::restore(game)?.solve(stipulation, &Limits::read(limits)?.budget())?))
}

#[wasm_bindgen]
pub fn prove(game: &str, limits: &str) -> Result<String, JsError> {
    Ok(to_json(Game::restore(game)?.prove(&Limits::read(limits)?.budget())?))
}

#[wasm_bindgen]
pub fn perft(game: &str, depth: u32) -> Result<String, JsError> {
    Ok(to_json(Game::restore(game)?.perft_until(depth, &Stop::default())?))
}

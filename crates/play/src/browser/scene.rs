//! All that the page shows of a game at one moment. While men are hidden, it comes from the person's view.

use super::clocks::Clocks;
use super::gestures::{PageGesture, earlier_gestures, page_gestures, prompt};
use super::line::LineId;
use super::move_list::{self, ListedTurn};
use super::story::PageStory;
use super::{Players, Room};
use crate::drawing::{PagePosition, position_for_page};
use crate::sitting::{Sitting, SittingError};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use serde::Serialize;

/// Seats are given by their indices.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    version: u64,
    line: LineId,
    /// The number of steps before the position that is shown, and in the whole line.
    at: usize,
    played: usize,
    position: PagePosition,
    gestures: Vec<PageGesture>,
    /// What the person is asked to pick, where that is not a man and its target.
    prompt: Option<String>,
    #[serde(flatten)]
    story: PageStory,
    turns: Vec<ListedTurn>,
    seat: usize,
    turn: TurnProgress,
    situation: String,
    result: Option<String>,
    viewer: Option<usize>,
    /// The seat that a resignation would be for.
    resigner: Option<usize>,
    news: Option<String>,
    failed_tries: Vec<String>,
    players: Players,
    names: Vec<Option<String>>,
    clocks: Option<ClockFaces>,
    engine_due: bool,
    /// On the position that is shown. There is none to edit while men are hidden.
    comment: Option<String>,
    can_undo: bool,
    save_fault: Option<String>,
}

#[derive(Serialize)]
struct TurnProgress {
    made: u8,
    length: u8,
    placing: bool,
}

#[derive(Serialize)]
struct ClockFaces {
    seconds: Vec<f64>,
    running: Option<usize>,
}

impl Room {
    /// The game when so many steps had been played, or now.
    pub fn scene(&self, at: Option<usize>) -> Result<Scene, SittingError> {
        let sitting = self.sitting();
        let truth = sitting.truth();
        let played = truth.played();
        let viewer = sitting.viewer();

        let is_secret_set_up = viewer.is_some() && truth.turn().is_placing;
        let at = if is_secret_set_up { played } else { at.unwrap_or(played).min(played) };
        let is_now = at == played;
        let view = sitting.view_after(at)?;
        // Whose turn it is, and how the game has ended, are no secrets.
        let public = if is_now { truth } else { &view };
        let turn = public.turn();
        let moves_in_turn = public.moves_in_turn();

        let gestures = if is_now { page_gestures(sitting, &view) } else { earlier_gestures(&view) };

        let mut scene = Scene {
            version: self.version,
            line: self.line(),
            at,
            played,
            position: position_for_page(&view),
            prompt: prompt(&view, &gestures),
            gestures,
            story: PageStory::new(sitting, at),
            turns: move_list::turns(&self.tree.main, sitting),
            seat: public.seat_to_act().index(),
            turn: TurnProgress {
                made: moves_in_turn - turn.left(),
                // A wall or a victim that is due is the rest of one move.
                length: if public.duty().is_some() { 1 } else { moves_in_turn },
                placing: turn.is_placing,
            },
            situation: match sitting.verdict() {
                Some(verdict) if is_now => verdict,
                _ => situation(sitting, public),
            },
            result: sitting.outcome().map(|outcome| outcome.score()),
            viewer: viewer.map(Army::index),
            resigner: sitting.seat_to_resign().ok().map(Army::index),
            news: None,
            failed_tries: Vec::new(),
            players: self.players.clone(),
            names: truth.variant.spec().board.armies().map(|seat| self.name_at(seat).map(String::from)).collect(),
            clocks: self.clocks.as_ref().map(|clocks| clock_faces(sitting, clocks)),
            engine_due: sitting.is_engine_due(),
            comment: viewer.is_none().then(|| self.tree.owner(self.line(), at).comment_at(at)),
            can_undo: !self.undos.is_empty(),
            save_fault: self.save_fault.clone(),
        };
        if is_now && viewer.is_some() {
            scene.news = self.news.clone();
            scene.failed_tries = sitting.failed_tries().iter().map(|&step| view.step_text(step)).collect();
        }
        Ok(scene)
    }
}

fn clock_faces(sitting: &Sitting, clocks: &Clocks) -> ClockFaces {
    let truth = sitting.truth();
    let thinking_engine = sitting.is_engine_due().then(|| truth.seat_to_act());
    ClockFaces {
        seconds: truth.variant.spec().board.armies().map(|seat| clocks.left(seat).as_secs_f64()).collect(),
        running: clocks.running_seat().or(thinking_engine).map(Army::index),
    }
}

/// Who has to do what.
fn situation(sitting: &Sitting, game: &Game) -> String {
    let seat = game.variant.spec().board.army_name(game.seat_to_act());
    if sitting.is_arranging() {
        format!("{seat} to set up. Move your men where you want them.")
    } else if game.is_blind() {
        // A view alone would be judged as if the hidden men were gone.
        format!("{seat} to move.")
    } else if game.turn().is_placing && game.turn().length == 1 {
        format!("{seat} to place a man.")
    } else if !game.has_secrets() && game.is_in_check() {
        format!("Check. {}", game.situation())
    } else {
        game.situation()
    }
}

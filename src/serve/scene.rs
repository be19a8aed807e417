//! All that the page shows of a game at one moment. While men are hidden, it comes from the person's view.

use super::fault::Answer;
use super::table::Table;
use hensoku_core::game::Game;
use hensoku_play::drawing;
use hensoku_play::sitting::{DONE, Sitting};
use serde_json::{Value, json};

impl Table {
    /// The game when so many steps had been played, or now.
    pub fn scene(&self, at: Option<usize>) -> Answer<Value> {
        let (sitting, truth) = (&self.sitting, self.sitting.truth());
        let (played, viewer) = (truth.played(), sitting.viewer());
        let has_past = viewer.is_none() || !truth.turn().is_placing;
        let at = at.filter(|_| has_past).map_or(played, |at| at.min(played));
        let view = sitting.view_after(at)?;
        let (is_now, seats) = (at == played, truth.variant.spec().board.armies());
        let clocks = self.clocks.as_ref().map(|clocks| {
            let running = clocks.running().or(self.is_engine_due().then(|| truth.seat_to_act()));
            let seconds: Value = seats.clone().map(|seat| clocks.left(seat).as_secs_f64()).collect();
            json!({ "seconds": seconds, "running": running.map(|seat| seat.0) })
        });
        let public = if is_now { truth } else { &view };
        let tries = sitting.failed_tries().iter().filter(|_| is_now && viewer.is_some());
        Ok(json!({
            "version": self.version,
            "at": at,
            "played": played,
            "position": drawing::position_for_page(&view),
            "gestures": if is_now { gestures(sitting, &view) } else { Vec::new() },
            "lastTurn": self.moves.last_trails(sitting, at),
            "turns": self.moves.turns(sitting),
            "seat": public.seat_to_act().0,
            "turn": { "made": public.turn().made, "length": public.turn().length, "placing": public.turn().is_placing },
            "situation": situation(sitting, public, is_now),
            "result": sitting.outcome().map(|outcome| outcome.score()),
            "viewer": viewer.map(|seat| seat.0),
            "umpire": self.moves.announcement(at).map(String::from).or_else(|| truth.announcement().filter(|_| is_now)),
            "news": self.news.as_ref().filter(|_| is_now && viewer.is_some()),
            "failedTries": tries.map(|&step| view.step_text(step)).collect::<Value>(),
            "players": self.players,
            "names": seats.map(|seat| self.name_at(seat)).collect::<Value>(),
            "clocks": clocks,
            "engineDue": self.is_engine_due(),
        }))
    }
}

fn gestures(sitting: &Sitting, view: &Game) -> Vec<Value> {
    let mut gestures = drawing::gestures(view, &sitting.offered_steps(view));
    gestures.extend(sitting.is_arranging().then(|| json!({ "step": DONE, "label": DONE, "clicks": [] })));
    gestures
}

/// Whose turn it is, and how the game has ended, are no secrets.
fn situation(sitting: &Sitting, game: &Game, is_now: bool) -> String {
    let (spec, board) = (game.variant.spec(), &game.variant.spec().board);
    let seat = board.army_name(game.seat_to_act());
    match sitting.outcome().filter(|_| is_now) {
        Some(outcome) => {
            let most = board.armies().map(|seat| outcome.share(seat)).max();
            let leaders: Vec<_> = board.armies().filter(|&seat| Some(outcome.share(seat)) == most).collect();
            let names: Vec<&str> = leaders.iter().map(|&seat| board.army_name(seat)).collect();
            let verdict = match leaders[..] {
                [_] => format!("{} wins", names[0]),
                [one, other] if spec.side_of(one) == spec.side_of(other) => format!("{} win", names.join(" and ")),
                _ => "Drawn".into(),
            };
            format!("{verdict}, {}: {}.", outcome.score(), outcome.reason)
        }
        None if sitting.is_arranging() => format!("{seat} to set up. Move your men where you want them."),
        // A view alone would be judged as if the hidden men were gone.
        None if game.is_blind() => format!("{seat} to move."),
        None if game.turn().is_placing && game.turn().length == 1 => format!("{seat} to place a man."),
        None if !game.has_secrets() && game.is_in_check() => format!("Check. {}", game.situation()),
        None => game.situation(),
    }
}

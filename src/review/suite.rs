//! One position of an EPD suite.

use super::{Reviewer, begins_alike, report_as_json, score_text};
use hensoku_core::game::Game;
use hensoku_core::pgn::Epd;
use hensoku_core::words::{one_line, quoted};
use hensoku_engine::search::Report;
use serde_json::Value;
use std::error::Error;

pub struct Trial {
    epd: Epd,
    game: Game,
    report: Report,
    pub warnings: Vec<String>,
    /// `None` if the line asks for nothing.
    pub is_solved: Option<bool>,
}

impl Trial {
    pub fn new(reviewer: &Reviewer, start: &Game, epd: Epd) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let mut game = start.clone();
        let warnings = game.set_fen(&epd.fen)?;
        let read_turn = |text: &str| {
            let mut after = game.clone();
            after.play_text(text).map(|()| after.steps_in(0..after.played()))
        };
        let turns = |code: &str| {
            epd.get(code)
                .map(|turns| turns.split_whitespace().map(read_turn).collect::<Result<Vec<_>, _>>())
                .transpose()
        };
        let (best, avoided) = (turns("bm")?, turns("am")?);
        let mate = epd
            .get("dm")
            .map(|text| text.parse::<i32>().map_err(|_| format!("dm needs a number, not {}", quoted(text))))
            .transpose()?;
        let report = reviewer.think(&game);
        let is_among = |turns: Vec<Vec<_>>| turns.iter().any(|turn| begins_alike(&game, &report.lines[0].steps, turn));
        let is_soon = |most: i32| {
            report.assessment.mate.is_some_and(|turns| turns.signum() == most.signum() && turns.abs() <= most.abs())
        };
        let demands = [best.map(is_among), avoided.map(|turns| !is_among(turns)), mate.map(is_soon)];
        Ok(Self { is_solved: demands.into_iter().flatten().reduce(|all, met| all && met), epd, game, report, warnings })
    }

    pub fn as_text(&self) -> String {
        let name = self.epd.get("id").map_or(format!("line {}", self.epd.line), one_line);
        let verdict = self.is_solved.map_or("", |is_solved| if is_solved { "solved" } else { "missed" });
        let wanted =
            ["bm", "am", "dm"].into_iter().filter_map(|code| Some(format!("  [{code} {}]", self.epd.get(code)?)));
        let (score, line) =
            (score_text(&self.game, self.report.assessment), self.game.san_turns(&self.report.lines[0].steps));
        format!(
            "{name:<12} {verdict:<6} {score:>8}/{:<2} {}{}",
            self.report.depth,
            line.join(" "),
            wanted.collect::<String>()
        )
    }

    pub fn as_json(&self) -> Value {
        let mut json = report_as_json(&self.game, &self.report);
        (json["line"], json["id"], json["solved"]) =
            (self.epd.line.into(), self.epd.get("id").into(), self.is_solved.into());
        json
    }
}

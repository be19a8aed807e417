//! The analysis of one position, as people read it.

use super::Score;
use super::numbering::{first_san, numbered_line};
use hensoku_core::game::Game;
use hensoku_engine::search::{Line, Report};
use hensoku_play::drawing;
use hensoku_play::wdl::Wdl;

pub const ITERATION_HEADING: &str = "depth     score     time        nodes  line";
const CHANCES_HEADING: &str = " win  draw  loss";

/// The board, and who has to do what.
pub fn position_text(game: &Game) -> String {
    let mut lines = vec![format!("{}\n", game.variant.title()), drawing::diagram(game), game.fen()];
    if let Some(announcement) = game.announcement() {
        lines.push(format!("The umpire: {announcement}. Only what the mover may know is used below."));
    }
    lines.push(game.situation());
    lines.join("\n")
}

/// The best line of one iteration, as a row under `ITERATION_HEADING`.
pub fn iteration_row(game: &Game, report: &Report) -> String {
    let score = Score::of_report(game, report);
    let seconds = report.time.as_secs_f64();
    let line = if is_roll_due(game) { "over all rolls".into() } else { numbered_line(game, &report.lines[0].steps) };
    format!("{:>5} {score:>9} {seconds:>7.2}s {:>12}  {line}", report.depth, report.nodes)
}

/// The lines by rank, or by roll if one is due, and what they come to.
pub fn conclusion(game: &Game, report: &Report) -> String {
    let seat = game.variant.spec().board.army_name(game.seat_to_act());
    let score = Score::of_report(game, report);

    let mut rows: Vec<String> = report.notes.iter().map(|note| format!("The umpire: {note}")).collect();
    let order = if is_roll_due(game) { "odds" } else { "rank" };
    rows.push(format!("\n{order:>5} {:>9}  {CHANCES_HEADING}  line", "score"));
    rows.extend((1..).zip(&report.lines).map(|(rank, line)| line_row(game, report, rank, line)));

    if is_roll_due(game) {
        let [wins, draws, losses] = Wdl::of_report(game, report).percentages();
        rows.push(format!(
            "\nOver all rolls: {score} for {seat}, who wins {wins}%, draws {draws}% and loses {losses}%"
        ));
    } else {
        rows.push(format!("\nBest turn: {} ({score} for {seat})", first_san(game, &report.lines[0].steps)));
    }
    if report.is_exact {
        rows.push("The score is exact: it comes from an endgame table.".into());
    }
    rows.join("\n")
}

fn line_row(game: &Game, report: &Report, rank: usize, line: &Line) -> String {
    let order = match line.likelihood {
        Some(likelihood) => format!("{:.1}%", 100.0 * likelihood),
        None => rank.to_string(),
    };
    let score = Score::of_line(game, line);
    let [wins, draws, losses] = Wdl::of_line(game, report, line).percentages();
    format!("{order:>5} {score:>9}  {wins:>3}%  {draws:>3}%  {losses:>3}%  {}", numbered_line(game, &line.steps))
}

fn is_roll_due(game: &Game) -> bool {
    game.turn().actor.is_none()
}

//! A game's scores as curves of the expected share of the point, and their graph for a terminal.

use super::{GameReview, printable};
use hensoku_core::board::Army;

/// The most sides that a game has.
pub(super) const MAX_CURVES: usize = 3;

/// From empty to full, in eighths of a row.
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const LEVELS_PER_ROW: usize = BARS.len() - 1;
const ROWS: usize = 4;
const MAX_COLUMNS: usize = 72;

/// The course of a game for one side.
pub(super) struct Curve<'a> {
    pub side: Army,
    pub name: &'a str,
    pub points: Vec<Point>,
}

/// A side's expected share after a turn.
pub(super) struct Point {
    /// An index into the review's turns.
    pub turn: usize,
    pub share: f64,
}

/// With two sides there is one curve, since the second's is the first's upside down.
pub(super) fn curves(review: &GameReview) -> impl Iterator<Item = Curve<'_>> {
    let spec = review.sheet.game.variant.spec();
    let count = if spec.sides() == 2 { 1 } else { MAX_CURVES };
    let sides = spec.board.armies().take(count);
    sides.map(|side| Curve { side, name: spec.board.army_name(side), points: points(review, side) })
}

/// Of three sides, each one's share is known only after its own turns.
fn points(review: &GameReview, side: Army) -> Vec<Point> {
    let has_two_sides = review.sheet.game.variant.spec().sides() == 2;

    let mut points = Vec::new();
    for (index, turn) in review.turns.iter().enumerate() {
        let movers_share = turn.played.assessment.expectation;
        if turn.side == side {
            points.push(Point { turn: index, share: movers_share });
        } else if has_two_sides {
            points.push(Point { turn: index, share: 1.0 - movers_share });
        }
    }
    points
}

/// The players and the result.
pub(super) fn title(review: &GameReview) -> String {
    let tags = &review.sheet.tags;
    let players: Vec<&str> = tags.player_tags().into_iter().map(|seat| tags.get(seat).unwrap_or("?")).collect();
    printable(&format!("{}, {}", players.join(" - "), review.sheet.result))
}

/// The title, and a bar chart of each curve.
pub fn sparkline(review: &GameReview) -> String {
    let mut lines = vec![title(review)];
    for curve in curves(review) {
        lines.push(format!("{}'s expected share", curve.name));

        // In a long game a column stands for several turns, and shows the last of them.
        let turns_per_column = curve.points.len().div_ceil(MAX_COLUMNS).max(1);
        let columns: Vec<&Point> = curve.points.chunks(turns_per_column).filter_map(<[Point]>::last).collect();

        for row in (0..ROWS).rev() {
            let percent = 100 * (row + 1) / ROWS;
            let bars: String = columns.iter().map(|point| bar(point.share, row)).collect();
            lines.push(format!("{percent:>4}% │{}", bars.trim_end()));
        }
    }
    lines.join("\n")
}

/// The part of a column that lies in a row. Rows count from the bottom.
fn bar(share: f64, row: usize) -> char {
    let height = (share * (LEVELS_PER_ROW * ROWS) as f64).round() as usize;
    BARS[height.saturating_sub(LEVELS_PER_ROW * row).min(LEVELS_PER_ROW)]
}

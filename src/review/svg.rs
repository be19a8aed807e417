//! The curves of games as an SVG picture.

use super::GameReview;
use super::graph::{Curve, MAX_CURVES, Point, curves, title};
use html_escape::encode_text;
use std::fmt;

// One game's panel.
const PANEL_WIDTH: f64 = 800.0;
const PANEL_HEIGHT: f64 = 250.0;

// The plot within a panel.
const LEFT: f64 = 50.0;
const TOP: f64 = 50.0;
const WIDTH: f64 = 730.0;
const HEIGHT: f64 = 170.0;

// The text around the plot.
const TITLE_Y: f64 = 22.0;
const LEGEND_Y: f64 = 40.0;
const LEGEND_SPACING: f64 = 200.0;
const CAPTION_Y: f64 = TOP + HEIGHT + 18.0;
const SCALE_X: f64 = LEFT - 6.0;
/// From a grid line down to the baseline of its label.
const SCALE_DROP: f64 = 4.0;

const GRID_SHARES: [f64; 3] = [0.0, 0.5, 1.0];
const CURVE_COLOURS: [&str; MAX_CURVES] = ["#2b6cb0", "#c05621", "#2f855a"];
const GRID_COLOUR: &str = "#bbb";
const MARK_COLOUR: &str = "#c53030";
/// The radius of the dot for a mark that would cost the whole point.
const MARK_SCALE: f64 = 30.0;

/// How every picture begins.
pub const SVG_START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="12""#;

/// One picture with a panel for each game.
#[derive(Default)]
pub struct Svg {
    panels: Vec<String>,
}

impl Svg {
    pub fn add(&mut self, review: &GameReview) {
        self.panels.push(panel(review));
    }

    pub fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let height_of = |panels: usize| panels as f64 * PANEL_HEIGHT;
        writeln!(f, r#"{SVG_START} width="{PANEL_WIDTH}" height="{}">"#, height_of(self.panels.len()))?;
        for (above, panel) in self.panels.iter().enumerate() {
            writeln!(f, "<g transform=\"translate(0 {})\">\n{panel}\n</g>", height_of(above))?;
        }
        writeln!(f, "</svg>")
    }
}

fn panel(review: &GameReview) -> String {
    let title = title(review);
    let mut elements = vec![
        format!(r#"<rect width="{PANEL_WIDTH}" height="{PANEL_HEIGHT}" fill="white"/>"#),
        format!(r#"<text x="{LEFT}" y="{TITLE_Y}" font-size="15">{}</text>"#, encode_text(&title)),
        format!(r#"<text x="{}" y="{CAPTION_Y}" text-anchor="end">{} turns</text>"#, LEFT + WIDTH, review.turns.len()),
    ];

    for share in GRID_SHARES {
        elements.extend(grid_line(share));
    }
    for curve in curves(review) {
        elements.push(legend(&curve));
        elements.push(polyline(review, &curve));
        elements.extend(curve.points.iter().filter_map(|point| mark_dot(review, point)));
    }
    elements.join("\n")
}

/// A line across the plot, and its label.
fn grid_line(share: f64) -> [String; 2] {
    let y = y_of(share);
    [
        format!(r#"<path d="M{LEFT} {y}h{WIDTH}" stroke="{GRID_COLOUR}"/>"#),
        format!(r#"<text x="{SCALE_X}" y="{}" text-anchor="end">{}%</text>"#, y + SCALE_DROP, 100.0 * share),
    ]
}

fn legend(curve: &Curve) -> String {
    let x = LEFT + LEGEND_SPACING * curve.side.index() as f64;
    let colour = CURVE_COLOURS[curve.side.index()];
    format!(r#"<text x="{x}" y="{LEGEND_Y}" fill="{colour}">{}'s expected share</text>"#, encode_text(curve.name))
}

fn polyline(review: &GameReview, curve: &Curve) -> String {
    let mut points = String::new();
    for point in &curve.points {
        points += &format!("{:.1},{:.1} ", x_of(review, point.turn), y_of(point.share));
    }

    let colour = CURVE_COLOURS[curve.side.index()];
    format!(r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>"#)
}

/// A dot on the curve, if the turn has a mark.
fn mark_dot(review: &GameReview, point: &Point) -> Option<String> {
    let mark = review.turns[point.turn].mark()?;
    let x = x_of(review, point.turn);
    let y = y_of(point.share);
    let radius = MARK_SCALE * mark.min_loss;
    Some(format!(
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{MARK_COLOUR}"><title>{}</title></circle>"#,
        mark.name
    ))
}

fn x_of(review: &GameReview, turn: usize) -> f64 {
    debug_assert!(turn < review.turns.len());
    LEFT + WIDTH * (turn + 1) as f64 / review.turns.len() as f64
}

fn y_of(share: f64) -> f64 {
    TOP + HEIGHT * (1.0 - share)
}

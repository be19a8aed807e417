//! The board without its men: cells, lines and labels.

use super::layout::{Layout, MARGIN, Panel, Place, mean};
use super::scene::{Point, Scenery};
use super::text;
use std::collections::HashMap;

pub const FRAME: &str = "#54402f";
pub const LABEL: &str = "#ecdcc0";
const TWO_SHADES: [&str; 2] = ["#bb9166", "#f0dfc0"];
const THREE_SHADES: [&str; 3] = ["#d9b98d", "#bb9166", "#f0dfc0"];
/// For the traditions whose boards are not chequered.
const PLAIN: &str = "#e9c47c";
const LANDMARK: &str = "#3a8fc8";
const RECENT: &str = "#f3d63a";

const LABEL_SIZE: f64 = 0.28;
/// For the names that are written inside hexagons and triangles, as a share of a man's size.
const NAME_SIZE: f64 = 0.26;
const LATTICE_WIDTH: f64 = 0.03;
const BORDER_WIDTH: f64 = 0.08;

/// `recent` are the cells to highlight, and `taken` those that have a man on them.
pub fn draw(scenery: &Scenery, layout: &Layout, recent: &[String], taken: &[&String]) -> String {
    let mut svg = String::new();
    for place in layout.places() {
        svg += &cell(scenery, place);
        if place.cell.landmark {
            svg += &tint(place, LANDMARK);
        }
        if recent.contains(&place.cell.name) {
            svg += &tint(place, RECENT);
        }
        if !scenery.has_squares() && !taken.contains(&&place.cell.name) {
            svg += &text(place.centre, NAME_SIZE * layout.man_size, FRAME, &place.cell.name);
        }
    }

    for panel in &layout.panels {
        svg += &lines(lattice(scenery, panel), LATTICE_WIDTH);
        svg += &lines(block_borders(panel), BORDER_WIDTH);
        if scenery.has_squares() {
            svg += &edge_labels(panel, layout.panel_size);
        }
        if !panel.title.is_empty() {
            let [left, top] = panel.origin;
            svg += &text([left + layout.panel_size[0] / 2.0, top + MARGIN / 2.0], LABEL_SIZE, LABEL, &panel.title);
        }
    }
    svg
}

fn cell(scenery: &Scenery, place: &Place) -> String {
    let shades: &[&str] = if scenery.cells.iter().any(|cell| cell.shade == 2) { &THREE_SHADES } else { &TWO_SHADES };
    let (fill, stroke) = if scenery.lattice.is_some() {
        (PLAIN, PLAIN)
    } else if scenery.tradition == "western" {
        (shades[place.cell.shade], shades[place.cell.shade])
    } else {
        (PLAIN, FRAME)
    };
    format!(r#"<path d="{}z" fill="{fill}" stroke="{stroke}" stroke-width=".02"/>"#, path(&place.corners))
}

fn tint(place: &Place, colour: &str) -> String {
    format!(r#"<path d="{}z" fill="{colour}" opacity=".4"/>"#, path(&place.corners))
}

fn path(points: &[Point]) -> String {
    let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.3} {y:.3}")).collect();
    format!("M{}", points.join("L"))
}

fn lines(segments: Vec<[Point; 2]>, width: f64) -> String {
    if segments.is_empty() {
        return String::new();
    }
    let paths: String = segments.iter().map(|segment| path(segment)).collect();
    format!(r#"<path d="{paths}" fill="none" stroke="{FRAME}" stroke-width="{width}"/>"#)
}

/// The lines of a board on which the men stand on points.
fn lattice(scenery: &Scenery, panel: &Panel) -> Vec<[Point; 2]> {
    let Some(lattice) = &scenery.lattice else { return Vec::new() };
    let centre = |name: &String| Some(panel.places.iter().find(|place| place.cell.name == *name)?.centre);
    lattice.lines.iter().filter_map(|[from, to]| Some([centre(from)?, centre(to)?])).collect()
}

/// The edges between cells of different blocks, as in grid chess.
fn block_borders(panel: &Panel) -> Vec<[Point; 2]> {
    const RESOLUTION: f64 = 20.0;

    let mut block_by_edge = HashMap::new();
    let mut borders = Vec::new();
    for Place { cell, corners, .. } in &panel.places {
        for (index, &corner) in corners.iter().enumerate() {
            let edge = [corner, corners[(index + 1) % corners.len()]];
            let key = mean(&edge).map(|coordinate| (coordinate * RESOLUTION).round() as i32);
            if block_by_edge.insert(key, &cell.block).is_some_and(|other| *other != cell.block) {
                borders.push(edge);
            }
        }
    }
    borders
}

/// The files' letters and the ranks' numbers of a board of squares, below it and to its left.
fn edge_labels(panel: &Panel, [_, height]: Point) -> String {
    let [left, top] = panel.origin;
    let [first, others @ ..] = &panel.places[..] else { return String::new() };
    let is_same_row = |place: &Place| (place.centre[1] - first.centre[1]).abs() < MARGIN;
    let is_sideways = others.iter().any(|place| place.cell.rank != first.cell.rank && is_same_row(place));

    let mut labels: Vec<(String, Point)> = Vec::new();
    for Place { cell, centre: [x, y], .. } in &panel.places {
        let below = [*x, top + height - MARGIN / 2.0];
        let beside = [left + MARGIN / 2.0, *y];
        let [file_point, rank_point] = if is_sideways { [beside, below] } else { [below, beside] };
        for (label, point) in [(cell.file.to_string(), file_point), (cell.rank.to_string(), rank_point)] {
            if labels.iter().all(|(earlier, _)| *earlier != label) {
                labels.push((label, point));
            }
        }
    }
    labels.iter().map(|(label, point)| text(*point, LABEL_SIZE, LABEL, label)).collect()
}

//! Pictures of moves, drawn in text.

use super::canvas::{Canvas, Point};
use super::move_diagram::{Mark, MoveDiagram};
use hensoku_core::board::{Board, Cell, Region, Shape};
use hensoku_core::ruleset::Spec;
use std::collections::BTreeSet;

const OBSTACLE: &str = "#";
const ZONE: &str = ":";

/// The columns between two levels of a picture, and between two pictures.
const LEVEL_GAP: i32 = 4;
const PICTURE_GAP: usize = 5;

/// Lines of text that belong together.
pub(super) type Block = Vec<String>;

fn sign_and_meaning(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::MoveOrCapture => ("*", "a move or a capture"),
        Mark::Move => ("o", "only a move"),
        Mark::Capture => ("x", "only a capture"),
        Mark::Shot => ("!", "a shot"),
        Mark::FirstMove => ("1", "a first move"),
        Mark::Blocked => ("-", "a move that is blocked"),
    }
}

/// Each sign that some picture has, with its meaning.
pub(super) fn legend<'a>(diagrams: impl Iterator<Item = &'a MoveDiagram> + Clone) -> Vec<String> {
    let marks: BTreeSet<Mark> = diagrams.clone().flat_map(|diagram| diagram.marks.values().copied()).collect();
    let mut signs: Vec<_> = marks.into_iter().map(sign_and_meaning).collect();
    if diagrams.clone().any(|diagram| diagram.obstacles.any()) {
        signs.push((OBSTACLE, "any man"));
    }
    if diagrams.clone().any(|diagram| diagram.zone.any()) {
        signs.push((ZONE, "a shaded area"));
    }
    signs.into_iter().map(|(sign, meaning)| format!("`{sign}` {meaning}")).collect()
}

pub(super) fn draw(spec: &Spec, diagram: &MoveDiagram) -> Block {
    let board = &spec.board;
    let window = diagram.window(spec);
    let points: Vec<Point> = window.iter().map(|cell| flat_point(board, cell)).collect();
    let columns = || points.iter().map(|point| point.column);
    let lines = || points.iter().map(|point| point.line);
    let left = columns().min().unwrap_or(0);
    let bottom = lines().min().unwrap_or(0);
    let title_line = lines().max().unwrap_or(0) - bottom + 1;
    let pitch = columns().max().unwrap_or(0) - left + LEVEL_GAP;

    let mut canvas = Canvas::default();
    let levels: BTreeSet<i32> = window.iter().map(|cell| board.point(cell)[2]).collect();
    for (panel, &level) in (0..).zip(&levels) {
        let cells: Region = window.select(|cell| board.point(cell)[2] == level);
        for cell in cells {
            canvas.put(flat_point(board, cell).shifted(panel * pitch - left, -bottom), &sign(spec, diagram, cell));
        }
        if board.extent[2] > 1 {
            canvas.put(Point { column: panel * pitch, line: title_line }, &format!("Level {}", level + 1));
        }
    }
    canvas.lines().chain(diagram.caption.map(String::from)).collect()
}

fn flat_point(board: &Board, cell: Cell) -> Point {
    let [file, rank, _] = board.point(cell);
    match board.shape {
        Shape::Square | Shape::Triangle => Point { column: 2 * file, line: rank },
        Shape::Hexagon => Point { column: 3 * file, line: 2 * rank + file },
        Shape::HexagonRows => Point { column: 2 * file - rank, line: rank },
    }
}

fn sign(spec: &Spec, diagram: &MoveDiagram, cell: Cell) -> String {
    let sample = &diagram.sample;
    if diagram.obstacles.contains(cell) {
        return OBSTACLE.into();
    }
    let mut men = sample.others.iter().copied().chain([(sample.from, sample.man)]);
    if let Some((_, man)) = men.find(|&(other, _)| other == cell) {
        return spec.piece(man.kind()).letter.into();
    }

    let sign = match diagram.marks.get(&cell) {
        Some(&mark) => sign_and_meaning(mark).0,
        None if diagram.zone.contains(cell) => ZONE,
        None if spec.board.shape == Shape::Triangle => ["▽", "△"][spec.board.colour(cell) as usize],
        None => ".",
    };
    sign.into()
}

/// Sets blocks side by side, in as few rows as `width` allows. A blank line parts the rows.
pub(super) fn side_by_side(blocks: Vec<Block>, width: usize) -> String {
    let width_of = |block: &Block| block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let mut rows: Vec<Block> = Vec::new();
    for block in blocks {
        let Some(row) = rows.last_mut().filter(|row| width_of(row) + PICTURE_GAP + width_of(&block) <= width) else {
            rows.push(block);
            continue;
        };
        let indent = width_of(row) + PICTURE_GAP;
        row.resize(row.len().max(block.len()), String::new());
        for (line, addition) in row.iter_mut().zip(&block) {
            *line = format!("{line:indent$}{addition}");
        }
    }
    rows.iter().map(|row| row.join("\n")).collect::<Vec<_>>().join("\n\n")
}

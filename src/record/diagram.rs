//! A position drawn in text.

use crate::board::{Board, Cell, Region, Shape};
use crate::game::{Game, fen};
use crate::piece::{Flag, Man};
use crate::position::Position;

/// The columns between two boards that are drawn side by side.
const GAP: i32 = 6;

/// Lines of text, counted from the bottom.
#[derive(Default)]
struct Canvas(Vec<Vec<char>>);

impl Canvas {
    fn put(&mut self, (column, line): (i32, i32), text: &str) {
        let (column, line) = (column.max(0) as usize, line.max(0) as usize);
        self.0.resize(self.0.len().max(line + 1), Vec::new());
        let (row, width) = (&mut self.0[line], text.chars().count());
        row.resize(row.len().max(column + width), ' ');
        row.splice(column..column + width, text.chars());
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .rev()
            .map(|row| row.iter().collect::<String>().trim_end().to_string())
            .filter(|row| !row.is_empty())
    }
}

/// One of the boards that are drawn side by side.
struct Panel {
    title: String,
    cells: Region,
    /// The cells whose men are shown on it.
    shows: Region,
}

pub fn draw<const W: usize>(game: &Game<W>, pos: &Position<W>) -> String {
    let (spec, board, mut canvas) = (&game.spec, &game.spec.board, Canvas::default());
    let symbol = |cell: Cell| fen::man_text(spec, pos.at(cell).with(Flag::Across, false));
    let is_hexagon = board.shape == Shape::Hexagon;
    let pitch =
        if is_hexagon { 4 } else { pos.occupied().iter().map(|cell| symbol(cell).len() as i32).max().unwrap_or(1) + 1 };
    for (index, panel) in (0..).zip(panels(game, pos)) {
        let left = 4 + index * (board.extent[0] * pitch + GAP);
        let place = |cell: Cell| {
            let [file, rank, _] = board.point(cell);
            (left + file * pitch, 2 + if is_hexagon { 2 * rank + file } else { rank })
        };
        for cell in panel.cells & board.cells {
            let is_shown = panel.shows.has(cell) && pos.at(cell) != Man::NOBODY;
            canvas.put(place(cell), &if is_shown { symbol(cell) } else { ".".into() });
        }
        label(&mut canvas, board, panel.cells, place);
        canvas.put((left, 2 + board.extent[1] * if is_hexagon { 3 } else { 1 }), &panel.title);
    }
    canvas.lines().chain(hands(game, pos)).map(|line| line + "\n").collect()
}

fn panels<const W: usize>(game: &Game<W>, pos: &Position<W>) -> Vec<Panel> {
    let board = &game.spec.board;
    let across: Region = pos.flagged(Flag::Across).resized();
    let sides = if game.spec.flags.contains(&Flag::Across) {
        vec![("Board A", !across), ("Board B", across)]
    } else {
        vec![("", Region::ALL)]
    };
    let panel = |level: i32, &(side, shows): &(&str, Region)| Panel {
        title: if board.extent[2] > 1 { format!("Level {} {side}", level + 1) } else { side.into() },
        cells: (board.cells | board.holes).select(|cell| board.point(cell)[2] == level),
        shows,
    };
    (0..board.extent[2]).flat_map(|level| sides.iter().map(move |side| panel(level, side))).collect()
}

/// Writes each rank's number before its first cell, and each file's letter under its lowest.
fn label(canvas: &mut Canvas, board: &Board, cells: Region, place: impl Fn(Cell) -> (i32, i32)) {
    let slant = i32::from(board.shape == Shape::Hexagon);
    for rank in 0..board.extent[1] {
        if let Some((column, line)) = cells.select(|cell| board.rank(cell) == rank).iter().map(&place).min() {
            canvas.put((column - 4, line + slant), &format!("{:>2}", rank + 1));
        }
    }
    for cell in cells.select(|cell| board.rank(cell) == 0) {
        let (column, line) = place(cell);
        canvas.put((column, line - 1 - slant), &board.file_letter(board.point(cell)[0]).to_string());
    }
}

fn hands<const W: usize>(game: &Game<W>, pos: &Position<W>) -> Vec<String> {
    let hand = |army| {
        let men =
            pos.held(army).map(|(kind, count)| fen::man_text(&game.spec, Man::new(army, kind)).repeat(count.into()));
        let men: String = men.collect();
        (!men.is_empty()).then(|| format!("{} holds {men}", game.spec.board.army_name(army)))
    };
    game.spec.board.armies().filter_map(hand).collect()
}

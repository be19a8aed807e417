//! A position drawn in text.

use super::canvas::Canvas;
use anstyle::Ansi256Color;
use hensoku_core::board::{Army, Board, Cell, Region, Shape};
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Position, Step, Tag};
use hensoku_core::ruleset::{Ruleset, fen};

/// The columns between two boards that are drawn side by side.
const GAP: i32 = 6;
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
/// What is drawn round a cell that has a token of each army.
const BRACKETS: [[&str; 2]; 2] = [["(", ")"], ["[", "]"]];

/// In the terminal's 256 colours: each shade of cell, the cells of the last turn, the sign of an empty cell, and each army.
const SHADES: [u8; 3] = [137, 180, 173];
const RECENT: u8 = 107;
const FAINT: u8 = 94;
const INKS: [u8; 4] = [231, 16, 124, 19];

/// One of the boards that are drawn side by side.
struct Panel {
    title: String,
    cells: Region,
    /// The cells whose men are shown on it.
    shows: Region,
}

pub fn diagram(game: &Game) -> String {
    with_history!(game.history(), history => draw(&history.rules, &history.now, None))
}

/// The same for a terminal, with the cells of some steps picked out.
pub fn coloured_diagram(game: &Game, steps: &[Step]) -> String {
    let mut recent = Region::NONE;
    for step in steps {
        if step.is_move() {
            recent |= Region::one(step.from());
        }
        if step.is_move() || step.tag() == Tag::Drop {
            recent |= Region::one(step.to());
        }
    }
    with_history!(game.history(), history => draw(&history.rules, &history.now, Some(recent)))
}

/// With cells that are `recent`, even none, it is in colour.
fn draw<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, recent: Option<Region>) -> String {
    let (board, mut canvas) = (&rules.spec.board, Canvas::default());
    let (is_hexagon, layers) = (board.shape == Shape::Hexagon, Vec::from_iter(rules.layers(pos)));
    let widest =
        pos.occupied().iter().map(|cell| symbol(rules, pos.at(cell)).chars().count() as i32).max().unwrap_or(1);
    let pitch = match board.shape {
        Shape::Hexagon | Shape::HexagonRows => 4,
        _ => widest + if layers.is_empty() && recent.is_none() { 1 } else { 2 },
    };
    for (index, panel) in (0..).zip(panels(rules, pos)) {
        let left = 4 + index * (board.extent[0] * pitch + GAP);
        let place = |cell: Cell| {
            let [file, rank, _] = board.point(cell);
            match board.shape {
                Shape::Hexagon => (left + file * pitch, 2 + 2 * rank + file),
                Shape::HexagonRows => (left + file * pitch + (board.extent[1] / 2 - rank) * pitch / 2, 2 + rank),
                _ => (left + file * pitch, 2 + rank),
            }
        };
        for cell in panel.cells & board.cells {
            let is_shown = panel.shows.contains(cell) && pos.at(cell) != Man::NOBODY;
            let blank = if board.shape == Shape::Triangle { ["▽", "△"][board.colour(cell) as usize] } else { "." };
            canvas.put(place(cell), &if is_shown { symbol(rules, pos.at(cell)) } else { blank.into() });
            if let Some(recent) = recent {
                let ((column, line), shade) = (place(cell), SHADES[board.colour(cell) as usize]);
                let paper = if recent.contains(cell) { RECENT } else { shade };
                let [ink, paper] = [if is_shown { ink(board, pos.at(cell).army()) } else { FAINT }, paper]
                    .map(|colour| Ansi256Color(colour).into());
                canvas.paint((column - 1, line), pitch.min(widest + 2), ink, paper);
            }
        }
        for &(army, _, tokens) in &layers {
            for (column, line) in (tokens.cells() & panel.cells).iter().map(place) {
                canvas.put((column - 1, line), BRACKETS[army.index()][0]);
                canvas.put((column + widest, line), BRACKETS[army.index()][1]);
            }
        }
        label(&mut canvas, board, panel.cells, place);
        canvas.put((left, 2 + board.extent[1] * if is_hexagon { 3 } else { 1 }), &panel.title);
    }
    canvas.lines().chain(hands(rules, pos)).chain(remarks(rules, pos)).map(|line| line + "\n").collect()
}

/// Of three armies the last is Black.
fn ink(board: &Board, army: Army) -> u8 {
    INKS[if board.armies().len() == 3 { [0, 2, 1][army.index()] } else { army.index() }]
}

/// A man as FEN has it, but with its facing as an arrow.
fn symbol<const W: usize>(rules: &Ruleset<W>, man: Man) -> String {
    let (facings, board) = (rules.spec.piece(man.kind()).facings, &rules.spec.board);
    let bearing = facings.eighths(man.facing()) + man.army().0 * 8 / board.armies().len() as u8;
    let mut text = fen::man_text(&rules.spec, man.with(Flag::SecondBoard, false).with_facing(0));
    text.extend((facings.notches > 1).then(|| ARROWS[usize::from(bearing % 8)]));
    text
}

/// What the picture cannot show: which way up the tokens lie, and who is out or frozen.
fn remarks<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Vec<String> {
    let (board, seats, mut remarks) = (&rules.spec.board, pos.seats(), Vec::new());
    for (army, _, tokens) in rules.layers(pos).filter(|&(.., tokens)| tokens.0 != 0) {
        let (name, brackets) = (board.army_name(army), BRACKETS[army.index()].concat());
        remarks.push(format!(
            "{brackets} {name}'s {}: {}",
            rules.spec.scenery.token_name.unwrap_or("tokens"),
            tokens.text(board).replace("/1", " flipped").replace(',', ", ")
        ));
    }
    for (army, name) in board.armies().map(|army| (army, board.army_name(army))) {
        remarks.extend(
            seats
                .is_out(army)
                .then(|| format!("{name} is out, and {} has the men", board.army_name(seats.commander(army)))),
        );
        remarks.extend(seats.frozen[army].then(|| format!("{name} is frozen")));
    }
    remarks
}

fn panels<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Vec<Panel> {
    let board = &rules.spec.board;
    let across: Region = pos.flagged(Flag::SecondBoard).resized();
    let sides = if rules.spec.has_two_boards() {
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
    let bottom = cells.iter().map(|cell| place(cell).1).min().unwrap_or(0);
    for file in 0..board.extent[0] {
        let Some((column, line)) = cells.select(|cell| board.point(cell)[0] == file).first().map(&place) else {
            continue;
        };
        let spot = match board.shape {
            Shape::Hexagon => (column, line - 2),
            Shape::HexagonRows => (column + 2, line - 1),
            _ => (column, bottom - 1),
        };
        canvas.put(spot, &board.file_letter(file).to_string());
    }
}

fn hands<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Vec<String> {
    let hand = |army| {
        let men =
            pos.held(army).map(|(kind, count)| fen::man_text(&rules.spec, Man::new(army, kind)).repeat(count.into()));
        let men: String = men.collect();
        (!men.is_empty()).then(|| format!("{} holds {men}", rules.spec.board.army_name(army)))
    };
    rules.spec.board.armies().filter_map(hand).collect()
}

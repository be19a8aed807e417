//! A position drawn in text.

use super::canvas::{Canvas, Point};
use crate::gesture::trail;
use hensoku_core::board::{Army, Board, Cell, Region, Shape};
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, fen};
use std::collections::BTreeMap;

/// The columns for the ranks' numbers, and the lines for the files' letters.
const LEFT_MARGIN: i32 = 4;
const BOTTOM_MARGIN: i32 = 2;
/// The columns between two boards that are drawn side by side.
const PANEL_GAP: i32 = 6;
/// The columns from one hexagon to the next.
const HEXAGON_PITCH: i32 = 4;

/// More men of a kind in a hand are counted, and not written out.
const MAX_REPEATED_MEN: u32 = 4;

const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
/// What is drawn round a cell that has a token of each army.
const BRACKETS: [[&str; 2]; 2] = [["(", ")"], ["[", "]"]];

// In the terminal's 256 colours.
const CELL_COLOURS: [u8; 3] = [137, 180, 173];
const LAST_TURN_COLOUR: u8 = 107;
const EMPTY_SIGN_COLOUR: u8 = 94;
const ARMY_COLOURS: [u8; 4] = [231, 16, 124, 19];
/// Of three armies the last is Black.
const THREE_ARMY_COLOURS: [u8; 3] = [231, 124, 16];

/// The present position, with the hands and whatever else the picture cannot show.
pub fn diagram(game: &Game) -> String {
    with_history!(game.history(), history => Diagram::new(&history.rules, &history.now, None).draw())
}

/// The same for a terminal, with the cells of some steps picked out.
pub fn coloured_diagram(game: &Game, steps: &[Step]) -> String {
    let last_turn: Region = steps.iter().flat_map(|&step| trail(game.variant.spec(), step)).collect();
    with_history!(game.history(), history => Diagram::new(&history.rules, &history.now, Some(last_turn)).draw())
}

/// The present position with a few characters on some of its empty cells.
pub fn labelled_diagram(game: &Game, labels: BTreeMap<Cell, String>) -> String {
    with_history!(game.history(), history => Diagram::new(&history.rules, &history.now, None).with_labels(labels).draw())
}

/// One of the boards that are drawn side by side.
struct Panel {
    title: String,
    /// The column of its first file.
    left: i32,
    /// With the holes.
    cells: Region,
    /// The cells whose men are shown on it.
    shown: Region,
}

struct Diagram<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    pos: &'a Position<W>,
    board: &'a Board,
    /// The cells to pick out. Without them, the diagram has no colour.
    last_turn: Option<Region>,
    labels: BTreeMap<Cell, String>,
    /// The width of the widest man's symbol.
    symbol_width: i32,
    /// The columns from one file to the next.
    pitch: i32,
}

impl<'a, const W: usize> Diagram<'a, W> {
    fn new(rules: &'a Ruleset<W>, pos: &'a Position<W>, last_turn: Option<Region>) -> Self {
        let board = &rules.spec.board;
        let widths = pos.men().iter().map(|cell| symbol(rules, pos.at(cell)).chars().count() as i32);
        let symbol_width = widths.max().unwrap_or(1);

        // Brackets and colour take a column on each side of a man.
        let has_borders = rules.token_layers(pos).next().is_some() || last_turn.is_some();
        let pitch = match board.shape {
            Shape::Hexagon | Shape::HexagonRows => HEXAGON_PITCH,
            Shape::Square | Shape::Triangle => symbol_width + if has_borders { 2 } else { 1 },
        };
        Self { rules, pos, board, last_turn, labels: BTreeMap::new(), symbol_width, pitch }
    }

    fn with_labels(self, labels: BTreeMap<Cell, String>) -> Self {
        let label_width = labels.values().map(|label| label.chars().count() as i32).max().unwrap_or(0);
        Self { pitch: self.pitch.max(label_width + 1), labels, ..self }
    }

    fn draw(&self) -> String {
        let lines_per_rank = if self.board.shape == Shape::Hexagon { 3 } else { 1 };
        let title_line = BOTTOM_MARGIN + self.board.extent[1] * lines_per_rank;

        let mut canvas = Canvas::default();
        for panel in self.panels() {
            for cell in panel.cells & self.board.cells {
                self.draw_cell(&mut canvas, &panel, cell);
            }
            self.draw_tokens(&mut canvas, &panel);
            self.label_ranks(&mut canvas, &panel);
            self.label_files(&mut canvas, &panel);
            canvas.put(Point { column: panel.left, line: title_line }, &panel.title);
        }
        canvas.lines().chain(self.hands()).chain(self.remarks()).map(|line| line + "\n").collect()
    }

    fn panels(&self) -> Vec<Panel> {
        let board = self.board;
        let [files, _, levels] = board.extent;
        let on_second_board: Region = self.pos.flagged(Flag::SecondBoard).resized();
        let boards = if self.rules.spec.has_two_boards() {
            vec![("Board A", !on_second_board), ("Board B", on_second_board)]
        } else {
            vec![("", Region::ALL)]
        };

        let mut panels = Vec::new();
        for level in 0..levels {
            for &(name, shown) in &boards {
                panels.push(Panel {
                    title: if levels > 1 { format!("Level {} {name}", level + 1) } else { name.into() },
                    left: LEFT_MARGIN + panels.len() as i32 * (files * self.pitch + PANEL_GAP),
                    cells: (board.cells | board.holes).select(|cell| board.point(cell)[2] == level),
                    shown,
                });
            }
        }
        panels
    }

    fn point(&self, panel: &Panel, cell: Cell) -> Point {
        let [file, rank, _] = self.board.point(cell);
        let point = Point { column: panel.left + file * self.pitch, line: BOTTOM_MARGIN + rank };
        match self.board.shape {
            Shape::Hexagon => point.shifted(0, rank + file),
            Shape::HexagonRows => point.shifted((self.board.extent[1] / 2 - rank) * self.pitch / 2, 0),
            Shape::Square | Shape::Triangle => point,
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, panel: &Panel, cell: Cell) {
        let point = self.point(panel, cell);
        let shade = self.board.colour(cell) as usize;
        let man = self.pos.at(cell);
        let shows_man = panel.shown.contains(cell) && man != Man::NOBODY;
        if shows_man {
            canvas.put(point, &symbol(self.rules, man));
        } else if self.pos.walls().contains(cell) {
            canvas.put(point, "*");
        } else if let Some(label) = self.labels.get(&cell) {
            canvas.put(point, label);
        } else if self.board.shape == Shape::Triangle {
            canvas.put(point, ["▽", "△"][shade]);
        } else {
            canvas.put(point, ".");
        }

        if let Some(last_turn) = self.last_turn {
            let foreground = if shows_man { self.colour_of(man.army()) } else { EMPTY_SIGN_COLOUR };
            let background = if last_turn.contains(cell) { LAST_TURN_COLOUR } else { CELL_COLOURS[shade] };
            canvas.paint(point.shifted(-1, 0), self.pitch.min(self.symbol_width + 2), foreground, background);
        }
    }

    fn colour_of(&self, army: Army) -> u8 {
        if self.board.armies().len() == 3 { THREE_ARMY_COLOURS[army.index()] } else { ARMY_COLOURS[army.index()] }
    }

    fn draw_tokens(&self, canvas: &mut Canvas, panel: &Panel) {
        for (army, tokens) in self.rules.token_layers(self.pos) {
            let [opening, closing] = BRACKETS[army.index()];
            for cell in (tokens.cells() & panel.cells).iter() {
                let point = self.point(panel, cell);
                canvas.put(point.shifted(-1, 0), opening);
                canvas.put(point.shifted(self.symbol_width, 0), closing);
            }
        }
    }

    /// Writes each rank's number before its first cell.
    fn label_ranks(&self, canvas: &mut Canvas, panel: &Panel) {
        let slant = if self.board.shape == Shape::Hexagon { 1 } else { 0 };
        for rank in 0..self.board.extent[1] {
            let cells = panel.cells.select(|cell| self.board.rank(cell) == rank);
            if let Some(first) = cells.iter().map(|cell| self.point(panel, cell)).min() {
                canvas.put(first.shifted(-LEFT_MARGIN, slant), &format!("{:>2}", rank + 1));
            }
        }
    }

    /// Writes each file's letter under its lowest cell.
    fn label_files(&self, canvas: &mut Canvas, panel: &Panel) {
        let bottom = panel.cells.iter().map(|cell| self.point(panel, cell).line).min().unwrap_or(0);
        for file in 0..self.board.extent[0] {
            let Some(lowest) = panel.cells.select(|cell| self.board.point(cell)[0] == file).first() else { continue };
            let lowest = self.point(panel, lowest);
            let point = match self.board.shape {
                Shape::Hexagon => lowest.shifted(0, -2),
                Shape::HexagonRows => lowest.shifted(HEXAGON_PITCH / 2, -1),
                Shape::Square | Shape::Triangle => Point { line: bottom - 1, ..lowest },
            };
            canvas.put(point, &self.board.file_letter(file).to_string());
        }
    }

    fn hands(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for army in self.board.armies() {
            let mut men = String::new();
            for (kind, count) in self.pos.held(army) {
                let man = fen::man_text(&self.rules.spec, Man::new(army, kind));
                if u32::from(count) > MAX_REPEATED_MEN {
                    men += &format!("{man}×{count} ");
                } else {
                    men += &man.repeat(count.into());
                }
            }
            if !men.is_empty() {
                lines.push(format!("{} holds {}", self.board.army_name(army), men.trim_end()));
            }
        }
        lines
    }

    /// What the picture cannot show: which way up the tokens lie, what the walls are, and who is out or frozen.
    fn remarks(&self) -> Vec<String> {
        let board = self.board;
        let mut remarks = Vec::new();

        let token_name = self.rules.spec.scenery.token_name.unwrap_or("tokens");
        for (army, tokens) in self.rules.token_layers(self.pos) {
            if tokens.iter().next().is_some() {
                let brackets = BRACKETS[army.index()].concat();
                let cells = tokens.text(board).replace("/1", " flipped").replace(',', ", ");
                remarks.push(format!("{brackets} {}'s {token_name}: {cells}", board.army_name(army)));
            }
        }

        if let Some(wall) = self.rules.spec.scenery.wall_name.filter(|_| self.pos.walls().any()) {
            remarks.push(format!("* is a {wall}"));
        }

        let seats = self.pos.seats();
        for army in board.armies() {
            let name = board.army_name(army);
            if seats.is_out(army) {
                remarks.push(format!("{name} is out, and {} has the men", board.army_name(seats.commander(army))));
            }
            if seats.frozen[army] {
                remarks.push(format!("{name} is frozen"));
            }
        }
        remarks
    }
}

/// A man as FEN has it, but with its facing as an arrow.
fn symbol<const W: usize>(rules: &Ruleset<W>, man: Man) -> String {
    let mut text = fen::man_text(&rules.spec, man.with(Flag::SecondBoard, false).with_facing(0));
    let facings = rules.spec.piece(man.kind()).facings;
    if facings.notches > 1 {
        let armys_forward = man.army().index() * ARROWS.len() / rules.spec.board.armies().len();
        let bearing = armys_forward + usize::from(facings.eighths(man.facing()));
        text.push(ARROWS[bearing % ARROWS.len()]);
    }
    text
}

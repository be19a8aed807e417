//! Text that is drawn in any order, and may be coloured.

use anstyle::{Ansi256Color, Style};

/// A place on a canvas. Lines are counted from the bottom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub column: i32,
    pub line: i32,
}

impl Point {
    pub fn shifted(self, right: i32, up: i32) -> Self {
        Self { column: self.column + right, line: self.line + up }
    }
}

#[derive(Clone, Copy)]
struct Glyph {
    symbol: char,
    style: Style,
}

impl Glyph {
    const BLANK: Self = Self { symbol: ' ', style: Style::new() };
}

/// Grows to hold whatever is drawn on it.
#[derive(Default)]
pub struct Canvas {
    rows: Vec<Vec<Glyph>>,
}

impl Canvas {
    pub fn put(&mut self, start: Point, text: &str) {
        for (glyph, symbol) in self.span(start, text.chars().count()).iter_mut().zip(text.chars()) {
            glyph.symbol = symbol;
        }
    }

    /// Colours are the terminal's 256.
    pub fn paint(&mut self, start: Point, width: i32, foreground: u8, background: u8) {
        let style = Ansi256Color(foreground).on(Ansi256Color(background)).bold();
        for glyph in self.span(start, width as usize) {
            glyph.style = style;
        }
    }

    /// The lines that are not blank, from the top.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().rev().map(|row| render(row)).filter(|line| !line.is_empty())
    }

    fn span(&mut self, start: Point, width: usize) -> &mut [Glyph] {
        let column = start.column.max(0) as usize;
        let line = start.line.max(0) as usize;
        self.rows.resize(self.rows.len().max(line + 1), Vec::new());

        let row = &mut self.rows[line];
        row.resize(row.len().max(column + width), Glyph::BLANK);
        &mut row[column..column + width]
    }
}

fn render(row: &[Glyph]) -> String {
    let mut line = String::new();
    for run in row.chunk_by(|left, right| left.style == right.style) {
        let text: String = run.iter().map(|glyph| glyph.symbol).collect();
        let style = run[0].style;
        line += &format!("{style}{text}{style:#}");
    }
    line.trim_end().into()
}

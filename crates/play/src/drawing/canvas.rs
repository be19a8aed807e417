//! Text that is drawn in any order, and may be coloured.

use anstyle::{Color, Style};

/// Its lines are counted from the bottom.
#[derive(Default)]
pub struct Canvas(Vec<Vec<(char, Style)>>);

impl Canvas {
    pub fn put(&mut self, place: (i32, i32), text: &str) {
        self.span(place, text.chars().count()).iter_mut().zip(text.chars()).for_each(|((old, _), new)| *old = new);
    }

    pub fn paint(&mut self, place: (i32, i32), width: i32, ink: Color, paper: Color) {
        self.span(place, width as usize).iter_mut().for_each(|(_, style)| *style = ink.on(paper).bold());
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let run = |run: &[(char, Style)]| {
            let (text, style) = (run.iter().map(|&(symbol, _)| symbol).collect::<String>(), run[0].1);
            format!("{style}{text}{style:#}")
        };
        let line = move |row: &Vec<(char, Style)>| {
            row.chunk_by(|a, b| a.1 == b.1).map(run).collect::<String>().trim_end().to_string()
        };
        self.0.iter().rev().map(line).filter(|line| !line.is_empty())
    }

    fn span(&mut self, (column, line): (i32, i32), width: usize) -> &mut [(char, Style)] {
        let (column, line) = (column.max(0) as usize, line.max(0) as usize);
        self.0.resize(self.0.len().max(line + 1), Vec::new());
        let row = &mut self.0[line];
        row.resize(row.len().max(column + width), (' ', Style::new()));
        &mut row[column..column + width]
    }
}

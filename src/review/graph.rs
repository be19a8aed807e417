//! A game's scores as a graph of the expected share of the point.

use super::GameReview;
use hensoku_core::board::Army;
use hensoku_core::words::one_line;
use std::io::{self, Seek, Write};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const COLUMNS: usize = 72;
const ROWS: usize = 4;

/// Of one game's panel, and of the plot in it.
const PANEL: [f64; 2] = [800.0, 250.0];
const PLOT: [f64; 4] = [50.0, 50.0, 730.0, 170.0];
const COLOURS: [&str; 3] = ["#2b6cb0", "#c05621", "#2f855a"];

/// The sides that get a curve. With two, the second's is the first's upside down.
fn sides(review: &GameReview) -> impl Iterator<Item = (Army, &str)> {
    let spec = review.sheet.game.variant.spec();
    spec.board.armies().take(if spec.sides() == 2 { 1 } else { 3 }).map(|side| (side, spec.board.army_name(side)))
}

fn title(review: &GameReview) -> String {
    let tags = &review.sheet.tags;
    let names: Vec<&str> = tags.player_tags().into_iter().map(|seat| tags.get(seat).unwrap_or("?")).collect();
    one_line(&format!("{}, {}", names.join(" - "), review.sheet.result).replace(['\u{fffe}', '\u{ffff}'], " "))
}

pub fn sparkline(review: &GameReview) -> String {
    let mut lines = vec![title(review)];
    for (side, name) in sides(review) {
        let shares: Vec<f64> = review.curve(side).map(|(_, share)| share).collect();
        let columns = shares.chunks(shares.len().div_ceil(COLUMNS).max(1)).map(|turns| turns[turns.len() - 1]);
        lines.push(format!("{name}'s expected share"));
        for row in (0..ROWS).rev() {
            let bar = |share: f64| match ((share * (8 * ROWS) as f64).round() as usize).saturating_sub(8 * row).min(8) {
                0 => ' ',
                eighths => BARS[eighths - 1],
            };
            lines.push(format!(
                "{:>4}% │{}",
                100 * (row + 1) / ROWS,
                columns.clone().map(bar).collect::<String>().trim_end()
            ));
        }
    }
    lines.join("\n")
}

/// One picture with a panel for each game. It is whole after each, since its head and its end are written again.
pub struct Svg<F> {
    file: F,
    panels: u32,
}

impl<F: Write + Seek> Svg<F> {
    const END: &'static str = "</svg>\n";

    pub fn new(file: F) -> io::Result<Self> {
        let mut svg = Self { file, panels: 0 };
        svg.write_head()?;
        svg.file.write_all(Self::END.as_bytes()).map(|()| svg)
    }

    pub fn add(&mut self, review: &GameReview) -> io::Result<()> {
        self.file.seek(io::SeekFrom::End(-(Self::END.len() as i64)))?;
        let top = f64::from(self.panels) * PANEL[1];
        self.file.write_all(
            format!("<g transform=\"translate(0 {top})\">\n{}</g>\n{}", panel(review), Self::END).as_bytes(),
        )?;
        self.panels += 1;
        self.file.rewind()?;
        self.write_head()
    }

    fn write_head(&mut self) -> io::Result<()> {
        let size = format!("width=\"{}\" height=\"{}\"", PANEL[0], f64::from(self.panels) * PANEL[1]);
        writeln!(
            self.file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" font-family=\"sans-serif\" font-size=\"12\" {size:40}>"
        )
    }
}

fn panel(review: &GameReview) -> String {
    let ([left, top, width, height], turns) = (PLOT, review.turns.len());
    let place = |index: usize, share: f64| {
        (left + width * (index + 1) as f64 / turns.max(1) as f64, top + height * (1.0 - share))
    };
    let mut parts = vec![
        format!("<rect width=\"{}\" height=\"{}\" fill=\"white\"/>", PANEL[0], PANEL[1]),
        format!("<text x=\"{left}\" y=\"22\" font-size=\"15\">{}</text>", html_escape::encode_text(&title(review))),
        format!("<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{turns} turns</text>", left + width, top + height + 18.0),
    ];
    for share in [0.0, 0.5, 1.0] {
        let y = place(0, share).1;
        parts.push(format!("<path d=\"M{left} {y}h{width}\" stroke=\"#bbb\"/>"));
        parts.push(format!(
            "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}%</text>",
            left - 6.0,
            y + 4.0,
            100.0 * share
        ));
    }
    for (side, name) in sides(review) {
        let (colour, name, x) =
            (COLOURS[side.index()], html_escape::encode_text(name), left + 200.0 * f64::from(side.0));
        let points =
            review.curve(side).map(|(index, share)| place(index, share)).map(|(x, y)| format!("{x:.1},{y:.1} "));
        parts.push(format!("<text x=\"{x}\" y=\"40\" fill=\"{colour}\">{name}'s expected share</text>"));
        parts.push(format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>",
            points.collect::<String>()
        ));
        for (index, share, mark) in
            review.curve(side).filter_map(|(index, share)| Some((index, share, review.turns[index].mark()?)))
        {
            let (x, y) = place(index, share);
            parts.push(format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{:.1}\" fill=\"#c53030\"><title>{}</title></circle>",
                30.0 * mark.loss,
                mark.name
            ));
        }
    }
    parts.join("\n") + "\n"
}

//! Bar charts with intervals, for a terminal, as SVG and for the board's page.

use super::printable;
use html_escape::encode_text;
use serde::Serialize;
use std::fmt;

/// The columns of a bar that spans the whole scale.
const COLUMNS: f64 = 30.0;
/// An interval is cut at so many times the longest bar, or a vague one would flatten them all.
const MAX_REACH: f64 = 1.5;

// The picture, in pixels.
const PICTURE_WIDTH: f64 = 900.0;
const ROW_HEIGHT: f64 = 22.0;
const MARGIN: f64 = 16.0;
const PLOT_LEFT: f64 = 180.0;
const PLOT_WIDTH: f64 = 300.0;
const BAR_HEIGHT: f64 = 14.0;
/// From the middle of a row down to the baseline of its text.
const TEXT_DROP: f64 = 4.0;
const BAR_COLOUR: &str = "#7fa8d4";

/// How every picture begins.
pub const CHARTS_START: &str = r#"<svg class="balance" xmlns="http://www.w3.org/2000/svg""#;

pub struct Chart {
    pub title: String,
    pub bars: Vec<Bar>,
    /// The scale reaches at least this far.
    pub min_span: f64,
}

pub struct Bar {
    pub label: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    /// The figures, in words.
    pub caption: String,
}

#[derive(Serialize)]
pub struct PageChart {
    title: String,
    bars: Vec<PageBar>,
}

/// Its ends are places on the scale, from 0 to 1.
#[derive(Serialize)]
struct PageBar {
    label: String,
    caption: String,
    ends: [f64; 2],
    interval: Option<[f64; 2]>,
}

impl Chart {
    pub fn for_page(&self) -> PageChart {
        let page_bar = |bar: &Bar| PageBar {
            label: bar.label.clone(),
            caption: bar.caption.clone(),
            ends: self.ends(bar),
            interval: bar.interval.map(|ends| ends.map(|end| self.place(end))),
        };
        PageChart { title: self.title.clone(), bars: self.bars.iter().map(page_bar).collect() }
    }

    /// Where a value lies on the scale, from 0 to 1. The scale holds 0, every bar, and the intervals up to a point.
    fn place(&self, value: f64) -> f64 {
        let reach = MAX_REACH * self.bars.iter().map(|bar| bar.value.abs()).fold(0.0, f64::max);
        let ends = self.bars.iter().flat_map(|bar| bar.interval).flatten().map(|end| end.clamp(-reach, reach));
        let values = self.bars.iter().map(|bar| bar.value).chain(ends);
        let low = values.clone().fold(0.0, f64::min);
        let high = values.fold(low + self.min_span, f64::max).max(0.0);
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }

    /// The two ends of a bar on the scale, the lower first.
    fn ends(&self, bar: &Bar) -> [f64; 2] {
        [self.place(bar.value.min(0.0)), self.place(bar.value.max(0.0))]
    }

    fn svg_row(&self, bar: &Bar) -> String {
        let x_of = |place: f64| PLOT_LEFT + PLOT_WIDTH * place;
        let [left, right] = self.ends(bar).map(x_of);
        let mut elements = vec![
            svg_text(MARGIN, &bar.label),
            format!(r#"<path d="M{left:.1} 0H{right:.1}" stroke="{BAR_COLOUR}" stroke-width="{BAR_HEIGHT}"/>"#),
            svg_text(x_of(1.0) + MARGIN, &bar.caption),
        ];
        if let Some(interval) = bar.interval {
            let [low, high] = interval.map(|end| x_of(self.place(end)));
            elements.push(format!(r#"<path d="M{low:.1} 0H{high:.1}" stroke="black" stroke-width="2"/>"#));
        }
        elements.concat()
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.title)?;
        let label_width = self.bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
        for bar in &self.bars {
            let [left, right] = self.ends(bar).map(|place| (COLUMNS * place).round() as usize);
            let blocks = " ".repeat(left) + &"█".repeat(right - left);
            write!(f, "\n  {:<label_width$}  {blocks:<width$}  {}", bar.label, bar.caption, width = COLUMNS as usize)?;
        }
        Ok(())
    }
}

/// One picture, with the charts one below another.
pub fn picture(heading: &str, charts: &[Chart]) -> String {
    let mut rows = vec![format!(r#"<g font-size="15">{}</g>"#, svg_text(MARGIN, heading))];
    for chart in charts {
        rows.push(String::new());
        rows.push(format!(r#"<g font-weight="bold">{}</g>"#, svg_text(MARGIN, &chart.title)));
        rows.extend(chart.bars.iter().map(|bar| chart.svg_row(bar)));
    }

    let y_of = |row: usize| ROW_HEIGHT * (row + 1) as f64;
    let size = format!(r#"width="{PICTURE_WIDTH}" height="{}""#, y_of(rows.len()));
    let mut svg = format!("{CHARTS_START} font-family=\"sans-serif\" font-size=\"12\" {size}>\n");
    svg += &format!("<rect {size} fill=\"white\"/>\n");
    for (index, row) in rows.iter().enumerate() {
        svg += &format!("<g transform=\"translate(0 {})\">{row}</g>\n", y_of(index));
    }
    svg + "</svg>\n"
}

fn svg_text(x: f64, text: &str) -> String {
    format!(r#"<text x="{x}" y="{TEXT_DROP}">{}</text>"#, encode_text(&printable(text)))
}

//! The findings of `hensoku balance`, as people read them.

use super::chart::{Bar, Chart, PageChart, picture};
use super::printable;
use hensoku_core::words::list;
use hensoku_lab::balance::{Estimate, Findings, LengthClass, PieceValue};
use serde::Serialize;
use std::fmt;

pub struct BalanceReport<'a> {
    pub title: &'a str,
    pub findings: &'a Findings,
}

/// The report, for the board's page to draw.
#[derive(Serialize)]
pub struct PageBalance {
    verdict: String,
    remarks: Vec<String>,
    charts: [PageChart; 4],
}

impl BalanceReport<'_> {
    pub fn for_page(&self) -> PageBalance {
        let mut remarks = vec![self.heading()];
        remarks.extend(self.repeats());
        remarks.push(self.branching());
        PageBalance { verdict: self.verdict(), remarks, charts: self.charts().map(|chart| chart.for_page()) }
    }

    pub fn svg(&self) -> String {
        picture(&self.heading(), &self.charts())
    }

    fn heading(&self) -> String {
        let Findings { games, nodes, seed, .. } = self.findings;
        let noun = if *games == 1 { "game" } else { "games" };
        format!("{}: {games} {noun} at {nodes} nodes a turn, seed {seed}. Intervals are 95%.", printable(self.title))
    }

    /// A warning, if some games are alike.
    fn repeats(&self) -> Option<String> {
        let Findings { games, distinct_games, .. } = self.findings;
        if distinct_games == games {
            return None;
        }
        Some(format!("Distinct games: {distinct_games} of {games}. The fewer they are, the less the figures say."))
    }

    fn branching(&self) -> String {
        let steps = figure(self.findings.branching, |steps| format!("{steps:.1}"));
        format!("Branching: {steps} legal steps at a decision")
    }

    fn charts(&self) -> [Chart; 4] {
        [self.results(), self.endings(), self.lengths(), self.pieces()]
    }

    fn results(&self) -> Chart {
        let mut bars = Vec::new();
        for seat in &self.findings.seats {
            let mut bar = share_bar(&seat.name, seat.score);
            bar.caption += &format!(", wins {:.1}%", 100.0 * seat.wins.mean);
            bars.push(bar);
        }
        bars.push(share_bar("draws", self.findings.draws));
        Chart { title: "Each side's score, and the draws".into(), bars, min_span: 1.0 }
    }

    fn endings(&self) -> Chart {
        let bars = self.findings.endings.iter().map(|ending| share_bar(ending.reason, ending.share)).collect();
        Chart { title: "How games end".into(), bars, min_span: 1.0 }
    }

    fn lengths(&self) -> Chart {
        let length = &self.findings.length;
        let bar = |class: &LengthClass| Bar {
            label: format!("{}-{}", class.shortest, class.longest),
            value: class.games as f64,
            interval: None,
            caption: class.games.to_string(),
        };
        let average = figure(length.average, |turns| format!("{turns:.1}"));
        let title = format!("Length in the turns of all seats: mean {average}, median {}", length.median);
        Chart { title, bars: length.histogram.iter().map(bar).collect(), min_span: 1.0 }
    }

    fn pieces(&self) -> Chart {
        let values = &self.findings.values;
        let title = match &values.unit {
            Some(unit) => format!("What a man is worth, with the {} as the unit", printable(unit)),
            None => "What a man is worth in Elo. No worth is clear yet, so play more games.".into(),
        };
        Chart { title, bars: values.pieces.iter().map(piece_bar).collect(), min_span: 1.0 }
    }

    fn verdict(&self) -> String {
        let fair = self.findings.fair_score();
        let names_where = |test: fn(&Estimate, f64) -> bool| {
            let seats = self.findings.seats.iter().filter(|seat| test(&seat.score, fair));
            list(&Vec::from_iter(seats.map(|seat| printable(&seat.name))), "and")
        };
        let favoured = names_where(Estimate::is_above);
        let handicapped = names_where(Estimate::is_below);
        if !favoured.is_empty() {
            format!("Self-play favours {favoured}.")
        } else if !handicapped.is_empty() {
            format!("Self-play is hard on {handicapped}.")
        } else {
            format!("No side is shown to be favoured: each interval holds {}.", percent(fair))
        }
    }
}

impl fmt::Display for BalanceReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.heading())?;
        if let Some(repeats) = self.repeats() {
            writeln!(f, "{repeats}")?;
        }
        for chart in self.charts() {
            writeln!(f, "\n{chart}")?;
        }
        writeln!(f, "\n{}", self.branching())?;
        write!(f, "{}", self.verdict())
    }
}

fn piece_bar(piece: &PieceValue) -> Bar {
    let label = printable(&piece.name);
    let Some(elo) = piece.elo else {
        let caption = format!("unknown: uneven in {} of the games", piece.uneven_games);
        return Bar { label, value: 0.0, interval: None, caption };
    };

    let in_elo = format!("Elo {}", figure(elo, |elo| format!("{elo:+.0}")));
    let caption = match piece.value {
        Some(value) => format!("{}, {in_elo}", figure(value, |value| format!("{value:.2}"))),
        None => in_elo,
    };
    let shown = piece.value.unwrap_or(elo);
    Bar { label, value: shown.mean, interval: shown.interval, caption }
}

fn share_bar(label: &str, share: Estimate) -> Bar {
    Bar { label: printable(label), value: share.mean, interval: share.interval, caption: figure(share, percent) }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A figure, and its interval in brackets if it has one with any width.
fn figure(estimate: Estimate, number: impl Fn(f64) -> String) -> String {
    match estimate.interval.map(|ends| ends.map(&number)) {
        Some([low, high]) if low != high => format!("{} ({low} to {high})", number(estimate.mean)),
        _ => number(estimate.mean),
    }
}

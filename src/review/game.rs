//! A game's turns, each against the best that the search finds.

use super::{Reviewer, begins_alike, report_as_json, score_as_json, score_text};
use hensoku_core::board::Army;

use hensoku_core::game::Game;
use hensoku_core::pgn::{Note, Scoresheet};
use hensoku_core::position::Step;
use hensoku_engine::search::{Assessment, Line, Report};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::ops::Range;

/// A variation shows at most so many turns.
const SHOWN_TURNS: usize = 8;

pub struct Mark {
    /// The share of the point that a turn must give away to earn it.
    pub loss: f64,
    glyph: u8,
    pub name: &'static str,
}

/// In a level game they cost about half a pawn, a pawn, and two pawns.
const MARKS: [Mark; 3] = [
    Mark { loss: 0.06, glyph: 6, name: "inaccuracy" },
    Mark { loss: 0.11, glyph: 2, name: "mistake" },
    Mark { loss: 0.18, glyph: 4, name: "blunder" },
];

pub struct GameReview {
    pub sheet: Scoresheet,
    pub turns: Vec<TurnReview>,
}

pub struct TurnReview {
    /// Its steps, less any roll.
    range: Range<usize>,
    side: Army,
    /// Of the position before it.
    report: Report,
    /// For the mover.
    played: Assessment,
}

impl GameReview {
    /// `tick` is called for each of `Game::choices`.
    pub fn new(reviewer: &Reviewer, sheet: Scoresheet, tick: &(dyn Fn() + Sync)) -> Self {
        let turns = sheet.game.choices().into_par_iter().with_max_len(1);
        let turns = turns.map(|range| TurnReview::new(reviewer, &sheet.game, range)).inspect(|_| tick()).collect();
        Self { sheet, turns }
    }

    /// Earlier scores, and our own earlier lines, give way to the new ones. All other notes stay.
    pub fn annotated(&self) -> Scoresheet {
        let mut sheet = self.sheet.clone();
        let is_own = sheet.tags.get("Annotator").is_some_and(|name| name.starts_with("Hensoku"));
        let is_score = |note: &Note| matches!(note, Note::Comment(text) if text.starts_with("[%eval"));
        sheet.notes.retain_mut(|(_, note)| match note {
            _ if is_own && is_score(note) => false,
            Note::Variation(_, notes) => !(is_own && matches!(&notes[..], [(_, note)] if is_score(note))),
            Note::Comment(text) => {
                if let Some((before, after)) =
                    text.split_once("[%eval").and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)))
                {
                    *text = format!("{before}{after}");
                }
                !text.trim().is_empty()
            }
            Note::Glyph(_) => true,
        });
        sheet.notes.extend(self.turns.iter().flat_map(|turn| turn.notes(&self.sheet.game)));
        let rank = |note: &Note| {
            usize::from(!matches!(note, Note::Glyph(_))) + usize::from(matches!(note, Note::Variation(..)))
        };
        sheet.notes.sort_by_key(|(place, note)| (*place, rank(note)));
        sheet.notes.dedup();
        sheet.tags.set("Annotator", hensoku_play::NAME_AND_VERSION);
        sheet
    }

    pub fn as_json(&self) -> Value {
        let turn = |turn: &TurnReview| {
            let (before, steps) =
                (self.sheet.game.as_after(turn.range.start), self.sheet.game.steps_in(turn.range.clone()));
            json!({
                "number": before.move_number(),
                "seat": before.variant.spec().board.army_name(before.seat_to_act()),
                "played": before.turn_text(&steps),
                "san": before.san_turns(&steps).join(","),
                "score": score_as_json(turn.played),
                "mark": turn.mark().map(|mark| mark.name),
                "analysis": report_as_json(&before, &turn.report),
            })
        };
        let mut json = self.sheet.as_json();
        json["turns"] = self.turns.iter().map(turn).collect();
        json
    }

    /// The expected share of a side after each turn. Of three sides, each is known only after its own turns.
    pub fn curve(&self, side: Army) -> impl Iterator<Item = (usize, f64)> {
        let has_two_sides = self.sheet.game.variant.spec().sides() == 2;
        self.turns.iter().enumerate().filter_map(move |(index, turn)| match turn.side == side {
            true => Some((index, turn.played.expectation)),
            false => has_two_sides.then_some((index, 1.0 - turn.played.expectation)),
        })
    }
}

impl TurnReview {
    fn new(reviewer: &Reviewer, game: &Game, range: Range<usize>) -> Self {
        let (before, steps) = (game.as_after(range.start), game.steps_in(range.clone()));
        let (report, iterations) = reviewer.iterate(&before, None, usize::MAX);
        let keeps_step = before.variant.spec().profile.has_long_turns && report.assessment.mate.is_none();
        let iterations = if keeps_step { iterations.max(1) } else { usize::MAX };
        let played =
            match report.lines.iter().find(|line| before.has_secrets() || begins_alike(&before, &line.steps, &steps)) {
                Some(line) => line.assessment,
                None => reviewer.iterate(&game.as_after(range.end - 1), steps.last().copied(), iterations).0.assessment,
            };
        Self { range, side: before.side_to_act(), report, played }
    }

    pub fn mark(&self) -> Option<&'static Mark> {
        MARKS.iter().rfind(|mark| self.report.assessment.expectation - self.played.expectation >= mark.loss)
    }

    /// With two sides the score is the first side's, and with three the mover's.
    fn eval(&self, game: &Game, assessment: Assessment) -> String {
        let sign = if self.side == Army::BLACK && game.variant.spec().sides() == 2 { -1 } else { 1 };
        let score =
            assessment.mate.map_or(format!("{:.2}", f64::from(sign * assessment.centipawns) / 100.0), |turns| {
                format!("#{}", sign * turns)
            });
        format!("[%eval {score},{}]", self.report.depth)
    }

    fn notes(&self, game: &Game) -> Vec<(usize, Note)> {
        let (before, steps) = (game.as_after(self.range.start), game.steps_in(self.range.clone()));
        let branch = game.as_after(self.range.end).start_of_last_turn();
        // The turn that has been played is one of those that the mate takes.
        let mate = self.played.mate.map(|turns| turns - i32::from(turns > 1));
        let mut comment = self.eval(game, Assessment { mate, ..self.played });
        if game.variant.spec().has_chance && self.played.mate.is_none() {
            comment += &format!(" {} for the mover.", score_text(game, self.played));
        }
        let mut notes = Vec::from_iter(self.mark().map(|mark| Note::Glyph(mark.glyph)));
        if let Some(mark) = self.mark() {
            let best = before.san_turns(&self.report.lines[0].steps).into_iter().next().unwrap_or_default();
            comment += &format!(" {}{}. Best is {best}.", mark.name[..1].to_uppercase(), &mark.name[1..]);
        }
        notes.push(Note::Comment(comment));
        let is_other = |line: &&Line| !begins_alike(&before, &line.steps, &steps);
        for line in self
            .report
            .lines
            .iter()
            .filter(is_other)
            .filter(|_| self.report.assessment.expectation >= self.played.expectation)
        {
            let shown = before.turns(&line.steps).into_iter().take(SHOWN_TURNS).flatten().copied();
            let steps: Vec<Step> = game.steps_in(branch..self.range.start).into_iter().chain(shown).collect();
            let score = (branch + steps.len(), Note::Comment(self.eval(game, line.assessment)));
            notes.push(Note::Variation(steps, vec![score]));
        }
        notes.into_iter().map(|note| (self.range.end, note)).collect()
    }
}

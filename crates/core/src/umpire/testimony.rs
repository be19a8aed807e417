//! All that one seat has been told, and the lines in which the extended protocol tells it.

use super::Past;
use super::tries::conceivable;
use super::{Announcement, Briefing, Capture, News, Sight, Umpire};
use crate::board::Army;
use crate::position::{Position, Step};
use crate::ruleset::Ruleset;
use crate::words::quoted;

/// A word for each bit of `Announcement::checks`.
const CHECKS: [&str; 6] = ["rank", "file", "long", "short", "knight", "yes"];

#[derive(Clone)]
pub struct Testimony<const W: usize> {
    pub briefing: Briefing<W>,
    pub news: Vec<News<W>>,
    /// The seat's illegal tries since the last move.
    pub refused: Vec<Step>,
}

/// What a seat is told when so many steps have been played.
pub fn message<const W: usize>(rules: &Ruleset<W>, (past, now): Past<W>, played: usize, seat: Army) -> String {
    let Some((before, step)) = played.checked_sub(1).map(|last| past[last]) else {
        let briefing = Umpire::new(rules, past.first().map_or(*now, |(start, _)| *start)).brief(seat);
        return format!(
            "start pawns={} pieces={} {}",
            briefing.enemy_pawns,
            briefing.enemy_pieces,
            write(rules, &briefing.news)
        );
    };
    format!("moved {}", write(rules, &Umpire::new(rules, before).play(step, seat)))
}

fn write<const W: usize>(rules: &Ruleset<W>, news: &News<W>) -> String {
    let Announcement { capture, checks, pawn_tries } = news.announcement;
    let capture = match capture {
        Capture::Untold => None,
        Capture::On { cell, of_pawn } => {
            Some(format!("{}@{}", if of_pawn { "pawn" } else { "piece" }, rules.spec.board.name(cell)))
        }
        Capture::ByPawn => Some("bypawn".into()),
        Capture::EnPassant => Some("enpassant".into()),
    };
    let directions: Vec<&str> =
        (0..).zip(CHECKS).filter(|(bit, _)| checks >> bit & 1 != 0).map(|(_, word)| word).collect();
    let fields = [
        ("step", news.attempt.map(|attempt| rules.step_text(attempt).to_string())),
        ("capture", capture),
        ("check", (checks != 0).then(|| directions.join(","))),
        ("tries", (pawn_tries != 0).then(|| pawn_tries.to_string())),
        ("view", Some(rules.fen(news.sight.position()))),
    ];
    fields.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", value?))).collect::<Vec<_>>().join(" ")
}

/// A line, less its first word.
struct Fields<'a> {
    named: Vec<(&'a str, &'a str)>,
    view: &'a str,
}

impl<'a> Fields<'a> {
    fn of(text: &'a str) -> Self {
        let (named, view) = text.split_once("view=").unwrap_or((text, ""));
        Self { named: named.split_whitespace().filter_map(|word| word.split_once('=')).collect(), view }
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.named.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
    }

    fn number(&self, name: &str) -> Result<u8, String> {
        self.get(name).unwrap_or("0").parse().map_err(|_| format!("{name} needs a number from 0 to 255"))
    }

    fn attempt<const W: usize>(&self, rules: &Ruleset<W>, own: &Position<W>) -> Result<Option<Step>, String> {
        let read = |text: &str| {
            let attempt = conceivable(rules, own).find(|&step| rules.step_text(step).eq_ignore_ascii_case(text));
            attempt.ok_or_else(|| format!("the seat's men have no step {}", quoted(text)))
        };
        self.get("step").map(read).transpose()
    }

    fn news<const W: usize>(&self, rules: &Ruleset<W>, seat: Army, attempt: Option<Step>) -> Result<News<W>, String> {
        let unknown = |text: &str| format!("an umpire does not say {}", quoted(text));
        let capture = match self.get("capture").map(|text| text.split_once('@').unwrap_or((text, ""))) {
            None => Capture::Untold,
            Some(("bypawn", _)) => Capture::ByPawn,
            Some(("enpassant", _)) => Capture::EnPassant,
            Some((victim, cell)) => Capture::On {
                cell: rules.spec.board.cell_named(cell).ok_or_else(|| unknown(cell))?,
                of_pawn: victim == "pawn",
            },
        };
        let bit = |word: &str| CHECKS.iter().position(|&known| known == word).ok_or_else(|| unknown(word));
        let mut words = self.get("check").into_iter().flat_map(|words| words.split(','));
        let checks = words.try_fold(0, |checks, word| bit(word).map(|bit| checks | 1 << bit))?;
        let view = rules.read_view(self.view).map_err(|error| error.to_string())?;
        let announcement = Announcement { capture, checks, pawn_tries: self.number("tries")? };
        Ok(News { attempt, announcement, sight: Sight::of(rules, &view, seat) })
    }
}

impl<const W: usize> Testimony<W> {
    /// Reads the rest of a line that begins with `start`.
    pub fn start(rules: &Ruleset<W>, seat: Army, text: &str) -> Result<Self, String> {
        let fields = Fields::of(text);
        let (enemy_pawns, enemy_pieces) = (fields.number("pawns")?.into(), fields.number("pieces")?.into());
        let briefing = Briefing { seat, news: fields.news(rules, seat, None)?, enemy_pawns, enemy_pieces };
        Ok(Self { briefing, news: Vec::new(), refused: Vec::new() })
    }

    /// Takes in a later line. After an error nothing has changed.
    pub fn hear(&mut self, rules: &Ruleset<W>, event: &str, text: &str) -> Result<(), String> {
        let (fields, seat, own) = (Fields::of(text), self.briefing.seat, *self.view());
        if fields.get("step").is_some() != (own.turn.seat == seat) {
            return Err("a seat is told its own steps, and no others".into());
        }
        let attempt = fields.attempt(rules, &own)?;
        match event {
            "illegal" => self.refused.extend(attempt),
            "moved" => {
                let news = fields.news(rules, seat, attempt)?;
                // Marking a man leaves the move with the same side.
                if news.sight.position().turn.seat == own.turn.seat && rules.spec.verbs.is_empty() {
                    return Err("after a move, the view has the other side to move".into());
                }
                self.news.push(news);
                self.refused.clear();
            }
            _ => return Err(format!("an umpire does not say {}", quoted(event))),
        }
        Ok(())
    }

    /// The seat's own men, as they stand now.
    pub fn view(&self) -> &Position<W> {
        self.news.last().unwrap_or(&self.briefing.news).sight.position()
    }
}

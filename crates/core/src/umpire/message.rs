//! The lines in which the extended protocol tells a seat what it may know.
//!
//! A line is an event (`start`, `moved` or `illegal`) and then `name=value` fields. `view=` comes last, since its
//! value is a FEN and has spaces.

use super::announcement::Direction;
use super::tries::conceivable;
use super::{Announcement, Briefing, Capture, News, Sight, Testimony};
use crate::board::Army;
use crate::position::{Position, Step};
use crate::ruleset::Ruleset;
use crate::ruleset::fen::FenError;
use crate::words::quoted;

/// What is wrong with a line from an umpire.
#[derive(Debug, thiserror::Error)]
pub enum UmpireError {
    #[error("the umpire has not started the game")]
    NotStarted,
    #[error("an umpire does not say {}", quoted(.0))]
    UnknownWord(String),
    #[error("{field} needs a number from 0 to 255")]
    NotANumber { field: &'static str },
    #[error("the seat's men have no step {}", quoted(.0))]
    ImpossibleStep(String),
    #[error("a seat is told its own steps, and no others")]
    StepOutOfTurn,
    #[error("after a move, the view has the other side to move")]
    SameSideToMove,
    #[error(transparent)]
    View(#[from] FenError),
}

/// The line that begins a game.
pub(crate) fn start_line<const W: usize>(rules: &Ruleset<W>, briefing: &Briefing<W>) -> String {
    let Briefing { enemy_pawns, enemy_pieces, news, .. } = briefing;
    format!("start pawns={enemy_pawns} pieces={enemy_pieces} {}", write_news(rules, news))
}

/// The line that follows a move of either side.
pub(crate) fn moved_line<const W: usize>(rules: &Ruleset<W>, news: &News<W>) -> String {
    format!("moved {}", write_news(rules, news))
}

/// The line that turns down a seat's own try.
pub(crate) fn illegal_line<const W: usize>(rules: &Ruleset<W>, attempt: Step) -> String {
    format!("illegal step={}", rules.step_text(attempt))
}

fn write_news<const W: usize>(rules: &Ruleset<W>, news: &News<W>) -> String {
    let announcement = news.announcement;
    let mut fields = Vec::new();
    if let Some(attempt) = news.attempt {
        fields.push(format!("step={}", rules.step_text(attempt)));
    }
    match announcement.capture {
        Capture::Untold => {}
        Capture::On { cell, of_pawn } => {
            let victim = if of_pawn { "pawn" } else { "piece" };
            fields.push(format!("capture={victim}@{}", rules.spec.board.name(cell)));
        }
        Capture::ByPawn => fields.push("capture=bypawn".into()),
        Capture::EnPassant => fields.push("capture=enpassant".into()),
    }
    if announcement.checks != 0 {
        let words: Vec<&str> = announcement.directions().map(word_for).collect();
        fields.push(format!("check={}", words.join(",")));
    }
    if announcement.pawn_tries != 0 {
        fields.push(format!("tries={}", announcement.pawn_tries));
    }
    fields.push(format!("view={}", rules.fen(news.sight.position())));
    fields.join(" ")
}

fn word_for(direction: Direction) -> &'static str {
    match direction {
        Direction::Rank => "rank",
        Direction::File => "file",
        Direction::LongDiagonal => "long",
        Direction::ShortDiagonal => "short",
        Direction::Knight => "knight",
        Direction::Untold => "yes",
    }
}

/// A line, less its event.
struct Fields<'a> {
    named: Vec<(&'a str, &'a str)>,
    view: &'a str,
}

impl<'a> Fields<'a> {
    fn parse(text: &'a str) -> Self {
        let (named, view) = text.split_once("view=").unwrap_or((text, ""));
        Self { named: named.split_whitespace().filter_map(|word| word.split_once('=')).collect(), view }
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.named.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
    }

    /// A number that is 0 if its field is left out.
    fn number(&self, field: &'static str) -> Result<u8, UmpireError> {
        self.get(field).unwrap_or("0").parse().map_err(|_| UmpireError::NotANumber { field })
    }

    fn attempt<const W: usize>(&self, rules: &Ruleset<W>, own: &Position<W>) -> Result<Option<Step>, UmpireError> {
        let Some(text) = self.get("step") else { return Ok(None) };
        match conceivable(rules, own).find(|&step| rules.step_text(step).eq_ignore_ascii_case(text)) {
            Some(attempt) => Ok(Some(attempt)),
            None => Err(UmpireError::ImpossibleStep(text.into())),
        }
    }

    fn capture<const W: usize>(&self, rules: &Ruleset<W>) -> Result<Capture, UmpireError> {
        let Some(text) = self.get("capture") else { return Ok(Capture::Untold) };
        let (word, cell) = text.split_once('@').unwrap_or((text, ""));
        match word {
            "bypawn" => Ok(Capture::ByPawn),
            "enpassant" => Ok(Capture::EnPassant),
            victim => {
                let cell = rules.spec.board.cell_named(cell).ok_or_else(|| UmpireError::UnknownWord(cell.into()))?;
                Ok(Capture::On { cell, of_pawn: victim == "pawn" })
            }
        }
    }

    fn checks(&self) -> Result<u8, UmpireError> {
        let Some(words) = self.get("check") else { return Ok(0) };
        let mut checks = 0;
        for word in words.split(',') {
            let direction = Direction::ALL.into_iter().find(|&direction| word_for(direction) == word);
            checks |= direction.ok_or_else(|| UmpireError::UnknownWord(word.into()))?.bit();
        }
        Ok(checks)
    }

    fn news<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        seat: Army,
        attempt: Option<Step>,
    ) -> Result<News<W>, UmpireError> {
        let capture = self.capture(rules)?;
        let checks = self.checks()?;
        let view = rules.read_view(self.view)?;
        let announcement = Announcement { capture, checks, pawn_tries: self.number("tries")? };
        Ok(News { attempt, announcement, sight: Sight::of(rules, &view, seat) })
    }
}

impl<const W: usize> Testimony<W> {
    /// Reads the rest of a line that begins with `start`.
    pub(crate) fn start(rules: &Ruleset<W>, seat: Army, text: &str) -> Result<Self, UmpireError> {
        let fields = Fields::parse(text);
        let enemy_pawns = fields.number("pawns")?.into();
        let enemy_pieces = fields.number("pieces")?.into();
        let briefing = Briefing { seat, news: fields.news(rules, seat, None)?, enemy_pawns, enemy_pieces };
        Ok(Self { briefing, news: Vec::new(), refused: Vec::new() })
    }

    /// Takes in a later line. After an error nothing has changed.
    pub(crate) fn hear(&mut self, rules: &Ruleset<W>, event: &str, text: &str) -> Result<(), UmpireError> {
        let fields = Fields::parse(text);
        let seat = self.briefing.seat;
        let mover = self.view().turn.seat;
        if fields.get("step").is_some() != (mover == seat) {
            return Err(UmpireError::StepOutOfTurn);
        }

        let attempt = fields.attempt(rules, self.view())?;
        match event {
            "illegal" => self.refused.extend(attempt),
            "moved" => {
                let news = fields.news(rules, seat, attempt)?;
                // Only a verb can leave the move with the same side.
                if news.sight.position().turn.seat == mover && rules.spec.verbs.is_empty() {
                    return Err(UmpireError::SameSideToMove);
                }
                self.news.push(news);
                self.refused.clear();
            }
            _ => return Err(UmpireError::UnknownWord(event.into())),
        }
        Ok(())
    }
}

//! The umpire of Kriegspiel. It holds the true position, and hands out only what the rules let a player know.

mod testimony;
mod tries;

use crate::board::{Army, Cell};
use crate::position::{EpTargets, Position, Step, Tag};
use crate::ruleset::{Ruleset, Scope, Secrets};
use crate::words::list;
pub use testimony::{Testimony, message};
pub use tries::{conceivable, tries};

const DIRECTIONS: [&str; 5] =
    ["on the rank", "on the file", "on the long diagonal", "on the short diagonal", "by a knight"];
/// Stands for every direction where the umpire tells none.
const UNTOLD: u8 = 1 << DIRECTIONS.len();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Capture {
    #[default]
    Untold,
    On {
        cell: Cell,
        of_pawn: bool,
    },
    ByPawn,
    EnPassant,
}

/// What both players are told after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Announcement {
    pub capture: Capture,
    /// A bit for each of `DIRECTIONS`.
    pub checks: u8,
    pub pawn_tries: u8,
}

pub fn is_sparse<const W: usize>(rules: &Ruleset<W>) -> bool {
    rules.spec.secrets == Secrets::Men { is_sparse: true }
}

impl Announcement {
    pub fn after<const W: usize>(rules: &Ruleset<W>, before: &Position<W>, step: Step, after: &Position<W>) -> Self {
        let is_en_passant = step.tag() == Tag::EnPassant;
        let capture = match rules.victim(before, step) {
            None => Capture::Untold,
            Some(victim) if !is_sparse(rules) => {
                Capture::On { cell: if is_en_passant { step.via() } else { step.to() }, of_pawn: rules.is_pawn(victim) }
            }
            Some(_) if is_en_passant => Capture::EnPassant,
            Some(_) if rules.is_pawn(before.at(step.from())) => Capture::ByPawn,
            Some(_) => Capture::Untold,
        };
        Self { capture, ..Self::of(rules, after) }
    }

    /// The part that follows from the position alone.
    pub fn of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Self {
        let scope = rules.scope(pos);
        if is_sparse(rules) {
            return Self { checks: if scope.in_check() { UNTOLD } else { 0 }, ..Self::default() };
        }
        let direction = |checker: Cell| 1 << direction(rules, scope.royal.unwrap_or(checker), checker);
        let pawns = Scope { movers: scope.movers.select(|cell| rules.is_pawn(pos.at(cell))), ..scope.captures() };
        let (mut pawn_tries, mut last) = (0_u8, Step::NONE);
        // The promotions of one capture come one after another.
        rules.any_step(pos, &pawns, |step| {
            let capture = Step::plain(step.from(), step.to());
            pawn_tries = pawn_tries.saturating_add(u8::from(std::mem::replace(&mut last, capture) != capture));
            false
        });
        Self {
            capture: Capture::Untold,
            checks: scope.threats.checkers.iter().map(direction).fold(0, |all, bit| all | bit),
            pawn_tries,
        }
    }

    pub fn in_words<const W: usize>(&self, rules: &Ruleset<W>) -> String {
        let directions: Vec<&str> =
            (0..).zip(DIRECTIONS).filter(|(bit, _)| self.checks >> bit & 1 != 0).map(|(_, words)| words).collect();
        let capture = match self.capture {
            Capture::Untold => None,
            Capture::On { cell, of_pawn } => {
                Some(format!("{} taken on {}", if of_pawn { "pawn" } else { "piece" }, rules.spec.board.name(cell)))
            }
            Capture::ByPawn => Some("a pawn captures".into()),
            Capture::EnPassant => Some("en passant".into()),
        };
        let check = (self.checks != 0).then(|| format!("check {}", list(&directions, "and")).trim_end().to_string());
        let tries = (self.pawn_tries != 0)
            .then(|| format!("{} pawn {}", self.pawn_tries, if self.pawn_tries == 1 { "try" } else { "tries" }));
        let parts: Vec<String> = [capture, check, tries].into_iter().flatten().collect();
        if parts.is_empty() { "nothing to tell".into() } else { parts.join(", ") }
    }
}

/// The place in `DIRECTIONS` of a check. One along no line of the board counts as a knight's.
fn direction<const W: usize>(rules: &Ruleset<W>, king: Cell, checker: Cell) -> usize {
    let board = &rules.spec.board;
    let [files, ranks] = [0, 1].map(|axis| board.point(checker)[axis] - board.point(king)[axis]);
    let length = |slope: i32| [1, -1].map(|way| board.ray(king, [way, way * slope, 0]).count()).iter().sum::<usize>();
    match (files, ranks) {
        (_, 0) => 0,
        (0, _) => 1,
        _ if files.abs() == ranks.abs() => 2 + usize::from(length(files / ranks) < length(-files / ranks)),
        _ => 4,
    }
}

/// A step as a player tries it, with no knowledge of whether it captures in passing.
pub fn attempt_at(step: Step) -> Step {
    match step.tag() {
        Tag::DoubleStep | Tag::EnPassant => {
            step.kind().into_iter().fold(Step::plain(step.from(), step.to()), Step::with_kind)
        }
        _ => step,
    }
}

/// The legal step that an attempt means in a position, if there is one.
pub fn resolve<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, attempt: Step) -> Option<Step> {
    let (mut scope, mut found) = (rules.scope(pos), None);
    if attempt.is_move() {
        scope.movers &= crate::board::Cells::one(attempt.from());
    }
    rules.any_step(pos, &scope, |step| {
        found = (attempt_at(step) == attempt).then_some(step);
        found.is_some()
    });
    found
}

/// A position with nothing left of the other side.
#[derive(Clone, Copy)]
pub struct Sight<const W: usize>(Position<W>);

impl<const W: usize> Sight<W> {
    pub fn of(rules: &Ruleset<W>, truth: &Position<W>, seat: Army) -> Self {
        let mut own = *truth;
        for cell in rules.foes_of(truth, seat) {
            own.remove(rules.move_classes(), cell);
        }
        for (kind, count) in truth.held(seat.opponent()) {
            (0..count).for_each(|_| own.add_to_hand(seat.opponent(), kind, -1));
        }
        (own.ep_targets, own.halfmove_clock) = (EpTargets::default(), 0);
        Self(own)
    }

    pub fn position(&self) -> &Position<W> {
        &self.0
    }
}

impl<const W: usize> PartialEq for Sight<W> {
    fn eq(&self, other: &Self) -> bool {
        self.0.key() == other.0.key()
    }
}

/// What one player learns of a move.
#[derive(Clone, Copy, PartialEq)]
pub struct News<const W: usize> {
    /// The move, if it was the player's own.
    pub attempt: Option<Step>,
    pub announcement: Announcement,
    pub sight: Sight<W>,
}

/// What a player is told at the start: its own men, and how many the other side has.
#[derive(Clone, Copy, PartialEq)]
pub struct Briefing<const W: usize> {
    pub seat: Army,
    pub news: News<W>,
    pub enemy_pawns: u32,
    pub enemy_pieces: u32,
}

pub struct Umpire<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    truth: Position<W>,
}

impl<'a, const W: usize> Umpire<'a, W> {
    pub fn new(rules: &'a Ruleset<W>, start: Position<W>) -> Self {
        Self { rules, truth: start }
    }

    pub fn brief(&self, seat: Army) -> Briefing<W> {
        let (rules, truth) = (self.rules, &self.truth);
        let (foes, sight) = (rules.foes_of(truth, seat), Sight::of(rules, truth, seat));
        let enemy_pawns = foes.select(|cell| rules.is_pawn(truth.at(cell))).count();
        let news = News { attempt: None, announcement: Announcement::of(rules, truth), sight };
        Briefing { seat, news, enemy_pawns, enemy_pieces: foes.count() - enemy_pawns }
    }

    /// The step that an attempt comes to, or the words in which it is turned down.
    pub fn judge(&self, attempt: Step) -> Result<Step, String> {
        let hearers = if is_sparse(self.rules) { "both players are told" } else { "only the mover is told" };
        resolve(self.rules, &self.truth, attempt)
            .ok_or_else(|| format!("{} is illegal ({hearers})", self.rules.step_text(attempt)))
    }

    /// Plays a legal step, and tells one seat of it.
    pub fn play(&mut self, step: Step, hearer: Army) -> News<W> {
        let before = self.truth;
        self.truth = self.rules.play(&before, step);
        News {
            attempt: (before.turn.seat == hearer).then(|| attempt_at(step)),
            announcement: Announcement::after(self.rules, &before, step, &self.truth),
            sight: Sight::of(self.rules, &self.truth, hearer),
        }
    }
}

/// A game so far: each earlier position with its step, and the present one.
pub type Past<'a, const W: usize> = (&'a [(Position<W>, Step)], &'a Position<W>);

/// A position with one seat's men alone.
pub fn sight<const W: usize>(rules: &Ruleset<W>, truth: &Position<W>, seat: Army) -> Position<W> {
    *Sight::of(rules, truth, seat).position()
}

/// What the umpire has last told both players, in a game that has one.
pub fn announcement<const W: usize>(rules: &Ruleset<W>, (past, now): Past<W>) -> Option<String> {
    let announcement = past
        .last()
        .map_or_else(|| Announcement::of(rules, now), |(before, step)| Announcement::after(rules, before, *step, now));
    matches!(rules.spec.secrets, Secrets::Men { .. }).then(|| announcement.in_words(rules))
}

/// What is wrong with a line from an umpire.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UmpireError(pub(crate) String);

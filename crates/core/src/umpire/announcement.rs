//! What the umpire tells both players after a move.

use super::is_sparse;
use crate::board::{Board, Cell};
use crate::position::{Position, Step, Tag};
use crate::ruleset::{Ruleset, Scope};
use crate::words::list;

/// What is told of a capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Capture {
    /// There was none, or a sparse umpire keeps quiet about it.
    #[default]
    Untold,
    /// Where the victim stood, and whether it was a pawn.
    On { cell: Cell, of_pawn: bool },
    /// A sparse umpire says only that a pawn has captured.
    ByPawn,
    /// A sparse umpire also says if that was en passant.
    EnPassant,
}

impl Capture {
    fn of<const W: usize>(rules: &Ruleset<W>, before: &Position<W>, step: Step) -> Self {
        let Some(victim) = rules.victim(before, step) else { return Self::Untold };
        let is_en_passant = step.tag() == Tag::EnPassant;
        if !is_sparse(rules) {
            let cell = if is_en_passant { step.via() } else { step.to() };
            Self::On { cell, of_pawn: rules.is_pawn(victim) }
        } else if is_en_passant {
            Self::EnPassant
        } else if rules.is_pawn(before.at(step.from())) {
            Self::ByPawn
        } else {
            Self::Untold
        }
    }
}

/// The direction from which a check comes.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Rank,
    File,
    LongDiagonal,
    ShortDiagonal,
    /// Along no line of the board.
    Knight,
    /// Stands for every direction where the umpire tells none.
    Untold,
}

impl Direction {
    pub const ALL: [Self; 6] =
        [Self::Rank, Self::File, Self::LongDiagonal, Self::ShortDiagonal, Self::Knight, Self::Untold];

    fn of_check(board: &Board, king: Cell, checker: Cell) -> Self {
        let [king_file, king_rank, _] = board.point(king);
        let [checker_file, checker_rank, _] = board.point(checker);
        let files = checker_file - king_file;
        let ranks = checker_rank - king_rank;
        if ranks == 0 {
            return Self::Rank;
        }
        if files == 0 {
            return Self::File;
        }
        if files.abs() != ranks.abs() {
            return Self::Knight;
        }

        let length = |slope: i32| board.ray(king, [1, slope, 0]).count() + board.ray(king, [-1, -slope, 0]).count();
        let slope = files / ranks;
        if length(slope) < length(-slope) { Self::ShortDiagonal } else { Self::LongDiagonal }
    }

    /// The direction's bit in `Announcement::checks`.
    pub fn bit(self) -> u8 {
        1 << (self as u8)
    }

    fn in_words(self) -> Option<&'static str> {
        match self {
            Self::Rank => Some("on the rank"),
            Self::File => Some("on the file"),
            Self::LongDiagonal => Some("on the long diagonal"),
            Self::ShortDiagonal => Some("on the short diagonal"),
            Self::Knight => Some("by a knight"),
            Self::Untold => None,
        }
    }
}

/// What both players are told after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Announcement {
    pub capture: Capture,
    /// A bit for each direction from which the seat to move is in check.
    pub checks: u8,
    /// How many captures the pawns of the seat to move have.
    pub pawn_tries: u8,
}

impl Announcement {
    /// The announcement for a step that has led from one position to the other.
    pub fn after<const W: usize>(rules: &Ruleset<W>, before: &Position<W>, step: Step, after: &Position<W>) -> Self {
        Self { capture: Capture::of(rules, before, step), ..Self::of(rules, after) }
    }

    /// The part that follows from the position alone.
    pub fn of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Self {
        let scope = rules.scope(pos);
        if is_sparse(rules) {
            let checks = if scope.in_check() { Direction::Untold.bit() } else { 0 };
            return Self { checks, ..Self::default() };
        }

        let mut checks = 0;
        if let Some(king) = scope.royal {
            for checker in scope.threats.checkers {
                checks |= Direction::of_check(&rules.spec.board, king, checker).bit();
            }
        }
        Self { capture: Capture::Untold, checks, pawn_tries: count_pawn_tries(rules, pos, &scope) }
    }

    /// The announcement as the umpire would say it aloud.
    pub fn in_words<const W: usize>(&self, rules: &Ruleset<W>) -> String {
        let mut parts = Vec::new();
        match self.capture {
            Capture::Untold => {}
            Capture::On { cell, of_pawn } => {
                let victim = if of_pawn { "pawn" } else { "piece" };
                parts.push(format!("{victim} taken on {}", rules.spec.board.name(cell)));
            }
            Capture::ByPawn => parts.push("a pawn captures".into()),
            Capture::EnPassant => parts.push("en passant".into()),
        }

        let directions: Vec<&str> = self.directions().filter_map(Direction::in_words).collect();
        if !directions.is_empty() {
            parts.push(format!("check {}", list(&directions, "and")));
        } else if self.checks != 0 {
            parts.push("check".into());
        }

        match self.pawn_tries {
            0 => {}
            1 => parts.push("1 pawn try".into()),
            count => parts.push(format!("{count} pawn tries")),
        }
        if parts.is_empty() { "nothing to tell".into() } else { parts.join(", ") }
    }

    pub(super) fn directions(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |direction| self.checks & direction.bit() != 0)
    }
}

/// Counts the legal captures by pawns. All the promotions of one capture count as one.
fn count_pawn_tries<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>) -> u8 {
    let pawns = scope.movers.select(|cell| rules.is_pawn(pos.at(cell)));
    let pawn_captures = Scope { movers: pawns, ..scope.captures() };

    let mut captures = Vec::new();
    rules.any_step(pos, &pawn_captures, |step| {
        let capture = Step::plain(step.from(), step.to());
        if !captures.contains(&capture) {
            captures.push(capture);
        }
        false
    });
    u8::try_from(captures.len()).unwrap_or(u8::MAX)
}

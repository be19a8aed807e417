//! What keeps a man from one cell, and how many such causes are summed up for a man that can go nowhere.

use crate::words::list;

/// So many causes are given for one man.
const MAX_CAUSES: usize = 2;

/// A clause about the man. The later in this list, the nearer the step has come to being legal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Cause {
    #[error("the rules of this game forbid it")]
    Unknown,
    #[error("it does not move that way")]
    NotThatWay,
    #[error("it moves that way only on another part of the board")]
    NotFromHere,
    #[error("it moves that way only from its starting cell")]
    FirstMoveOnly,
    /// The cell is not one for such a man.
    #[error("{0}")]
    OutOfBounds(String),
    #[error("it moves that way only to capture")]
    OnlyCaptures,
    #[error("it does not capture that way")]
    OnlyMoves,
    #[error("it has to hop over exactly one man")]
    NoHurdle,
    #[error("it has to land just behind the man that it hops over")]
    BeyondHurdle,
    #[error("{0} is in the way")]
    Blocked(String),
    /// A rule's own words.
    #[error("{0}")]
    Rule(String),
    /// The mover is the royal man, and these are its checkers.
    #[error("it would be in check from {0}")]
    IntoCheck(String),
    /// Any other harm to the mover's royal man.
    #[error("{0}")]
    Exposure(String),
}

impl Cause {
    /// Whether men that are not on the board that was looked at could not remove it.
    pub(super) fn holds_unseen(&self) -> bool {
        matches!(
            self,
            Self::NotThatWay | Self::NotFromHere | Self::FirstMoveOnly | Self::OutOfBounds(_) | Self::Blocked(_)
        )
    }

    /// One cause in place of those for each cell that a man could go to.
    pub(super) fn sum_up(causes: &[Self]) -> Self {
        // A cell that only a rule or a check closes tells more than all that are blocked.
        let mut clauses = distinct(causes.iter().filter_map(Self::as_prohibition));
        if !clauses.is_empty() {
            clauses.truncate(MAX_CAUSES);
            return Self::Rule(clauses.join("; besides, "));
        }

        let mut causes = causes.to_vec();
        causes.sort_by(|one, other| other.cmp(one));
        let clauses = distinct(causes.iter().filter_map(Self::as_obstacle));
        if clauses.is_empty() {
            return Self::Rule("it has no move from there".into());
        }
        Self::Rule(format!("it {}", list(&clauses, "and")))
    }

    fn as_prohibition(&self) -> Option<&str> {
        match self {
            Self::IntoCheck(_) => Some("it would be in check wherever it went"),
            Self::Rule(words) | Self::Exposure(words) => Some(words),
            _ => None,
        }
    }

    fn as_obstacle(&self) -> Option<&str> {
        match self {
            Self::Blocked(_) | Self::OnlyMoves => Some("is blocked"),
            Self::NoHurdle | Self::BeyondHurdle => Some("has nothing to hop over"),
            Self::OnlyCaptures => Some("has nothing to capture"),
            Self::OutOfBounds(_) => Some("may not leave its part of the board"),
            _ => None,
        }
    }
}

fn distinct<'a>(clauses: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut kept = Vec::new();
    for clause in clauses {
        if !kept.contains(&clause) {
            kept.push(clause);
        }
    }
    kept
}

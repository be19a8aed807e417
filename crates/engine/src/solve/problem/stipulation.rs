//! What a problem asks for, as problemists spell it.

use hensoku_core::words::quoted;
use std::fmt;
use std::str::FromStr;

/// The most moves of a stipulation. The steps of the longest help play still fit a byte.
const MAX_MOVES: u8 = 120;
/// The same for a series, whose moves are one step each.
const MAX_SERIES_MOVES: u8 = 250;
const MAX_MOVES_WITH_PLAY: u8 = 3;
const HALF_MOVE: &str = ".5";

/// How the moves before the last come about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// One side attacks, and the other defends.
    Forced,
    /// Both sides help.
    Help,
    /// One side moves again and again.
    Series,
}

/// What the last move has to do about the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It reaches the goal itself.
    Reach,
    /// It leaves the other side only moves that reach the goal, as in a selfmate.
    Compel,
    /// It leaves the other side some move that reaches the goal, as in a helpmate or a reflexmate.
    Offer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Mate,
    Stalemate,
}

const PREFIXES: [(&str, Play, Ending); 8] = [
    ("", Play::Forced, Ending::Reach),
    ("s", Play::Forced, Ending::Compel),
    ("r", Play::Forced, Ending::Offer),
    ("h", Play::Help, Ending::Offer),
    ("hs", Play::Help, Ending::Compel),
    ("ser-", Play::Series, Ending::Reach),
    ("ser-h", Play::Series, Ending::Offer),
    ("ser-s", Play::Series, Ending::Compel),
];

const SIGNS: [(char, Goal); 2] = [('#', Goal::Mate), ('=', Goal::Stalemate)];

/// A stipulation such as `#2`, `h=2.5` or `ser-s#6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub(super) play: Play,
    pub(super) ending: Ending,
    pub(super) goal: Goal,
    pub(super) moves: u8,
    /// Help play begins with one step more.
    pub(super) has_half_move: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum StipulationError {
    #[error("{} is no stipulation; write one like #2, =2, h#2, h#2.5, s#3, r#2, hs#3, ser-#5, ser-h#7 or ser-s#6", quoted(.0))]
    Unknown(String),
    #[error("{} needs a number of moves from 1 to {max}", quoted(.text))]
    Length { text: String, max: u8 },
    #[error("{} has half a move, which only h and hs problems can have", quoted(.0))]
    HalfMove(String),
}

impl Stipulation {
    /// Whether its answers are keys. Otherwise they are whole lines.
    pub fn has_keys(self) -> bool {
        self.play == Play::Forced
    }

    /// Whether it is a plain `#N`.
    pub fn is_direct_mate(self) -> bool {
        self.play == Play::Forced && self.ending == Ending::Reach && self.goal == Goal::Mate
    }

    /// Whether the play is worth finding unasked. That of a long problem with keys can cost more than the keys.
    pub fn has_short_play(self) -> bool {
        !self.has_keys() || self.moves <= MAX_MOVES_WITH_PLAY
    }

    pub fn moves(self) -> u8 {
        self.moves
    }

    /// The steps of the longest solution of a help play or a series, up to the one that has the `Ending`.
    pub(super) fn steps(self) -> u8 {
        match self.play {
            Play::Help => 2 * self.moves + u8::from(self.has_half_move) - 1,
            Play::Forced | Play::Series => self.moves,
        }
    }
}

impl FromStr for Stipulation {
    type Err = StipulationError;

    fn from_str(text: &str) -> Result<Self, StipulationError> {
        let unknown = || StipulationError::Unknown(text.into());
        let compact = text.split_whitespace().collect::<String>().to_lowercase();
        let split = |&(sign, goal): &(char, Goal)| compact.split_once(sign).map(|parts| (parts, goal));
        let ((prefix, length), goal) = SIGNS.iter().find_map(split).ok_or_else(unknown)?;
        let &(_, play, ending) = PREFIXES.iter().find(|(known, ..)| *known == prefix).ok_or_else(unknown)?;

        let has_half_move = length.ends_with(HALF_MOVE);
        if has_half_move && play != Play::Help {
            return Err(StipulationError::HalfMove(text.into()));
        }
        let min = if has_half_move && ending == Ending::Offer { 0 } else { 1 };
        let max = if play == Play::Series { MAX_SERIES_MOVES } else { MAX_MOVES };
        let moves = length.strip_suffix(HALF_MOVE).unwrap_or(length).parse().ok();
        let Some(moves) = moves.filter(|moves| (min..=max).contains(moves)) else {
            return Err(StipulationError::Length { text: text.into(), max });
        };
        Ok(Self { play, ending, goal, moves, has_half_move })
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = PREFIXES.iter().find(|&&(_, play, ending)| play == self.play && ending == self.ending);
        let sign = SIGNS.iter().find(|&&(_, goal)| goal == self.goal);
        let (Some((prefix, ..)), Some((sign, _))) = (prefix, sign) else { return Err(fmt::Error) };
        let half_move = if self.has_half_move { HALF_MOVE } else { "" };
        write!(f, "{prefix}{sign}{}{half_move}", self.moves)
    }
}

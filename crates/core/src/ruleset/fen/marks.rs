//! The marks with which FEN writes a man's flags, as in `Q~`.

use crate::piece::{Flag, Man};

/// Where a mark stands in relation to the man's letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Before,
    After,
}

pub(super) struct Mark {
    pub flag: Flag,
    pub symbol: char,
    pub place: Place,
}

static MARKS: [Mark; 4] = [
    Mark { flag: Flag::SecondBoard, symbol: '|', place: Place::Before },
    Mark { flag: Flag::Promoted, symbol: '~', place: Place::After },
    Mark { flag: Flag::Royal, symbol: '!', place: Place::After },
    Mark { flag: Flag::Marked, symbol: '^', place: Place::After },
];

/// The flag that a symbol stands for in that place.
pub(super) fn flag_marked(symbol: char, place: Place) -> Option<Flag> {
    MARKS.iter().find(|mark| mark.symbol == symbol && mark.place == place).map(|mark| mark.flag)
}

/// The marks for the flags that a man has.
pub(super) fn marks_of(man: Man) -> impl Iterator<Item = &'static Mark> {
    MARKS.iter().filter(move |mark| man.is(mark.flag))
}

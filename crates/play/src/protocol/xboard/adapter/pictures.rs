//! Which of XBoard's pictures each man has. A picture is chosen by its index in the piece table, and named by a letter.

use super::LayoutError;
use super::screen::{Contents, KING, PAWN, POINTER};
use hensoku_core::board::Army;
use hensoku_core::piece::{Flag, Kind, Man};
use hensoku_core::ruleset::Spec;
use std::ops::Range;

/// XBoard's pictures by their usual letters. It moves the one marked as unused like a pawn, so no man has that.
const LETTERS: &str = "PNBRQFEACWMOHIJGDV.SUL";
const UNUSED: char = '.';
const KING_INDEX: usize = LETTERS.len();
/// The knight, the bishop, the rook and the queen.
const ORTHODOX_INDICES: Range<usize> = 1..5;
/// The plainest picture, and so the first for a man that has none of its own.
const COMMONER_INDEX: usize = 10;
/// So far on from the pictures of chess are some that look like them.
const LOOKALIKE_OFFSET: usize = 11;

/// All that a picture tells of a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Look {
    kind: Kind,
    facing: u8,
    badge: Option<Flag>,
}

/// XBoard cannot make a hole during play, so a wall is drawn as a white man of no kind.
const WALL: Look = Look { kind: Kind::MAX, facing: 0, badge: None };

pub struct Pictures {
    /// What each picture shows, by its index.
    looks: [Option<Look>; KING_INDEX + 1],
}

impl Pictures {
    /// Gives each look a picture: the usual one for its letter, if that is free.
    pub fn new(spec: &Spec) -> Result<Self, LayoutError> {
        let mut pictures = Self { looks: [None; KING_INDEX + 1] };
        let mut left_over = Vec::new();
        for look in all_looks(spec) {
            match usual_index(spec, look) {
                Some(index) if pictures.is_free(index) => pictures.looks[index] = Some(look),
                _ => left_over.push(look),
            }
        }

        for look in left_over.into_iter().chain(spec.has_walls.then_some(WALL)) {
            let fairy_indices = ORTHODOX_INDICES.end..KING_INDEX;
            let mut indices = [COMMONER_INDEX].into_iter().chain(fairy_indices).chain(ORTHODOX_INDICES);
            let index = indices.find(|&index| pictures.is_free(index)).ok_or(LayoutError::TooFewPictures)?;
            pictures.looks[index] = Some(look);
        }
        Ok(pictures)
    }

    fn is_free(&self, index: usize) -> bool {
        self.looks.get(index) == Some(&None) && letter_at(index) != UNUSED
    }

    /// In upper case.
    pub fn letter(&self, spec: &Spec, man: Man) -> char {
        let badge = badges(spec, man.kind()).into_iter().find(|&flag| man.is(flag));
        self.letter_of(Look { kind: man.kind(), facing: man.facing(), badge })
    }

    /// What a square with a wall shows.
    pub fn wall(&self) -> Contents {
        Contents::Man(Army::WHITE, self.letter_of(WALL))
    }

    fn letter_of(&self, look: Look) -> char {
        self.looks.iter().position(|&other| other == Some(look)).map_or(POINTER, letter_at)
    }

    /// The man that an upper-case letter stands for.
    pub fn man(&self, army: Army, letter: char) -> Option<Man> {
        let index = (0..self.looks.len()).find(|&index| letter_at(index) == letter)?;
        let look = self.looks[index].filter(|&look| look != WALL)?;
        let man = Man::new(army, look.kind).with_facing(look.facing);
        Some(look.badge.map_or(man, |flag| man.with(flag, true)))
    }

    /// White's half of the piece table. The pointer has the picture after the men's, and the king's is always last.
    pub fn piece_table(&self) -> String {
        let letter = |index: usize| if self.looks[index].is_some() { letter_at(index) } else { UNUSED };
        (0..KING_INDEX).map(letter).chain([POINTER, KING]).collect()
    }

    /// The letters of the places in a hand, from its owner's side.
    pub fn hand_letters(&self) -> impl Iterator<Item = char> {
        self.piece_table().into_bytes().into_iter().map(char::from).filter(|&letter| letter != UNUSED)
    }
}

fn letter_at(index: usize) -> char {
    LETTERS.chars().nth(index).unwrap_or(KING)
}

/// The plain ones come first, and so have the first choice of pictures.
fn all_looks(spec: &Spec) -> Vec<Look> {
    let mut looks: Vec<Look> = spec.kinds().map(|kind| Look { kind, facing: 0, badge: None }).collect();
    for kind in spec.kinds() {
        for facing in 1..spec.piece(kind).facings.notches {
            looks.push(Look { kind, facing, badge: None });
        }
        for flag in badges(spec, kind) {
            looks.push(Look { kind, facing: 0, badge: Some(flag) });
        }
    }
    looks
}

/// The flags that change what a man of some kind can do.
fn badges(spec: &Spec, kind: Kind) -> Vec<Flag> {
    let piece = spec.piece(kind);
    let mut badges = Vec::new();
    if !piece.royal && spec.flags.contains(&Flag::Royal) {
        badges.push(Flag::Royal);
    }
    if piece.pawn && spec.flags.contains(&Flag::Marked) {
        badges.push(Flag::Marked);
    }
    badges
}

fn usual_index(spec: &Spec, look: Look) -> Option<usize> {
    let piece = spec.piece(look.kind);
    // XBoard treats the pawn's picture as a pawn.
    let is_false_pawn = piece.letter == PAWN && !piece.pawn;
    let index = if piece.royal || piece.letter == KING {
        KING_INDEX
    } else if is_false_pawn || look.facing != 0 {
        return None;
    } else {
        LETTERS.find(piece.letter)?
    };
    Some(if look.badge.is_some() { index + LOOKALIKE_OFFSET } else { index })
}

//! A step: the smallest thing that a seat, or chance, does.

use crate::board::Cell;
use crate::cpu::rarely;
use crate::piece::Kind;

// The fields of a `Step`, from the lowest bit: from (8), to (8), the third byte (8), tag (3) and kind plus one (5).
const TO_SHIFT: u32 = 8;
const VIA_SHIFT: u32 = 16;
const TAG_SHIFT: u32 = 24;
const KIND_SHIFT: u32 = 27;
const FROM_MASK: u32 = 0xff;
const TO_MASK: u32 = 0xff << TO_SHIFT;
const TAG_MASK: u32 = 0b111 << TAG_SHIFT;

// A move's third byte has the notches (3), and then the kind that it gates plus one (5).
const NOTCHES_MASK: u8 = 0b111;
const GATE_SHIFT: u32 = 3;

/// Castling keeps the kind that it gates in the field for a kind, with so much added if the gate is the rook's cell.
const ROOK_GATE: Kind = 15;

/// The sort of a step, which says what its third byte means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// The third byte is the notches that the man turns, and the kind that it gates.
    Move,
    /// The third byte is the cell crossed.
    DoubleStep,
    /// The third byte is the victim's cell.
    EnPassant,
    /// The king's move. The third byte is the rook's cell.
    Castle,
    /// A move by way of the cell in the third byte. A man that returns to its start captures on that cell.
    Via,
    /// Puts a man on the board.
    Drop,
    /// Each byte is a die, or 0.
    Roll,
    /// A word such as `mark`, whose number is the third byte. Its rule performs it.
    Verb,
    /// Moves a token that lies under the men, and flips it if the third byte is 1. It is stored as a drop of no kind.
    Token,
}

/// The tag for each value of a step's top byte. The kind is part of that byte, since a drop of no kind is a `Token`.
const TAGS: [Tag; 256] = {
    use Tag::*;
    const STORED: [Tag; 8] = [Move, DoubleStep, EnPassant, Castle, Via, Drop, Roll, Verb];

    let mut tags = [Move; 256];
    let mut byte = 0;
    while byte < tags.len() {
        tags[byte] = STORED[byte % STORED.len()];
        byte += 1;
    }
    tags[Drop as usize] = Token;
    tags
};

/// A man from the hand that enters on a cell that a move has left, as in Seirawan chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub kind: Kind,
    pub cell: Cell,
}

impl Gate {
    /// Only the first so many kinds of a game can be gated.
    pub const KINDS: usize = ROOK_GATE as usize;
}

/// What a chess engine calls a move: from, to, a third byte, a tag and a kind, in 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Step(u32);

impl Step {
    /// No step. No game has it, since a plain move never ends where it began.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(tag: Tag, from: Cell, to: Cell, via: u8) -> Self {
        Self(u32::from_le_bytes([from, to, via, tag as u8]))
    }

    /// A move with nothing but its two cells.
    #[inline]
    pub fn plain(from: Cell, to: Cell) -> Self {
        Self::new(Tag::Move, from, to, 0)
    }

    #[inline]
    pub fn drop(kind: Kind, to: Cell) -> Self {
        Self::new(Tag::Drop, 0, to, 0).with_kind(kind)
    }

    /// The move of a token.
    #[inline]
    pub fn token(from: Cell, to: Cell, flips: bool) -> Self {
        Self::new(Tag::Drop, from, to, flips.into())
    }

    /// The same plain move, after which the man turns.
    #[inline]
    pub fn with_notches(self, notches: u8) -> Self {
        Self(self.0 | (u32::from(notches) << VIA_SHIFT))
    }

    /// How far the man turns, or 1 if a token is flipped.
    #[inline]
    pub fn notches(self) -> u8 {
        if matches!(self.tag(), Tag::Move | Tag::Token) { self.via() & NOTCHES_MASK } else { 0 }
    }

    /// The same move or castling, after which a man enters on a cell that it has left.
    #[inline]
    pub fn with_gate(self, gate: Gate) -> Self {
        if self.tag() != Tag::Castle {
            return Self(self.0 | (u32::from(gate.kind + 1) << (VIA_SHIFT + GATE_SHIFT)));
        }
        self.with_kind(if gate.cell == self.from() { gate.kind } else { gate.kind + ROOK_GATE })
    }

    #[inline]
    pub fn gate(self) -> Option<Gate> {
        match self.tag() {
            Tag::Move => Some(Gate { kind: (self.via() >> GATE_SHIFT).checked_sub(1)?, cell: self.from() }),
            Tag::Castle => {
                let code = self.kind_field()?;
                let cell = if code < ROOK_GATE { self.from() } else { self.via() };
                Some(Gate { kind: code % ROOK_GATE, cell })
            }
            _ => None,
        }
    }

    /// The cell on which a move captures, if a man other than the mover stands there.
    #[inline(always)]
    pub fn capture_cell(self) -> Cell {
        let strikes_aside = self.tag() == Tag::EnPassant || (self.tag() == Tag::Via && self.from() == self.to());
        if strikes_aside { self.via() } else { self.to() }
    }

    /// The same step, as a promotion to `kind`.
    #[inline]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self(self.0 | ((u32::from(kind) + 1) << KIND_SHIFT))
    }

    #[inline]
    pub fn with_from(self, from: Cell) -> Self {
        Self((self.0 & !FROM_MASK) | u32::from(from))
    }

    #[inline]
    pub fn with_to(self, to: Cell) -> Self {
        Self((self.0 & !TO_MASK) | (u32::from(to) << TO_SHIFT))
    }

    #[inline]
    pub fn from(self) -> Cell {
        self.0 as Cell
    }

    #[inline]
    pub fn to(self) -> Cell {
        (self.0 >> TO_SHIFT) as Cell
    }

    /// The third byte, whose meaning depends on the tag.
    #[inline]
    pub fn via(self) -> u8 {
        (self.0 >> VIA_SHIFT) as u8
    }

    #[inline]
    pub fn tag(self) -> Tag {
        TAGS[(self.0 >> TAG_SHIFT) as usize]
    }

    /// Whether this is a move that has nothing but its two cells, as nearly all have. Hot code asks this first.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        !rarely((self.0 >> VIA_SHIFT) != 0)
    }

    /// Whether this is a move or a double step that does not promote.
    #[inline(always)]
    pub fn is_ordinary(self) -> bool {
        !rarely((self.0 >> TAG_SHIFT) > Tag::DoubleStep as u32)
    }

    /// Whether a man that stands on `from` makes this step.
    #[inline]
    pub fn is_move(self) -> bool {
        ((self.0 & TAG_MASK) >> TAG_SHIFT) < Tag::Drop as u32
    }

    /// A rule's own words, such as a mark, stand at once even where moves can be refused.
    #[inline]
    pub fn may_be_provisional(self) -> bool {
        self.tag() != Tag::Verb
    }

    /// The kind promoted to, or dropped.
    #[inline]
    pub fn kind(self) -> Option<Kind> {
        let kind = self.kind_field()?;
        (self.tag() != Tag::Castle).then_some(kind)
    }

    #[inline]
    fn kind_field(self) -> Option<Kind> {
        ((self.0 >> KIND_SHIFT) as Kind).checked_sub(1)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

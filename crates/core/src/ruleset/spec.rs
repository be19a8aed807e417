//! A game before it is compiled. The loader fills it from a variant file, and then each rule may edit it.

use super::{Castling, Profile, Tokens, WHOLE};
use crate::board::{Army, Board, Cell, PerArmy, Region};
use crate::definition::{Read, Setting};
use crate::movegen::Landing;
use crate::piece::{Flag, Kind, Kinds, Man, Piece};
use crate::position::{HAND_KINDS, SLOTS, Slot, Step, Tag};

pub struct Spec {
    pub board: Board,
    /// The regions that the file names.
    pub regions: Vec<(String, PerArmy<Region>)>,
    pub pieces: Vec<Piece>,
    /// The men of the start position, as the file gives them.
    pub array: Vec<(Cell, Man)>,
    pub castling: Option<Castling>,
    /// The cells on which each army's double steps can be taken.
    pub en_passant: PerArmy<Region>,
    /// The share of a seat that is stalemated.
    pub stalemate_share: u8,
    /// Turns for each seat without an irreversible step that draw the game.
    pub no_progress: Option<u16>,
    /// Too few men to mate draw the game, where the rules leave it possible to tell.
    pub has_dead_positions: bool,
    /// Armies that sit opposite each other are partners.
    pub has_teams: bool,
    /// Limits on where any move may end.
    pub landings: Vec<Box<Landing>>,
    /// The flags, besides `Unmoved`, that men carry and FEN marks.
    pub flags: Vec<Flag>,
    pub slots: Vec<SlotSpec>,
    pub verbs: Vec<Verb>,
    /// Set by a rule under which a move can be provisional.
    pub answers: Option<Answers>,
    /// The kinds that can take men off the board on their way.
    pub sweepers: Kinds,
    pub has_hands: bool,
    pub has_chance: bool,
    pub has_repetition: bool,
    pub secrets: Secrets,
    /// A man that comes into place later in the turn may still capture en passant.
    pub late_en_passant: bool,
    /// A position is valid even if a royal man is gone.
    pub royals_can_fall: bool,
    /// Pawns can come to stand on cells that they cannot walk to.
    pub pawns_can_stray: bool,
    pub profile: Profile,
    /// The added rules in words.
    pub prose: Vec<String>,
    pub scenery: Scenery,
}

/// The two steps with which another seat settles a provisional move.
#[derive(Clone, Copy, Debug)]
pub struct Answers {
    /// The move is played.
    pub confirm: Step,
    /// The move is withdrawn, and its seat plays another.
    pub cancel: Step,
}

/// What the rules want a drawn board to show.
#[derive(Default)]
pub struct Scenery {
    /// Cells with a part of their own, such as a goal.
    pub landmarks: Region,
    /// Lines divide the board into blocks with sides of so many cells.
    pub block_size: Option<i32>,
    /// The last die counts moves. Any other names a kind.
    pub has_counting_die: bool,
    /// What a man does that goes by way of one cell to another, as a verb.
    pub via_verb: Option<&'static str>,
    /// What the tokens are called, in the plural.
    pub token_name: Option<&'static str>,
}

/// A number that a rule keeps in the position, and how FEN writes it.
#[derive(Clone, Debug)]
pub struct SlotSpec {
    pub name: &'static str,
    pub form: SlotForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotForm {
    /// `name=N`, left out when it is 0.
    Number { max: u32 },
    /// Counts up to `from`. Each army has one, and FEN gives what is left of both as `3+3`.
    Countdown { from: u32 },
    /// `name=e4` for one more than the cell's number, left out when it is 0.
    Cell,
    /// `name=w,b`, for one bit of each seat.
    Seats,
    /// `name=N`, by the piece's letter, in the same way.
    Kind,
    /// `name=a2,h2/1`, for the bits of an army's `Tokens`. Left out, they lie as they do at the `start`.
    Tokens { army: Army, start: Tokens },
    /// `name=e2e4`, for the bits of a step that would be legal without it.
    Step,
}

/// What a player is not allowed to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrets {
    None,
    /// The other side's men, while they are being placed.
    Array,
    /// The other side's men, throughout. A sparse umpire tells less.
    Men {
        is_sparse: bool,
    },
}

/// A step that is written as a word.
#[derive(Clone, Debug)]
pub struct Verb {
    pub word: &'static str,
    pub names_a_cell: bool,
}

impl Spec {
    pub fn new(board: Board) -> Self {
        Self {
            en_passant: Default::default(),
            has_dead_positions: !board.is_crowded(),
            has_teams: false,
            board,
            regions: vec![],
            pieces: vec![],
            array: vec![],
            castling: None,
            stalemate_share: WHOLE / 2,
            no_progress: None,
            landings: vec![],
            flags: vec![],
            slots: vec![],
            verbs: vec![],
            answers: None,
            sweepers: Kinds::NONE,
            has_hands: false,
            has_chance: false,
            has_repetition: true,
            secrets: Secrets::None,
            late_en_passant: false,
            royals_can_fall: false,
            pawns_can_stray: false,
            profile: Profile::default(),
            prose: vec![],
            scenery: Scenery::default(),
        }
    }

    #[inline(always)]
    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[usize::from(kind)]
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        0..self.pieces.len() as Kind
    }

    /// How many sides share the point.
    #[inline(always)]
    pub fn sides(&self) -> u8 {
        if self.has_teams { 2 } else { self.board.armies().len() as u8 }
    }

    /// The side that a seat plays for, named by its first seat.
    #[inline(always)]
    pub fn side_of(&self, seat: Army) -> Army {
        if self.has_teams { Army(seat.0 % 2) } else { seat }
    }

    /// Whether dice or secrets make two games differ, even between the same players.
    pub fn varies_by_itself(&self) -> bool {
        self.has_chance || self.secrets != Secrets::None
    }

    pub fn each_slot(&self) -> impl Iterator<Item = (Slot, &SlotSpec)> {
        (0..).map(Slot).zip(&self.slots)
    }

    /// Whether each cell exists twice, so that a man's `Flag::SecondBoard` tells where it stands.
    pub fn has_two_boards(&self) -> bool {
        self.flags.contains(&Flag::SecondBoard)
    }

    /// Whether castling is as in Chess960.
    pub fn is_shuffled(&self) -> bool {
        self.castling.as_ref().is_some_and(|castling| castling.shuffled)
    }

    /// Leaves a kind's moves to the rule that calls this.
    pub fn claim(&mut self, settings: &Setting, kind: Kind) -> Read<()> {
        let piece = &mut self.pieces[usize::from(kind)];
        match std::mem::replace(&mut piece.is_ruled, true) {
            true => Err(settings.error(format!("two rules decide how the {} moves", piece.name))),
            false => Ok(()),
        }
    }

    /// Every kind in every army.
    pub fn men(&self) -> Vec<Man> {
        self.kinds().flat_map(|kind| self.board.armies().map(move |army| Man::new(army, kind))).collect()
    }

    /// The cells on which men of one army and kind start.
    pub fn homes(&self, army: Army, kind: Kind) -> Region {
        let is_alike = |man: Man| (man.army(), man.kind()) == (army, kind);
        self.array.iter().filter(|&&(_, man)| is_alike(man)).map(|&(cell, _)| cell).collect()
    }

    pub fn starts_with_royal(&self, army: Army) -> bool {
        self.array.iter().any(|&(_, man)| man.army() == army && (man.is(Flag::Royal) || self.piece(man.kind()).royal))
    }

    /// Whether a piece's moves never change the colour of its cell.
    pub fn is_colourbound(&self, kind: Kind) -> bool {
        let (board, piece) = (&self.board, self.piece(kind));
        let keeps_colour =
            |from: Cell, vector| board.offset(from, vector).is_none_or(|to| board.colour(to) == board.colour(from));
        !piece.pawn
            && piece.walks.is_empty()
            && piece.facings.notches < 8
            && piece.motions.iter().all(|motion| board.cells.iter().all(|from| keeps_colour(from, motion.vector)))
    }

    /// How many faces a die needs to name the kinds, and what they name.
    pub fn die_faces(&self, settings: &Setting) -> Read<(u8, String)> {
        let names: Vec<String> =
            (1..).zip(&self.pieces).map(|(face, piece)| format!("{face} {}", piece.name)).collect();
        match names.len() {
            faces @ ..=9 => Ok((faces as u8, names.join(", "))),
            faces => Err(settings.error(format!("a die names at most nine kinds, and this game has {faces}"))),
        }
    }

    /// Abolishes check, and returns the kinds that were royal.
    pub fn dethrone(&mut self) -> Kinds {
        let kings = self.kinds().filter(|&kind| self.piece(kind).royal).collect();
        self.pieces.iter_mut().for_each(|piece| piece.royal = false);
        kings
    }

    pub fn explain(&mut self, prose: impl Into<String>) {
        self.prose.push(prose.into());
    }

    pub fn reserve_slot(&mut self, settings: &Setting, name: &'static str, form: SlotForm) -> Read<Slot> {
        if self.slots.len() == SLOTS {
            return Err(settings.error(format!("the rules of one game may keep at most {SLOTS} numbers")));
        }
        self.slots.push(SlotSpec { name, form });
        Ok(Slot(self.slots.len() as u8 - 1))
    }

    /// The step for a new verb. One that names a cell takes it as its target.
    pub fn reserve_verb(&mut self, word: &'static str, names_a_cell: bool) -> Step {
        self.verbs.push(Verb { word, names_a_cell });
        Step::new(Tag::Verb, 0, 0, self.verbs.len() as u8 - 1)
    }

    pub fn give_hands(&mut self, settings: &Setting) -> Read<()> {
        self.has_hands = true;
        let fits = self.pieces.len() <= HAND_KINDS;
        if fits { Ok(()) } else { Err(settings.error(format!("hands allow at most {HAND_KINDS} kinds of piece"))) }
    }

    pub fn names_of(&self, kinds: Kinds) -> Vec<&str> {
        kinds.map(|kind| self.piece(kind).name.as_str()).collect()
    }
}

//! A variant as data, before its tables are built.

use super::{Castling, Profile, Prose, SlotSpec, WHOLE};
use crate::board::{Army, Board, Cell, PerArmy, Region};
use crate::definition::{Read, Setting};
use crate::movegen::Landing;
use crate::piece::{Flag, Kind, Kinds, Man, Piece};
use crate::position::{HAND_KINDS, Step, Tag};
use crate::words::list;

/// How often a position has to occur to end the game, unless the variant says otherwise.
pub const THREEFOLD: u8 = 3;

/// A die shows one digit.
const MAX_DIE_FACES: usize = 9;

/// The board, the pieces and the settings of a variant.
/// The loader fills it from a variant file, and then each rule may edit it.
pub struct Spec {
    pub board: Board,
    /// The regions that the file names.
    pub regions: Vec<(String, PerArmy<Region>)>,
    pub pieces: Vec<Piece>,
    /// The men of the start position, as the file gives them.
    pub array: Vec<(Cell, Man)>,
    /// The men that the file's start position has in hand.
    pub reserve: Vec<Man>,
    pub castling: Option<Castling>,
    /// The cells on which each army's double steps can be taken.
    pub en_passant: PerArmy<Region>,
    /// The share of a seat that is stalemated.
    pub stalemate_share: u8,
    /// The share of a seat that is checkmated.
    pub checkmate_share: u8,
    /// Turns for each seat without an irreversible step that draw the game.
    pub no_progress: Option<u16>,
    /// The file sets `no_progress`, so no rule may put another default in its place.
    pub is_no_progress_given: bool,
    /// Too few men to mate draw the game, where the rules leave it possible to tell.
    pub has_dead_positions: bool,
    /// Armies that sit opposite each other are partners.
    pub has_teams: bool,
    /// Limits on where any move may end.
    pub landings: Vec<Box<Landing>>,
    /// The flags, besides `Unmoved`, that men carry and FEN marks.
    pub flags: Vec<Flag>,
    /// The numbers that the rules keep in a position, by `Slot`.
    pub slots: Vec<SlotSpec>,
    /// The steps that are written as words, by the number that such a step carries.
    pub verbs: Vec<Verb>,
    /// Set by a rule under which a move can be provisional.
    pub answers: Option<Answers>,
    /// The kinds that can take men off the board on their way.
    pub sweepers: Kinds,
    /// Seats can hold men off the board.
    pub has_hands: bool,
    pub captives: Captives,
    /// Any drop resets the halfmove clock, even where the man can come back to a hand.
    pub drops_make_progress: bool,
    /// Cells can be blocked by walls, which belong to nobody.
    pub has_walls: bool,
    /// A turn's steps are the parts of one move, so nothing ends the game between them.
    pub has_split_moves: bool,
    /// The kinds that have some right until they move, which FEN gives by their file beside the castling rights.
    pub rights_by_file: Kinds,
    /// Those rights are to gate, so they lapse once there is nothing to bring in.
    pub has_gates: bool,
    /// Each turn begins with a roll.
    pub has_chance: bool,
    /// How often a position has to occur to end the game.
    pub repetitions: Option<u8>,
    pub secrets: Secrets,
    /// A man that comes into place later in the turn may still capture en passant.
    pub late_en_passant: bool,
    /// A position is valid even if a royal man is gone.
    pub royals_can_fall: bool,
    /// Pawns can come to stand on cells that they cannot walk to.
    pub pawns_can_stray: bool,
    pub profile: Profile,
    /// The added rules in words.
    pub prose: Prose,
    pub scenery: Scenery,
}

/// What becomes of a captured man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captives {
    Lost,
    /// It goes to its captor's hand as what it was before any promotion.
    Demoted,
    /// It goes there as it is, except that a promoted form is turned back.
    Unchanged,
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
    /// The word for what a man does in a `Tag::Via` step.
    pub via_verb: Option<&'static str>,
    /// What the tokens are called, in the plural.
    pub token_name: Option<&'static str>,
    /// What a wall is called.
    pub wall_name: Option<&'static str>,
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
    pub form: VerbForm,
}

/// What a verb's step says, and how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerbForm {
    /// `accept`.
    Word,
    /// `marke2`, with the cell as its target.
    WordAndCell,
    /// `e4d5`, like a move. Only the target tells two such steps apart.
    TwoCells,
    /// `e1e1`, with the cell of a man that stays where it is. The word is read too.
    CellTwice,
}

impl Spec {
    /// A variant with no pieces and no rules yet.
    pub fn new(board: Board) -> Self {
        Self {
            en_passant: Default::default(),
            has_dead_positions: !board.is_multiplayer(),
            has_teams: false,
            board,
            regions: vec![],
            pieces: vec![],
            array: vec![],
            reserve: vec![],
            castling: None,
            stalemate_share: WHOLE / 2,
            checkmate_share: 0,
            no_progress: None,
            is_no_progress_given: false,
            landings: vec![],
            flags: vec![],
            slots: vec![],
            verbs: vec![],
            answers: None,
            sweepers: Kinds::NONE,
            has_hands: false,
            captives: Captives::Lost,
            drops_make_progress: false,
            has_walls: false,
            has_split_moves: false,
            rights_by_file: Kinds::NONE,
            has_gates: false,
            has_chance: false,
            repetitions: Some(THREEFOLD),
            secrets: Secrets::None,
            late_en_passant: false,
            royals_can_fall: false,
            pawns_can_stray: false,
            profile: Profile::default(),
            prose: Prose::default(),
            scenery: Scenery::default(),
        }
    }

    #[inline]
    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[usize::from(kind)]
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        0..self.pieces.len() as Kind
    }

    /// How many sides share the point.
    #[inline]
    pub fn sides(&self) -> u8 {
        if self.has_teams { 2 } else { self.board.armies().len() as u8 }
    }

    /// The side that a seat plays for, named by its first seat.
    #[inline]
    pub fn side_of(&self, seat: Army) -> Army {
        if self.has_teams { Army(seat.0 % 2) } else { seat }
    }

    /// Whether dice or secrets make two games differ, even between the same players.
    pub fn varies_by_itself(&self) -> bool {
        self.has_chance || self.secrets != Secrets::None
    }

    /// Whether turns are long, and no roll decides how long.
    pub fn has_fixed_long_turns(&self) -> bool {
        self.profile.has_long_turns && !self.has_chance
    }

    /// Whether each cell exists twice, so that a man's `Flag::SecondBoard` tells where it stands.
    pub fn has_two_boards(&self) -> bool {
        self.flags.contains(&Flag::SecondBoard)
    }

    /// Whether king and rook may start anywhere on their rank.
    pub fn is_shuffled(&self) -> bool {
        self.castling.as_ref().is_some_and(|castling| castling.shuffled)
    }

    /// Leaves a kind's moves to the rule that calls this.
    pub fn claim(&mut self, settings: &Setting, kind: Kind) -> Read<()> {
        let piece = &mut self.pieces[usize::from(kind)];
        if piece.is_ruled {
            return Err(settings.error(format!("two rules decide how the {} moves", piece.name)));
        }
        piece.is_ruled = true;
        Ok(())
    }

    /// Every kind in every army.
    pub fn men(&self) -> Vec<Man> {
        self.kinds().flat_map(|kind| self.board.armies().map(move |army| Man::new(army, kind))).collect()
    }

    /// The cells on which men of one army and kind start.
    pub fn homes(&self, army: Army, kind: Kind) -> Region {
        let is_alike = |man: Man| man.army() == army && man.kind() == kind;
        self.array.iter().filter(|&&(_, man)| is_alike(man)).map(|&(cell, _)| cell).collect()
    }

    pub fn starts_with_royal(&self, army: Army) -> bool {
        let is_royal = |man: Man| man.is(Flag::Royal) || self.piece(man.kind()).royal;
        let mut men = self.array.iter().map(|(_, man)| man).chain(&self.reserve);
        men.any(|&man| man.army() == army && is_royal(man))
    }

    /// Whether some piece has a promoted form, as in shogi.
    pub fn has_promoted_forms(&self) -> bool {
        self.pieces.last().is_some_and(|piece| piece.base.is_some())
    }

    /// Whether a kind's promoted form can turn back into it by a move.
    pub fn is_demoted_to(&self, kind: Kind) -> bool {
        self.pieces.iter().any(|form| form.base == Some(kind) && form.promotion.kinds.contains(kind))
    }

    /// Whether a piece's moves never change the colour of its cell.
    pub fn is_colourbound(&self, kind: Kind) -> bool {
        let board = &self.board;
        let piece = self.piece(kind);
        // An eighth of a turn makes a diagonal move of a straight one.
        let turns_by_eighths = piece.facings.notches >= 8;
        if piece.pawn || !piece.walks.is_empty() || turns_by_eighths {
            return false;
        }

        let keeps_colour =
            |from: Cell, vector| board.offset(from, vector).is_none_or(|to| board.colour(to) == board.colour(from));
        piece.motions.iter().all(|motion| board.cells.iter().all(|from| keeps_colour(from, motion.vector)))
    }

    /// How many faces a die needs to name the kinds, and what they name, in words.
    pub fn die_faces(&self, settings: &Setting) -> Read<(u8, String)> {
        let faces = self.pieces.len();
        if faces > MAX_DIE_FACES {
            return Err(settings.error(format!("a die names at most nine kinds, and this game has {faces}")));
        }
        let names: Vec<_> =
            (1..).zip(&self.pieces).map(|(face, piece)| format!("{face} for the {}", piece.name)).collect();
        Ok((faces as u8, list(&names, "and")))
    }

    /// Abolishes check, and returns the kinds that were royal.
    pub fn dethrone(&mut self) -> Kinds {
        let kings = self.kinds().filter(|&kind| self.piece(kind).royal).collect();
        for piece in &mut self.pieces {
            piece.royal = false;
        }
        kings
    }

    /// Adds to the choices of every man that promotes, unless it only changes its form.
    pub fn allow_promotion_to(&mut self, kinds: Kinds) {
        let is_plain = |kind: Kind| self.piece(kind).base.is_none();
        let has_choice = |&kind: &Kind| is_plain(kind) && self.piece(kind).promotion.kinds.into_iter().any(is_plain);
        for kind in self.kinds().filter(has_choice).collect::<Kinds>() {
            let promotion = &mut self.pieces[usize::from(kind)].promotion;
            promotion.kinds = promotion.kinds.chain(kinds).collect();
        }
    }

    /// The step for a new verb. One that names a cell takes it as its target.
    pub fn reserve_verb(&mut self, word: &'static str, form: VerbForm) -> Step {
        let number = self.verbs.len() as u8;
        self.verbs.push(Verb { word, form });
        Step::new(Tag::Verb, 0, 0, number)
    }

    /// The step for a verb that an earlier rule has reserved.
    pub fn verb_named(&self, word: &str) -> Option<Step> {
        let number = self.verbs.iter().position(|verb| verb.word == word)?;
        Some(Step::new(Tag::Verb, 0, 0, number as u8))
    }

    /// Lets the seats hold men off the board.
    pub fn give_hands(&mut self, settings: &Setting) -> Read<()> {
        self.has_hands = true;
        if self.pieces.iter().filter(|piece| piece.base.is_none()).count() > HAND_KINDS {
            return Err(settings.error(format!("hands allow at most {HAND_KINDS} kinds of piece")));
        }
        Ok(())
    }

    pub fn names_of(&self, kinds: Kinds) -> Vec<&str> {
        kinds.map(|kind| self.piece(kind).name.as_str()).collect()
    }
}

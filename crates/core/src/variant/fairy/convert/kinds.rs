//! Which kinds of piece a game has in our terms, and which of them are royal.

use super::super::betza::{self, Stride};
use super::super::config::Config;
use super::super::piece_types::{PieceType, Types};
use super::Game;
use crate::piece::{MAX_KINDS, PROMOTED_SIGN};
use crate::position::HAND_KINDS;

/// One of Fairy-Stockfish's types. What a `promotedPieceType` leads to is a kind of its own for each base.
pub(super) struct Kind {
    pub symbol: String,
    pub piece_type: PieceType,
    /// The type that has promoted to this.
    pub base: Option<PieceType>,
    pub strides: Vec<Stride>,
}

impl Game<'_> {
    /// Those that can come into play, and if there is room also those that only a FEN can bring in.
    pub(super) fn find_kinds(&self) -> Vec<Kind> {
        let config = self.config;
        let needed = self.needed_types();
        let is_only_a_form = |piece_type: &PieceType| config.promoted_types.values().any(|form| form == piece_type);
        let all: Types = config.pieces.keys().copied().filter(|t| needed.contains(t) || !is_only_a_form(t)).collect();

        let kinds = self.kinds_of(&all);
        let has_hands = self.has_hands() || config.is_on("capturesToHand");
        let is_crowded = kinds.len() >= MAX_KINDS || (has_hands && all.len() > HAND_KINDS);
        if is_crowded { self.kinds_of(&needed) } else { kinds }
    }

    fn needed_types(&self) -> Types {
        let mut types: Types = self.start.all_men().map(|man| man.piece_type).collect();
        for colour in 0..2 {
            if self.config.pieces.keys().any(|&piece_type| self.promotes_as_pawn(piece_type, colour)) {
                types.extend(self.pawn_choices(colour));
            }
        }
        types
    }

    fn kinds_of(&self, types: &Types) -> Vec<Kind> {
        let letter = |piece_type: PieceType| self.config.pieces[&piece_type].letter;
        let plain = types.iter().map(|&own| self.kind(letter(own).into(), own, None));
        let form_of = |&base: &PieceType| {
            Some(self.kind(format!("{PROMOTED_SIGN}{}", letter(base)), self.promoted_type(base)?, Some(base)))
        };
        plain.chain(types.iter().filter_map(form_of)).collect()
    }

    fn kind(&self, symbol: String, piece_type: PieceType, base: Option<PieceType>) -> Kind {
        let has_first_moves = self.config.is_on("doubleStep");
        let mut strides = betza::read(self.config.moves(piece_type));
        strides.retain(|stride| has_first_moves || !stride.is_first_move);
        Kind { symbol, piece_type, base, strides }
    }

    /// A king never promotes.
    pub(super) fn promoted_type(&self, base: PieceType) -> Option<PieceType> {
        self.config.promoted_types.get(&base).copied().filter(|_| base != PieceType::King)
    }

    /// The pawn itself does, whatever the keys say.
    pub(super) fn promotes_as_pawn(&self, piece_type: PieceType, colour: usize) -> bool {
        let types = &self.config.by_colour("promotionPawnTypes", Config::types)[colour];
        piece_type == PieceType::PAWN || (types.contains(&piece_type) && piece_type != PieceType::King)
    }

    /// What a colour's pawns may become.
    pub(super) fn pawn_choices(&self, colour: usize) -> Types {
        let types = &self.config.by_colour("promotionPieceTypes", Config::types)[colour];
        types.iter().copied().filter(|piece_type| self.config.pieces.contains_key(piece_type)).collect()
    }

    /// Whether a man can become one of a type, or cease to be one.
    fn changes_by_promotion(&self, piece_type: PieceType) -> bool {
        let is_chosen = |colour: usize| {
            let has_pawns = self.kinds.iter().any(|kind| self.promotes_as_pawn(kind.piece_type, colour));
            self.promotes_as_pawn(piece_type, colour) || (has_pawns && self.pawn_choices(colour).contains(&piece_type))
        };
        let is_form = self.kinds.iter().any(|kind| kind.base.is_some() && kind.piece_type == piece_type);
        is_form || self.promoted_type(piece_type).is_some() || (0..2).any(is_chosen)
    }

    pub(super) fn is_king_promoted_to(&self) -> bool {
        self.changes_by_promotion(PieceType::King)
    }

    /// The types whose last men have to be kept out of check.
    pub(super) fn pseudo_royal_types(&self) -> Types {
        let mut types = self.config.types("extinctionPieceTypes");
        types.retain(|&piece_type| self.config.is_on("extinctionPseudoRoyal") && self.symbols_of(piece_type).is_some());
        types
    }

    /// Whether the pseudo-royal men can simply be kings, which is far faster: each side can only ever have one.
    pub(super) fn are_pseudo_royals_kings(&self) -> bool {
        let config = self.config;
        let types = self.pseudo_royal_types();
        let count = |colour: usize| {
            self.start.all_men().filter(|man| man.colour() == colour && types.contains(&man.piece_type)).count()
        };
        let is_special = |key: &str| types.iter().any(|piece_type| piece_type.is_in(&config.types(key)));
        // A pass names a king, or else the first man.
        let passes = ["pass", "passOnStalemate"].iter().any(|key| config.by_colour(key, Config::is_on).contains(&true));

        !self.has_king()
            && !types.contains(&PieceType::Any)
            && (0..2).all(|colour| count(colour) <= 1)
            && !types.iter().any(|&piece_type| self.changes_by_promotion(piece_type))
            && !["blastImmuneTypes", "mutuallyImmuneTypes"].into_iter().any(is_special)
            && config.word("flipEnclosedPieces").is_none()
            && !passes
    }

    pub(super) fn is_royal(&self, piece_type: PieceType) -> bool {
        if piece_type == PieceType::King {
            return !self.is_king_promoted_to();
        }
        self.pseudo_royal_types().contains(&piece_type) && self.are_pseudo_royals_kings()
    }
}

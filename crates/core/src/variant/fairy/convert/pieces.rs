//! Writes a kind's table: how it moves, and where it may go or be dropped.

use super::super::betza::{self, Stride};
use super::super::config::Config;
use super::super::document::{Document, Table, array, string, table};
use super::super::piece_types::PieceType;
use super::super::refusal::Refusal;
use super::super::squares::Squares;
use super::{Game, Kind, Regions, is_any};
use crate::piece::Passage;

impl Game<'_> {
    pub(super) fn write_piece(&self, kind: &Kind, file: &mut Document) -> Result<(), Refusal> {
        let config = self.config;
        let place = config.pieces[&kind.base.unwrap_or(kind.piece_type)].place.clone();
        let key = if kind.base.is_some() { string(&kind.symbol) } else { kind.symbol.clone() };
        file.open_table(&format!("pieces.{key}"), place.clone());

        let mut set = |key: &str, value: Option<String>| {
            if let Some(value) = value {
                file.set(key, value, place.clone());
            }
        };
        let is_pawn = self.is_pawn(kind);
        let makes_progress = self.is_among("nMoveRuleTypes", kind.piece_type);
        let also: Vec<String> = self.local_moves(kind).iter().map(Table::to_string).collect();
        let has_first_moves = kind.strides.iter().any(|stride| stride.is_first_move);
        let mobility = self.mobility(kind.piece_type);

        set("name", kind.piece_type.name().map(string));
        set("moves", Some(string(self.moves(kind)?)));
        set("also", (!also.is_empty()).then(|| array(also)));
        set("confined_to", (mobility != [self.board; 2]).then(|| self.cells(mobility)));
        set("royal", self.is_royal(kind.piece_type).then(|| true.to_string()));
        set("pawn", is_pawn.then(|| true.to_string()));
        set("progress", (makes_progress != is_pawn).then(|| makes_progress.to_string()));
        set("first_move_from", has_first_moves.then(|| self.cells(self.regions("doubleStepRegion"))));

        let promotes = self.write_promotion(kind, file)?;
        if self.has_hands() {
            self.write_drops(kind, promotes || is_pawn, file);
        }
        Ok(())
    }

    /// Whether either colour has a type in a set. The pawn itself is in all of these.
    fn is_among(&self, key: &str, piece_type: PieceType) -> bool {
        let sets = self.config.by_colour(key, Config::types);
        piece_type == PieceType::PAWN || sets.iter().any(|types| types.contains(&piece_type))
    }

    fn is_pawn(&self, kind: &Kind) -> bool {
        let is_foot_soldier = [PieceType::SHOGI_PAWN, PieceType::SOLDIER].contains(&kind.piece_type)
            || self.is_among("promotionPawnTypes", kind.piece_type);
        (is_foot_soldier && kind.base.is_none()) || kind.strides.iter().any(passes_squares)
    }

    fn moves(&self, kind: &Kind) -> Result<String, Refusal> {
        let mut strides = kind.strides.clone();
        if self.is_held_back(kind) {
            strides.retain(|stride| stride.vector[0] == 0);
        }
        Ok(betza::write(&strides, self.takes_en_passant(kind) && self.en_passant()?.is_some()))
    }

    /// Whether it is a soldier that steps sideways only from some rank on.
    fn is_held_back(&self, kind: &Kind) -> bool {
        kind.piece_type == PieceType::SOLDIER && self.config.number("soldierPromotionRank") > 1
    }

    fn local_moves(&self, kind: &Kind) -> Vec<Table> {
        let from = |regions: Regions| table().with("from", self.cells(regions));
        let mut also = Vec::new();
        if self.is_held_back(kind) {
            let first_rank = self.config.number("soldierPromotionRank");
            also.push(from(self.ranks_where(|rank| rank >= first_rank)).with("moves", string("sW")));
        }

        let triple_steps = self.regions("tripleStepRegion");
        if kind.piece_type == PieceType::PAWN && is_any(triple_steps) {
            also.push(from(triple_steps).with("moves", string("fmnH")));
        }

        let lines = [self.config.squares("diagonalLines") & self.board; 2];
        if let Some(moves) = self.moves_along_lines(kind.piece_type).filter(|_| is_any(lines)) {
            also.push(from(lines).with("to", self.cells(lines)).with("moves", string(moves)));
        }
        also
    }

    /// What a type gains on the diagonal lines of janggi's palaces.
    fn moves_along_lines(&self, piece_type: PieceType) -> Option<&'static str> {
        match piece_type {
            PieceType::WAZIR => Some("F"),
            PieceType::King if self.config.is_on("wazirKing") => Some("F"),
            PieceType::SOLDIER => Some("fF"),
            PieceType::ROOK => Some("B"),
            PieceType::JANGGI_CANNON => Some("pB"),
            _ => None,
        }
    }

    fn mobility(&self, piece_type: PieceType) -> Regions {
        let regions = self.config.mobility.get(&piece_type).copied().unwrap_or_default();
        regions.map(|region| if region.any() { region & self.board } else { self.board })
    }

    pub(super) fn takes_en_passant(&self, kind: &Kind) -> bool {
        self.is_among("enPassantTypes", kind.piece_type)
            && kind.strides.iter().any(|stride| only_captures(kind, stride))
    }

    /// The squares on which each colour's first moves can be taken en passant, if any ever can.
    pub(super) fn en_passant(&self) -> Result<Option<Regions>, Refusal> {
        let [by_white, by_black] = self.regions("enPassantRegion");
        let captors = || self.kinds.iter().filter(|kind| self.takes_en_passant(kind));
        if !is_any([by_white, by_black]) || captors().next().is_none() {
            return Ok(None);
        }
        let has_triple_steps = self.symbols_of(PieceType::PAWN).is_some() && is_any(self.regions("tripleStepRegion"));
        self.refuse_if(has_triple_steps, "tripleStepRegion", "a triple step that can be taken en passant")?;

        let first_moves = || self.kinds.iter().flat_map(|kind| &kind.strides).filter(|stride| passes_squares(stride));
        if first_moves().next().is_none() {
            return Ok(None);
        }
        let is_double_step = |stride: &Stride| stride.passage == Passage::Lame || stride.range == 2;
        self.refuse_if(
            !first_moves().all(is_double_step),
            "enPassantRegion",
            "en passant after a jump or a long slide",
        )?;

        let rides =
            |kind: &Kind| kind.strides.iter().any(|stride| only_captures(kind, stride) && !stride.is_plain_leap());
        self.refuse_if(captors().any(rides), "enPassantTypes", "en passant by a piece that slides or hops")?;
        self.refuse_if(
            captors().any(|kind| self.is_one_sided(kind)),
            "enPassantTypes",
            "en passant for one side only",
        )?;
        Ok(Some([by_black, by_white]))
    }

    /// Whether a colour starts with a kind that takes en passant only for the other.
    fn is_one_sided(&self, kind: &Kind) -> bool {
        let captors = self.config.by_colour("enPassantTypes", Config::types);
        let mut men = self.start.all_men().filter(|man| man.piece_type == kind.piece_type);
        kind.piece_type != PieceType::PAWN && men.any(|man| !captors[man.colour()].contains(&man.piece_type))
    }

    /// The squares from which a kind has no quiet move, if it may not go there.
    pub(super) fn dead_ends(&self, kind: &Kind) -> Regions {
        let quiet = || kind.strides.iter().filter(|stride| !stride.captures && !stride.is_first_move);
        [1, -1].map(|forward| {
            let leads_on = |[file, rank]: [i32; 2], [x, y]: [i32; 2]| {
                self.board.contains([file + forward * x, rank + forward * y])
            };
            let board = self.board.when(self.config.is_on("immobilityIllegal"));
            board.select(|square| !quiet().any(|stride| leads_on(square, stride.vector)))
        })
    }

    /// `has_own_default` is for a kind that our format would keep off some cells by itself.
    fn write_drops(&self, kind: &Kind, has_own_default: bool, file: &mut Document) {
        let config = self.config;
        if kind.base.is_some() && !config.is_on("dropPromoted") {
            return;
        }
        let in_hand = kind.base.unwrap_or(kind.piece_type);
        let allowed = self.drop_squares(in_hand);
        let dead_ends = self.dead_ends(kind);
        let squares = [0, 1].map(|colour| allowed[colour] & !dead_ends[colour]);
        if has_own_default || squares != [self.board; 2] {
            file.set("drop_on", self.cells(squares), config.place("pieceDrops"));
        }
        if config.types("dropNoDoubled").contains(&kind.piece_type) && kind.base.is_none() {
            file.set("per_file", config.number("dropNoDoubledCount"), config.place("dropNoDoubledCount"));
        }
    }

    /// Our rule `drops` has the region that is the same for all types, but the other ways onto the board do not.
    fn drop_squares(&self, piece_type: PieceType) -> Regions {
        let config = self.config;
        let is_pawn = piece_type == PieceType::PAWN;
        let needs_region = self.has_gating() || config.is_on("freeDrops");
        let common = if needs_region { self.regions("dropRegion") } else { [Squares::ALL; 2] };
        let first_rank = self.ranks_where(|rank| rank == 1);
        let zone = self.regions("promotionRegion");

        [0, 1].map(|colour| {
            let barred = first_rank[colour].when(is_pawn && !config.is_on("firstRankPawnDrops"))
                | zone[colour].when(is_pawn && !config.is_on("promotionZonePawnDrops"))
                | (!first_rank[colour]).when(piece_type == PieceType::ROOK && config.is_on("sittuyinRookDrop"));
            self.board & common[colour] & !barred
        })
    }
}

/// Whether a stride is a first move along a line that leaves a square behind it to be taken on.
fn passes_squares(stride: &Stride) -> bool {
    let [x, y] = stride.vector.map(i32::abs);
    let is_along_line = x == 0 || y == 0 || x == y;
    stride.is_first_move && is_along_line && (stride.range > 1 || x.max(y) > 1)
}

/// A square that a man can simply move to is none on which it takes en passant.
fn only_captures(kind: &Kind, stride: &Stride) -> bool {
    stride.captures && !kind.strides.contains(&Stride { captures: false, ..*stride })
}

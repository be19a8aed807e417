//! Writes where a kind promotes, and to what.

use super::super::document::{Document, by_army, string};
use super::super::piece_types::PieceType;
use super::super::refusal::Refusal;
use super::super::squares::Squares;
use super::{Game, Kind, is_any};
use crate::piece::PROMOTED_SIGN;

/// A kind's promotion for one colour.
#[derive(Default)]
struct Promotion {
    symbols: Vec<String>,
    /// Where a move that ends there must promote, and where it may.
    must_on: Squares,
    may_on: Squares,
    /// The same for a move that starts there.
    must_from: Squares,
    may_from: Squares,
}

impl Game<'_> {
    /// Returns whether there was anything to write.
    pub(super) fn write_promotion(&self, kind: &Kind, file: &mut Document) -> Result<bool, Refusal> {
        let both = [self.promotion(kind, 0)?, self.promotion(kind, 1)?];
        let regions = |region: fn(&Promotion) -> Squares| both.each_ref().map(region);
        let zones = [
            ("must_promote_on", regions(|own| own.must_on)),
            ("may_promote_on", regions(|own| own.may_on)),
            ("must_promote_from", regions(|own| own.must_from)),
            ("may_promote_from", regions(|own| own.may_from)),
        ];
        if !zones.iter().any(|&(_, zone)| is_any(zone)) {
            return Ok(false);
        }

        let key = if self.other_form(kind).is_some() { "promotedPieceType" } else { "promotionPieceTypes" };
        let symbols = by_army(both.each_ref().map(|own| string(own.symbols.join(" "))));
        file.set("promotes_to", symbols, self.config.place(key));
        for (name, zone) in zones.into_iter().filter(|&(_, zone)| is_any(zone)) {
            file.set(name, self.cells(zone), self.config.place("promotionRegion"));
        }
        if self.takes_en_passant(kind) && self.can_take_in_zone() {
            file.set("promotes_en_passant", false, self.config.place("promotionRegion"));
        }
        Ok(true)
    }

    /// Whether a double step can cross the opponent's promotion zone.
    fn can_take_in_zone(&self) -> bool {
        let [from_white, from_black] = self.regions("doubleStepRegion");
        let [white, black] = self.regions("promotionRegion");
        let crosses = |from: Squares, forward: i32, zone: Squares| {
            from.iter().any(|[_, start]| zone.iter().any(|[_, rank]| rank == start + forward))
        };
        crosses(from_white, 1, black) || crosses(from_black, -1, white)
    }

    /// The symbol of its promoted form, or that of its base if it can turn back.
    fn other_form(&self, kind: &Kind) -> Option<String> {
        if kind.base.is_some() {
            return self.config.is_on("pieceDemotion").then(|| kind.symbol.replace(PROMOTED_SIGN, ""));
        }
        self.promoted_type(kind.piece_type).map(|_| format!("{PROMOTED_SIGN}{}", kind.symbol))
    }

    fn promotion(&self, kind: &Kind, colour: usize) -> Result<Promotion, Refusal> {
        let zone = self.regions("promotionRegion")[colour];
        if kind.strides.is_empty() {
            return Ok(Promotion::default());
        }
        let mut promotion = if zone.any() { self.promotion_in(zone, kind, colour)? } else { Promotion::default() };

        // A man that has to promote, and has nothing to promote to, cannot enter.
        let dead_ends = self.dead_ends(kind)[colour];
        let is_stranded = !promotion.symbols.is_empty() && (dead_ends & !zone).any();
        self.refuse_if(is_stranded, "immobilityIllegal", "a piece that has a dead end outside its promotion zone")?;
        promotion.must_on = promotion.must_on | dead_ends;
        Ok(promotion)
    }

    /// A pawn promotes as it enters the zone, and a piece also as it leaves it.
    fn promotion_in(&self, zone: Squares, kind: &Kind, colour: usize) -> Result<Promotion, Refusal> {
        let config = self.config;
        let is_chained = kind.base.is_some() && self.promoted_type(kind.piece_type).is_some();
        self.refuse_if(is_chained, "promotedPieceType", "a promoted piece that promotes again")?;

        let as_pawn = self.promotes_as_pawn(kind.piece_type, colour);
        let form = self.other_form(kind);
        let as_piece = form.is_some() && kind.piece_type != PieceType::PAWN;
        let choices = self.pawn_choices(colour).into_iter().rev().filter(|_| as_pawn);
        let mut symbols: Vec<String> = choices.map(|choice| config.pieces[&choice].letter.into()).collect();

        let can_retreat = kind.strides.iter().any(|stride| stride.vector[1] < 0);
        let is_both = as_piece && !symbols.is_empty();
        self.refuse_if(
            is_both && can_retreat,
            "promotedPieceType",
            "a piece that retreats and also promotes as a pawn",
        )?;
        symbols.extend(form);

        let piece_must = as_piece && config.is_on("mandatoryPiecePromotion");
        let must = piece_must || (as_pawn && config.is_on("mandatoryPawnPromotion"));
        let from = zone.when(as_piece && !is_both);
        Ok(Promotion {
            must_on: zone.when(must),
            may_on: zone.when(!must && !symbols.is_empty()),
            must_from: from.when(piece_must),
            may_from: from.when(!piece_must),
            symbols,
        })
    }
}

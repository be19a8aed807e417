//! The finer threat features: pins, outposts, pawn structure and the fight round the king. They cost a tenth of the
//! search's speed, so they are worked out only for a network that has learnt them.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::king_safety::Checks;
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::{Cell, Cells};
use hensoku_core::cpu::rarely;
use hensoku_core::piece::{Kinds, Man};
use hensoku_core::position::{MoveClass, Position};

/// An enemy pawn that is no further from the king storms it.
const STORM_DISTANCE: i32 = 3;

impl<const W: usize> Evaluator<W> {
    /// Those of our men. Both attack maps have to be complete.
    #[inline(always)]
    pub(super) fn add_details(&self, pos: &Position<W>, [us, them]: [&ArmyInfo<W>; 2], sink: &mut impl ThreatSink) {
        let outnumbered = (us.pawns | us.pieces) & them.double_attacks & !us.double_attacks;
        sink.add_count(us.army, ThreatType::Outnumbered, outnumbered.count());
        sink.add_count(us.army, ThreatType::LoosePieces, (us.pieces & !self.all_attacks(us)).count());

        let pushes = self.rules.tables.pawns[us.army].pushes(us.pawns);
        if self.rules.spec.profile.forces_captures {
            add_offers(pos, [us, them], pushes, sink);
        } else if us.king.is_none() {
            add_pawn_mass(pos, [us, them], pushes, sink);
        }
        if rarely(self.rules.spec.profile.blasted != Kinds::NONE) {
            self.add_fuses(pos, [us, them], sink);
        }
        if us.pawns.any() {
            self.add_pawn_details(pos, [us, them], pushes, sink);
        }
        self.add_posts(pos, [us, them], sink);
    }

    /// `pushes` are the cells in front of our pawns.
    #[inline(always)]
    fn add_pawn_details(
        &self,
        pos: &Position<W>,
        [us, them]: [&ArmyInfo<W>; 2],
        pushes: Cells<W>,
        sink: &mut impl ThreatSink,
    ) {
        let safe = !them.pawn_attacks & (us.attacks | !them.attacks);
        let safe_pushes = pushes & !pos.occupied() & safe;
        let threatened = self.rules.tables.pawns[us.army].attacks(safe_pushes) & them.pieces;
        let backward = pushes & them.pawn_attacks & !us.pawn_attacks;
        let connected = (us.pawns | pushes) & us.pawn_attacks;

        sink.add_count(us.army, ThreatType::PushThreats, threatened.count());
        sink.add_count(us.army, ThreatType::BackwardPawns, backward.count());
        sink.add_count(us.army, ThreatType::RammedPawns, (pushes & them.pawns).count());
        sink.add_for_army(us.army, ThreatType::ConnectedPawns, connected.count());
    }

    /// Outposts for minor pieces, open files for rooks, and a bishop's pawns on its colour.
    #[inline(always)]
    fn add_posts(&self, pos: &Position<W>, [us, them]: [&ArmyInfo<W>; 2], sink: &mut impl ThreatSink) {
        let diagonal = pos.of_class(MoveClass::Diagonal);
        let straight = pos.of_class(MoveClass::Straight);

        for cell in us.minors & us.pawn_attacks {
            let chasers = self.promotion_paths(us.army).passed_pawn_mask[cell] & self.geometry.adjacent_files[cell];
            sink.add_for_man(pos.at(cell), ThreatType::Outpost, u32::from(!chasers.intersects(them.pawns)));
        }
        for cell in us.pieces & straight & !diagonal {
            let file = self.geometry.file[cell];
            let bin = 2 * u32::from(file.intersects(us.pawns)) + u32::from(file.intersects(them.pawns));
            sink.add_for_man(pos.at(cell), ThreatType::File, bin);
        }
        for cell in us.minors & diagonal {
            let pawns = (us.pawns & self.geometry.colour[cell]).count();
            sink.add_for_army(us.army, ThreatType::PawnsOnBishopsColour, pawns);
        }
    }

    /// Where a man with these `attacks` could check the enemy `king` next, if the board were empty.
    #[inline(always)]
    pub(super) fn add_odd_checks(
        &self,
        pos: &Position<W>,
        man: Man,
        attacks: Cells<W>,
        king: Cell,
        sink: &mut impl ThreatSink,
    ) {
        let cells = (attacks & self.checking_origins(pos, man.kind(), king, Cells::ALL)).count();
        sink.add_if(cells > 0, man, ThreatType::OddChecks, cells.saturating_sub(1));
    }

    /// Those of our king. `safe` are the cells on which we could not take a checker.
    #[inline(always)]
    pub(super) fn add_king_details(
        &self,
        pos: &Position<W>,
        king: Cell,
        [us, them]: [&ArmyInfo<W>; 2],
        (checks, safe): (&Checks<W>, Cells<W>),
        sink: &mut impl ThreatSink,
    ) {
        let zone = self.geometry.king_zone[king];
        let ways = checks.ways.iter().fold(0, |ways, cells| 2 * ways + u32::from(cells.intersects(safe)));
        let contacts = zone & them.double_attacks & !us.attacks & !pos.army(them.army);
        let storm = them.pawns & self.geometry.within(king, STORM_DISTANCE);

        sink.add_count(us.army, ThreatType::WaysToCheck, ways);
        sink.add_count(us.army, ThreatType::Contacts, contacts.count());
        sink.add_count(us.army, ThreatType::ContestedZone, (zone & them.double_attacks & !us.double_attacks).count());
        sink.add_count(us.army, ThreatType::PawnStorm, storm.count());
        sink.add_for_army(us.army, ThreatType::GuardedZone, (zone & us.attacks).count());

        let tables = &self.rules.tables;
        let odd = pos.of_class(MoveClass::Odd) & tables.odd_attack_origins[king];
        for cell in odd & them.pieces {
            let man = pos.at(cell);
            let is_lined_up = tables.move_table(man).threats[cell].contains(king);
            let between = (tables.sliders.between(cell, king) & pos.occupied()).count();
            sink.add_if(is_lined_up, man, ThreatType::LinedUp, between);
        }

        // One of their men in the way is a discovered check.
        for cell in tables.threats(pos, king, pos.army(them.army)).pinned & pos.men() {
            let man = pos.at(cell);
            let bin = if man.army() == us.army { u32::from(them.pawn_attacks.contains(cell)) } else { 2 };
            sink.add_for_man(man, ThreatType::Pinned, bin);
        }
    }
}

/// An army without a king lives on its pawns. It has to keep them defended, and loses when it runs out of safe moves.
#[inline(always)]
fn add_pawn_mass<const W: usize>(
    pos: &Position<W>,
    [us, them]: [&ArmyInfo<W>; 2],
    pushes: Cells<W>,
    sink: &mut impl ThreatSink,
) {
    let safe_pushes = pushes & !pos.occupied() & (!them.attacks | us.pawn_attacks);
    let chained = us.pawns & us.pawn_attacks;

    sink.add_for_army(us.army, ThreatType::SafePushes, safe_pushes.count());
    sink.add_for_army(us.army, ThreatType::LoosePawns, (us.pawns & !us.attacks).count());
    sink.add_for_army(us.army, ThreatType::TwiceDefendedPawns, (chained & us.double_attacks).count());
    sink.add_count(us.army, ThreatType::Levers, (us.pawns & them.pawn_attacks).count());
}

/// Where captures are compulsory, a game turns on which men can be offered, and to whom. A slider that takes one is
/// often led on from capture to capture.
#[inline(always)]
fn add_offers<const W: usize>(
    pos: &Position<W>,
    [us, them]: [&ArmyInfo<W>; 2],
    pushes: Cells<W>,
    sink: &mut impl ThreatSink,
) {
    let by_pieces = (us.attacks & !us.pawn_attacks) & !pos.occupied();
    let by_pawns = pushes & !pos.occupied();
    let offers = (by_pieces | by_pawns) & them.attacks;
    let not_taken_back = offers & !us.double_attacks & !(by_pawns & us.attacks);
    let forcing = not_taken_back & !them.double_attacks;
    let [straight, diagonal] = them.slider_attacks;

    sink.add_for_army(us.army, ThreatType::Offers, offers.count());
    sink.add_for_army(us.army, ThreatType::CleanOffers, not_taken_back.count());
    sink.add_for_army(us.army, ThreatType::SparePushes, (by_pawns & !them.attacks).count());
    sink.add_for_army(us.army, ThreatType::SpareMoves, (by_pieces & !them.attacks).count());
    sink.add_count(us.army, ThreatType::OffersToRooks, (forcing & straight).count());
    sink.add_count(us.army, ThreatType::OffersToBishops, (forcing & diagonal).count());
    sink.add_count(us.army, ThreatType::OffersToKnights, (forcing & them.leaper_attacks).count());
    sink.add_count(us.army, ThreatType::OffersToPawns, (forcing & them.pawn_attacks).count());
}

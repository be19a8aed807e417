//! Mating nets: a king is mated or stalemated only if each of its flights is guarded or blocked.

use super::{Sieve, Sieves};
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::movegen::FAMILIES;
use hensoku_core::piece::Man;
use hensoku_core::position::{MoveClass, Position};

/// A king, and the board as its hunters see it.
#[derive(Clone, Copy)]
pub(super) struct Hunt<const W: usize> {
    pub hunter: Army,
    pub king: Cell,
    /// The men in the way. The king is not, since it cannot flee along a line that attacks it.
    pub blockers: Cells<W>,
    /// The cells to which the king can go unless they are guarded.
    pub flights: Cells<W>,
    /// The same on an empty board.
    pub zone: Cells<W>,
    /// The cells on which the king can take a man that is not guarded.
    pub grasp: Cells<W>,
    /// The men that the hunters may capture.
    pub victims: Cells<W>,
    /// The other cells on which they may capture, once a victim has gone there.
    pub baits: Cells<W>,
    /// A man of the king's side moves first.
    pub is_helped: bool,
    pub needs_check: bool,
}

/// What the hunters' moves come to.
#[derive(Clone, Copy, Default)]
pub(super) struct Nets<const W: usize> {
    /// The targets of the moves that close a net.
    pub closed: Cells<W>,
    /// The cells on which a helper would complete one.
    pub holes: Cells<W>,
}

impl<const W: usize> Nets<W> {
    /// Adds a move to one of `targets`, after which the king's own men would have to fill `holes`.
    #[inline(always)]
    fn add(&mut self, targets: Cells<W>, holes: Cells<W>) {
        self.closed |= targets.when(holes.is_empty());
        self.holes |= holes.when(holes.count() == 1);
    }
}

impl<const W: usize> Sieves<'_, W> {
    #[inline(always)]
    pub(super) fn hunt(&self, pos: &Position<W>, king: Cell) -> Hunt<W> {
        let man = pos.at(king);
        let table = self.rules.tables.move_table(man);
        let zone = table.leap_moves[king] & table.leap_attacks[king];
        let knows_captures = self.insight.plain_captures;
        let blocked = pos.occupied() & !pos.army(man.army().opponent()).when(knows_captures);
        Hunt {
            hunter: man.army().opponent(),
            king,
            blockers: pos.occupied() ^ Cells::one(king),
            flights: zone & !blocked,
            zone,
            grasp: zone.when(knows_captures),
            victims: pos.army(man.army()) ^ Cells::one(king),
            baits: Cells::NONE,
            is_helped: false,
            needs_check: true,
        }
    }

    #[inline(always)]
    pub(super) fn open_flights(&self, pos: &Position<W>, king: Cell) -> Cells<W> {
        let Hunt { hunter, blockers, flights, .. } = self.hunt(pos, king);
        flights & !self.guarded(pos, hunter, pos.army(hunter), blockers)
    }

    #[inline(always)]
    pub(super) fn mating_moves(&self, pos: &Position<W>, king: Cell) -> Sieve<W> {
        Sieve::new(self.checking_castler(pos, pos.turn.seat, king), self.nets(pos, self.hunt(pos, king)).closed)
    }

    /// The cells on which a move can leave the king no flight, with check or without.
    #[inline(always)]
    pub(super) fn confining_cells(&self, pos: &Position<W>, king: Cell) -> Cells<W> {
        self.nets(pos, Hunt { needs_check: false, ..self.hunt(pos, king) }).closed
    }

    /// With a helper, it stops at the first net that is closed.
    #[inline(always)]
    pub(super) fn nets(&self, pos: &Position<W>, hunt: Hunt<W>) -> Nets<W> {
        let men = pos.army(hunt.hunter);
        let screens = if hunt.needs_check { self.screens(pos, hunt) } else { men };
        let far_pawns = pos.of_class(MoveClass::Pawn) & !self.pawn_ranges[hunt.hunter.index() % 2][hunt.king];

        let mut nets = Nets::default();
        for from in men & (screens | !far_pawns) {
            self.add_moves(pos, hunt, from, screens.contains(from), &mut nets);
            if hunt.is_helped && nets.closed.any() {
                return nets;
            }
        }
        if hunt.needs_check && !self.insight.plain_captures {
            for from in men {
                self.add_fairy_captures(pos, hunt, from, &mut nets);
            }
        }
        nets
    }

    /// Adds the moves that a man has by the tables.
    #[inline(always)]
    fn add_moves(&self, pos: &Position<W>, hunt: Hunt<W>, from: Cell, is_screen: bool, nets: &mut Nets<W>) {
        let tables = &self.rules.tables;
        let man = pos.at(from);
        let table = tables.move_table(man);
        let promotions = table.zone_from(from);
        let blockers = hunt.blockers ^ Cells::one(from);
        let reach = table.reach(&tables.sliders, man, from, blockers | Cells::one(hunt.king));
        let captures = reach.attacks.when(self.insight.plain_captures);
        let open = ((reach.moves | reach.doubles) & !blockers) | (captures & hunt.victims);
        let mut ends = (open | (captures & hunt.baits)) & !Cells::one(hunt.king);
        if !is_screen {
            ends &= self.origins(man, hunt.king, blockers) | promotions;
        }
        if ends.is_empty() {
            return;
        }

        let unguarded = !self.guarded(pos, hunt.hunter, pos.army(hunt.hunter) ^ Cells::one(from), blockers);
        let flights = hunt.flights & unguarded;
        ends &= self.posts(hunt, man, flights, blockers) | promotions;
        for to in ends & !(hunt.grasp & unguarded) {
            let mut attacks = self.attacks(man, to, blockers);
            if promotions.contains(to) {
                for kind in table.promotes_to {
                    attacks |= self.attacks(man.as_kind(kind), to, blockers);
                }
            }
            if is_screen || attacks.contains(hunt.king) {
                let target = Cells::one(to);
                nets.add(target, (flights & !attacks & !target) | (target & !open));
            }
        }
    }

    /// Adds the captures of a man that may end on any cell, as anything that it can promote to.
    #[inline(always)]
    fn add_fairy_captures(&self, pos: &Position<W>, hunt: Hunt<W>, from: Cell, nets: &mut Nets<W>) {
        let man = pos.at(from);
        let attacks = self.attacks(man, from, hunt.blockers | Cells::one(hunt.king));
        let victims = attacks & hunt.victims;
        let baits = attacks & hunt.baits & !hunt.blockers;
        if (victims | baits).is_empty() {
            return;
        }

        let tables = &self.rules.tables;
        let others = pos.army(hunt.hunter) ^ Cells::one(from);
        let blockers = hunt.blockers & !victims & !Cells::one(from);
        let mut add = |holes: Cells<W>| {
            nets.add(victims, holes | Cells::ALL.when(victims.is_empty()));
            nets.holes |= baits.when(holes.is_empty());
        };
        if !self.insight.roaming_captures || tables.attackers(pos, hunt.king, others, blockers).any() {
            return add(Cells::NONE);
        }

        let flights = hunt.flights & !self.guarded(pos, hunt.hunter, others, blockers);
        for kind in tables.move_table(man).promotes_to.with(man.kind()) {
            let captor = man.as_kind(kind);
            for to in self.origins(captor, hunt.king, blockers) & self.posts(hunt, captor, flights, blockers) {
                add(flights & !self.attacks(captor, to, blockers) & !Cells::one(to));
            }
        }
    }

    /// The cells on which a man might see to all `flights`: it has to cover the first, or the second if a helper blocks that.
    #[inline(always)]
    fn posts(&self, hunt: Hunt<W>, man: Man, flights: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        let mut flights = flights.iter();
        let mut posts = Cells::NONE;
        for _ in 0..1 + usize::from(hunt.is_helped) {
            let Some(flight) = flights.next() else { return Cells::ALL };
            posts |= self.origins(man, flight, blockers) | Cells::one(flight);
        }
        posts
    }

    /// The hunters whose move may uncover a check, or make one of an attack that a rule takes for none.
    #[inline(always)]
    fn screens(&self, pos: &Position<W>, hunt: Hunt<W>) -> Cells<W> {
        let tables = &self.rules.tables;
        let men = pos.army(hunt.hunter);
        if !self.insight.quiet_moves && tables.attackers(pos, hunt.king, men, hunt.blockers).any() {
            return men;
        }

        let mut screens = Cells::NONE;
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            for sniper in tables.sliders.open(family, hunt.king) & pos.of_class(class) & men {
                let between = tables.sliders.between(hunt.king, sniper) & hunt.blockers;
                screens |= if between.is_empty() { !Cells::one(sniper) } else { between.when(between.count() == 1) };
            }
        }
        screens
    }

    /// The cells that some men of an army attack.
    #[inline(always)]
    fn guarded(&self, pos: &Position<W>, army: Army, men: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        let tables = &self.rules.tables;
        let mut cells = tables.pawns[army].attacks(men & pos.of_class(MoveClass::Pawn));
        for (index, class) in MoveClass::LEAPS.into_iter().enumerate() {
            for from in men & pos.of_class(class) {
                cells |= tables.leaps(index, from);
            }
        }
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            for from in men & pos.of_class(class) {
                cells |= tables.sliders.reach(family, from, blockers);
            }
        }
        cells
    }
}

//! A player who repeats a position by chasing one man on every turn loses, as the Asian Xiangqi Federation has it.

use super::prelude::*;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::REPETITION,
    keeps: Shortcuts::all(),
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("perpetual_chase", build)
};

/// The moves of xiangqi's pieces, in classes from the weakest up.
const CLASSES: [&[&str]; 3] = [&["F", "nA"], &["nN", "mR cpR"], &["R"]];

struct PerpetualChase {
    /// For each kind, those of a higher class, which no protector makes safe from it.
    betters: Vec<Kinds>,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    let mut betters = vec![Kinds::NONE; spec.pieces.len()];
    let mut higher = Kinds::NONE;
    for class in CLASSES.into_iter().rev() {
        let kinds: Kinds = class.iter().flat_map(|moves| spec.kinds_moving_as(moves)).collect();
        for kind in kinds {
            betters[usize::from(kind)] = higher;
        }
        higher = higher.chain(kinds).collect();
    }

    spec.explain("A player who repeats the position by chasing one man on every turn loses, unless both do so.");
    spec.explain_detail(
        "To chase is to make a new attack on a man that is unprotected, or of a higher class: chariots rank above \
         horses and cannons, and those above advisors and elephants. A pinned man protects nothing. Generals and \
         soldiers may chase freely, and a soldier may be chased until it crosses the river. To attack a like man \
         that can take back is an offer, and no chase.",
    );
    Ok(Arc::new(PerpetualChase { betters }))
}

/// A position as the side that may be chasing sees it.
struct Hunt<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    pos: &'a Position<W>,
    hunters: Cells<W>,
    hunted: Cells<W>,
    /// The men, of either side, whose going would expose the hunted side's king.
    screens: Cells<W>,
}

impl<'a, const W: usize> Hunt<'a, W> {
    fn new(rules: &'a Ruleset<W>, pos: &'a Position<W>, seat: Army) -> Self {
        let screens = screens(rules, pos, seat.opponent());
        Self { rules, pos, hunters: pos.army(seat), hunted: pos.army(seat.opponent()), screens }
    }

    /// What the man on `from` would attack among `blockers`.
    fn attacks(&self, from: Cell, blockers: Cells<W>) -> Cells<W> {
        self.rules.tables.reach(self.pos.at(from), from, blockers).attacks
    }

    /// The hunted men that the man on `from` attacks or protects.
    fn targets(&self, from: Cell) -> Cells<W> {
        self.attacks(from, self.pos.occupied()) & self.hunted
    }

    fn attackers(&self, cell: Cell, men: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        self.rules.attackers(self.pos, Probe { cell, men, blockers })
    }

    fn can_chase(&self, cell: Cell) -> bool {
        let man = self.pos.at(cell);
        !man.is(Flag::Royal) && !self.rules.is_pawn(man)
    }

    /// A soldier has crossed the river once it can move along its rank.
    fn can_be_chased(&self, cell: Cell) -> bool {
        let board = &self.rules.spec.board;
        let has_crossed = || self.attacks(cell, Cells::NONE).iter().any(|to| board.rank(to) == board.rank(cell));
        let man = self.pos.at(cell);
        !man.is(Flag::Royal) && (!self.rules.is_pawn(man) || has_crossed())
    }

    /// The men that may not move off their line. On the file of both kings, only the hunted side's men are counted.
    fn pinned(&self) -> Cells<W> {
        let kings = self.pos.flagged(Flag::Royal);
        let Some(king) = (kings & self.hunted).first() else { return self.screens };
        let on_file = self.hunted & !kings & self.rules.spec.board.file_through(king).resized();
        self.screens | on_file.when(on_file.count() == 1 && self.glares_at(king, Cells::NONE))
    }

    /// The hunted men that the man on `from` would protect if no palace or river held it.
    fn wards(&self, from: Cell) -> Cells<W> {
        let spec = &self.rules.spec;
        let piece = spec.piece(self.pos.at(from).kind());
        if piece.confined_to.is_none() {
            return self.targets(from);
        }
        let is_open = |to: Cell| !self.rules.tables.sliders.between(from, to).intersects(self.pos.occupied());
        let leaps: Cells<W> =
            piece.motions.iter().filter_map(|motion| spec.board.offset(from, motion.vector)).collect();
        (leaps & self.hunted).select(is_open)
    }

    /// Whether the hunters' king would face the other on `cell`.
    fn glares_at(&self, cell: Cell, blockers: Cells<W>) -> bool {
        self.rules.tables.glarers(self.pos, cell, self.hunters, blockers).any()
    }

    /// Whether the victim is of its attacker's kind, and is free to capture first.
    fn is_offer(&self, from: Cell, victim: Cell) -> bool {
        self.pos.at(from).kind() == self.pos.at(victim).kind()
            && self.attacks(victim, self.pos.occupied()).contains(from)
            && !self.pinned().contains(victim)
    }

    /// Whether a capture by the man on `from` could be answered by another.
    fn is_protected(&self, from: Cell, victim: Cell) -> bool {
        let blockers = self.pos.occupied() ^ Cells::one(from);
        let barred_king = self.pos.flagged(Flag::Royal).when(self.glares_at(victim, blockers));
        self.attackers(victim, self.hunted & !self.pinned() & !barred_king, blockers).any()
    }
}

/// The men, of either side, whose going would let another man check `seat`.
fn screens<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> Cells<W> {
    let Some(king) = pos.royal(seat) else { return Cells::NONE };
    let foes = pos.army(seat.opponent());
    let checkers = |blockers: Cells<W>| rules.tables.attackers(pos, king, foes & blockers, blockers);
    let present = checkers(pos.occupied());
    (pos.men() ^ Cells::one(king)).select(|cell| checkers(pos.occupied() ^ Cells::one(cell)).intersects(!present))
}

impl PerpetualChase {
    /// Whether a seat has chased one and the same man with each of its moves, the one into the cycle included.
    fn chases_throughout<const W: usize>(&self, rules: &Ruleset<W>, cycle: &Cycle<W>, seat: Army) -> bool {
        // The men that have been chased by each move so far, where they now stand.
        let mut quarry = Cells::<W>::ALL;
        for (before, step, after) in cycle.steps() {
            if before.turn.seat == seat {
                quarry &= self.chased(rules, before, step, after);
            } else if step.is_move() && quarry.contains(step.from()) {
                quarry = (quarry ^ Cells::one(step.from())) | Cells::one(step.to());
            }
            if quarry.is_empty() {
                return false;
            }
        }
        true
    }

    /// The men that a step chases.
    fn chased<const W: usize>(
        &self,
        rules: &Ruleset<W>,
        before: &Position<W>,
        step: Step,
        after: &Position<W>,
    ) -> Cells<W> {
        if !step.is_move() {
            return Cells::NONE;
        }
        let seat = before.turn.seat;
        let hunt = Hunt::new(rules, after, seat);

        let mut chased = Cells::NONE;
        for from in hunt.hunters.select(|cell| hunt.can_chase(cell)) {
            let fresh = newly_attacked(&hunt, from, before, step);
            chased |= fresh.select(|victim| self.is_chase(&hunt, from, victim));
        }
        for screen in hunt.screens & !screens(rules, before, seat.opponent()) {
            chased |= chased_through(&hunt, screen);
        }
        chased
    }

    fn is_chase<const W: usize>(&self, hunt: &Hunt<W>, from: Cell, victim: Cell) -> bool {
        let kind = |cell: Cell| hunt.pos.at(cell).kind();
        if self.betters[usize::from(kind(from))].contains(kind(victim)) {
            return true;
        }
        hunt.can_be_chased(victim) && !hunt.is_offer(from, victim) && !hunt.is_protected(from, victim)
    }
}

/// The men on which `step` has opened an attack by the man that is now on `from`.
fn newly_attacked<const W: usize>(hunt: &Hunt<W>, from: Cell, before: &Position<W>, step: Step) -> Cells<W> {
    if from != step.to() {
        return hunt.targets(from) & !hunt.attacks(from, before.occupied());
    }
    // A man that closes in along its line of attack makes no new one, but a man that draws back does.
    let is_approached = |cell: Cell| hunt.rules.tables.sliders.between(step.from(), cell).contains(from);
    hunt.targets(from) & !hunt.rules.reach(before, step.from()).attacks.select(is_approached)
}

/// The men that are chased because the man on `screen` has come to stand before their king.
fn chased_through<const W: usize>(hunt: &Hunt<W>, screen: Cell) -> Cells<W> {
    let pos = hunt.pos;
    if hunt.hunted.contains(screen) {
        // It is pinned, so it has ceased to protect.
        let free_hunters = hunt.hunters & !screens(hunt.rules, pos, pos.at(screen).army().opponent());
        let is_attacked = |victim: Cell| hunt.attackers(victim, free_hunters, pos.occupied()).any();
        return hunt.wards(screen).select(|victim| hunt.can_be_chased(victim) && is_attacked(victim));
    }

    // It would capture with a discovered check, so only the king could take back.
    let king = pos.flagged(Flag::Royal) & hunt.hunted;
    let helpers = hunt.hunters ^ Cells::one(screen);
    let blockers = pos.occupied() ^ Cells::one(screen) ^ king;
    let is_safe = |victim: Cell| {
        hunt.attackers(victim, king, blockers).any() && hunt.attackers(victim, helpers, blockers).is_empty()
    };
    hunt.targets(screen).select(|victim| !is_safe(victim))
}

impl<const W: usize> Rule<W> for PerpetualChase {
    fn repetition(&self, rules: &Ruleset<W>, cycle: &Cycle<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| self.chases_throughout(rules, cycle, seat.opponent()), "perpetual chase")
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} repeated the position by chasing one man", end.loser()))
    }
}

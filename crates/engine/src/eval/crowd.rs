//! The evaluation for three and four seats. A round has many turns and the boards many men, so it is a light one.

use super::phased::{FULL_PHASE, Phased, phased};
use super::{Evaluator, MAX_EVAL, TEMPO};
use crate::net::EvalTerms;
use hensoku_core::board::{Army, Cell, Cells, MAX_ARMIES, PerArmy};
use hensoku_core::piece::Flag;
use hensoku_core::position::{MoveClass, Position};

/// For each friend that touches the king, up to three.
const GUARD: Phased = phased(14, 0);
/// By the number of enemy pieces within two steps of the king, plus the number within four.
const BESIEGED: [i32; 8] = [0, 6, 20, 45, 80, 125, 180, 240];
const FROZEN: i32 = 900;
/// A side that is ahead by this much goes after the kings.
const HUNTING_LEAD: i32 = 900;
/// A king is run down only when its own pieces weigh less than this.
const HELPLESS: i32 = 1400;

/// What one seat commands.
#[derive(Clone, Copy, Default)]
struct Command {
    value: Phased,
    weight: i32,
}

impl<const W: usize> Evaluator<W> {
    /// Centipawns for a seat's side. Of several enemies the strongest counts most, so the seat turns on the leader.
    #[inline(always)]
    pub(super) fn judge_crowd(&self, pos: &Position<W>, seat: Army) -> EvalTerms {
        let (spec, commands) = (&self.rules.spec, self.commands(pos));
        let weight: i32 = commands.iter().map(|command| command.weight).sum();
        let (phase, mut sides) = ((weight * FULL_PHASE / self.full_weight).min(FULL_PHASE), [0; MAX_ARMIES]);
        let (own, mut own_kings, mut foe_kings) = (spec.side_of(seat), 0, 0);
        for member in self.rules.survivors(pos) {
            let (side, king) = (spec.side_of(member), self.royal_standing(pos, member));
            sides[side] += (commands[member].value + king).at(phase) + TEMPO * i32::from(member == pos.turn.seat);
            *if side == own { &mut own_kings } else { &mut foe_kings } += king.at(phase);
        }
        let (mut strongest, mut weakest) = (i32::MIN, i32::MAX);
        for side in self.rules.survivors(pos).map(|other| spec.side_of(other)).filter(|&side| side != own) {
            (strongest, weakest) = (strongest.max(sides[side]), weakest.min(sides[side]));
        }
        let (lead, gap) = if weakest > strongest {
            (0, 0)
        } else {
            (sides[own] - (2 * strongest + weakest) / 3, strongest - weakest)
        };
        let hunt = if lead.abs() >= HUNTING_LEAD { self.hunt(pos, seat, lead > 0, &commands) } else { 0 };
        // A lead is damped, so that whole armies fit the scale and mate stays worth more than men.
        let damped = lead.signum() * (lead.abs().min(3000) + (lead.abs() - 3000).max(0) / 2);
        EvalTerms::new((damped + hunt).clamp(-MAX_EVAL, MAX_EVAL), phase, [own_kings, foe_kings, gap, hunt])
    }

    #[inline(always)]
    fn commands(&self, pos: &Position<W>) -> PerArmy<Command> {
        let mut commands = [Command::default(); MAX_ARMIES];
        for army in self.rules.spec.board.armies() {
            let mut command = commands[pos.seats().commander(army)];
            for cell in pos.army(army) & !pos.flagged(Flag::Royal) {
                let merit = self.merit(pos.at(cell));
                command.value += merit.placed[cell];
                command.weight += merit.weight;
            }
            commands[pos.seats().commander(army)] = command;
        }
        commands
    }

    #[inline(always)]
    fn royal_standing(&self, pos: &Position<W>, seat: Army) -> Phased {
        let Some(king) = pos.royal(seat) else { return Phased::default() };
        let (geography, pieces) = (&self.geography, self.pieces_among(pos, self.rules.foes_of(pos, seat)));
        let near = (pieces & geography.within(king, 2)).count() + (pieces & geography.within(king, 4)).count();
        let danger = BESIEGED[near.min(7) as usize];
        let guards = (geography.around[king] & self.rules.men_of(pos, seat)).count().min(4) - 1;
        GUARD.each(guards) + phased(-70, 30).percent(geography.centrality[king])
            - phased(danger, danger / 2)
            - phased(FROZEN, FROZEN).when(pos.seats().frozen[seat])
    }

    /// How far the stronger side has got in cornering the kings that are nearly alone.
    #[inline(always)]
    fn hunt(&self, pos: &Position<W>, seat: Army, is_ahead: bool, commands: &PerArmy<Command>) -> i32 {
        let (spec, mut progress) = (&self.rules.spec, 0);
        for victims in
            self.rules.survivors(pos).filter(|&victims| (spec.side_of(victims) == spec.side_of(seat)) != is_ahead)
        {
            if let Some(king) = pos.royal(victims).filter(|_| commands[victims].weight < HELPLESS) {
                let hunters = if is_ahead && !spec.has_teams {
                    self.rules.men_of(pos, seat)
                } else {
                    self.rules.foes_of(pos, victims)
                };
                progress += self.cornering(pos, king, hunters);
            }
        }
        if is_ahead { progress } else { -progress }
    }

    #[inline(always)]
    fn cornering(&self, pos: &Position<W>, king: Cell, hunters: Cells<W>) -> i32 {
        let (geography, blockers) = (&self.geography, pos.occupied() ^ Cells::one(king));
        let mut flights = self.rules.tables.move_table(pos.at(king)).leap_moves[king] & !pos.occupied();
        let mut closeness = 0;
        for cell in hunters & !pos.of_class(MoveClass::Pawn) {
            flights &= !self.rules.tables.reach(pos.at(cell), cell, blockers).attacks;
            closeness +=
                (10 - geography.distance(king, cell).max(2)) * if pos.at(cell).is(Flag::Royal) { 7 } else { 3 };
        }
        350 + closeness - 2 * geography.centrality[king] - 16 * flights.count() as i32
    }

    #[inline(always)]
    fn pieces_among(&self, pos: &Position<W>, men: Cells<W>) -> Cells<W> {
        men & !pos.of_class(MoveClass::Pawn) & !pos.flagged(Flag::Royal)
    }
}

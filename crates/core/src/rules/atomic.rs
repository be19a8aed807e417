//! A capture explodes.

use super::prelude::*;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["sheltered", "immune"],
    hooks: all_of!(Hooks: VERDICT, SHIELDS, NARROW, EFFECT, CANNOT_WIN, EVAL_TERM),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, KNOWN_ENDINGS),
    owns: &[Aspect::Victim, Aspect::Captor, Aspect::Attacks],
    ..Declaration::new("atomic", build)
};

/// For each of a king's neighbours that is its own man, and so a fuse.
const FUSE: i32 = -15;
/// On top of that, for a fuse that is attacked.
const LIT_FUSE: i32 = -120;

struct Atomic {
    /// Each cell's neighbours.
    blasts: CellMap<4>,
    /// Whether each army starts with a king.
    has_king: [bool; 2],
    /// The kinds that outlive a blast on a cell beside them.
    sheltered: Kinds,
    /// The kinds that outlive any blast, even as the captor.
    immune: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    let blasts = CellMap::from_fn(|centre| board.cells.select(|cell| board.distance(centre, cell) == 1));
    let has_king = [Army::WHITE, Army::BLACK].map(|army| spec.starts_with_royal(army));
    let pawns = spec.kinds().filter(|&kind| spec.piece(kind).pawn).collect();
    let sheltered = settings.read_or("sheltered", pawns, |kinds| spec.read_kind_set(kinds))?;
    let immune = settings.read_or("immune", Kinds::NONE, |kinds| spec.read_kind_set(kinds))?;
    if let Some(royal) = immune.map(|kind| spec.piece(kind)).find(|piece| piece.royal) {
        return Err(settings.error(format!("the {} is royal, so it cannot be immune", royal.name)));
    }
    if sheltered != pawns || immune != Kinds::NONE {
        spec.has_dead_positions = false;
    }

    let but = match sheltered {
        Kinds::NONE => String::new(),
        _ if sheltered == pawns => " but a pawn".into(),
        _ => format!(" but a {}", list(&spec.names_of(sheltered), "or")),
    };
    let mut prose = format!(
        "A capture is an explosion. It removes the captor, the victim, and every man{but} on the cells around."
    );
    if immune != Kinds::NONE {
        prose += &format!(" No blast harms a {}.", list(&spec.names_of(immune), "or"));
    }
    if has_king.contains(&true) {
        prose += " Blowing up the enemy king wins, even from check, and no move may blow up one's own. While the kings \
                  touch, neither is in check.";
    }
    spec.explain(prose);
    spec.royals_can_fall = true;
    spec.profile.captors_perish = true;
    spec.profile.blasted = spec.kinds().filter(|&kind| !sheltered.contains(kind) && !immune.contains(kind)).collect();
    Ok(Arc::new(Atomic { blasts, has_king, sheltered, immune }))
}

impl Atomic {
    fn has_lost_king<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        self.has_king[seat.index()] && rules.king_of(pos, seat).is_none()
    }
}

impl<const W: usize> Rule<W> for Atomic {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| self.has_lost_king(rules, pos, seat.opponent()), "king exploded")
    }

    fn shields(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army, cell: Cell) -> bool {
        let touches = |royal: Cell| self.blasts[cell].contains(royal);
        self.has_lost_king(rules, pos, seat.opponent()) || pos.royal(seat.opponent()).is_some_and(touches)
    }

    fn narrow(&self, _: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_captures();
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_none() {
            return;
        }
        let centre = made.step.to();
        let neighbours = pos.men() & self.blasts[centre].resized();
        let caught = neighbours.select(|cell| !self.sheltered.contains(pos.at(cell).kind()));
        for cell in caught | Cells::one(centre) {
            if !self.immune.contains(pos.at(cell).kind()) {
                let man = pos.remove(rules.move_classes(), cell);
                rules.take_captive(pos, man);
            }
        }
    }

    fn cannot_win(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        let Some([own, other]) = rules.census(pos, seat) else { return false };
        if !own.has_king || !other.has_king {
            return false;
        }
        if own.men() == 0 {
            return true;
        }
        if other.men() == 0 {
            let is_lone_piece = own.men() == 1 && own.queens + own.pawns == 0;
            return is_lone_piece || (own.men() == 2 && own.knights == 2);
        }

        // Any man that can be taken is a fuse. Two bishops that cannot could still wall their king in.
        let Some(colour) = own.bishop_colour() else { return false };
        own.has_only_bishops() && other.men() == 1 && other.bishops_on[1 - colour] == 1
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let Some(king) = rules.king_of(pos, seat) else { return 0 };
        let foes = rules.foes_of(pos, seat) & !pos.flagged(Flag::Royal);
        let fuses = rules.men_of(pos, seat) & self.blasts[king].resized();
        let lit = fuses.select(|cell| rules.tables.attackers(pos, cell, foes, pos.occupied()).any());
        FUSE * fuses.count() as i32 + LIT_FUSE * lit.count() as i32
    }

    fn wording(&self, _: &Spec) -> Wording {
        Wording { removed: "exploded", ..Wording::PLAIN }
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{}'s {} exploded", end.loser(), end.losers_king()))
    }
}

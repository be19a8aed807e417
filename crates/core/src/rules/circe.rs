//! A captured man is reborn on its home cell.

use super::anti_circe::homes_of;
use super::prelude::*;
use crate::board::MAX_ARMIES;
use crate::ruleset::Captives;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, EFFECT),
    keeps: all_of!(Shortcuts: PRUNING, BARE_KINGS),
    owns: &[Aspect::Victim],
    house_rules: &["Every capture and pawn move counts as progress, even one that a rebirth undoes."],
    allows_many_armies: true,
    ..Declaration::new("circe", build)
};

struct Circe {
    /// By `Man::code` and the cell of capture.
    homes: Vec<PerCell<Option<Cell>, 4>>,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    let mut homes = vec![PerCell::default(); spec.pieces.len() * MAX_ARMIES];
    for man in spec.men() {
        homes[man.code()] = homes_of(spec, man);
    }
    if let Some(castling) = &mut spec.castling {
        castling.rooks_return = true;
    }
    spec.explain(
        "A captured man is reborn at once on a cell where its kind starts. It is lost only if that cell is \
         occupied.",
    );
    spec.explain_detail(
        "A pawn is reborn on the file of the capture. Another man returns to its start cell of the same colour as \
         the cell of capture, or else to the nearest. The mover's king must be safe after the rebirth. A reborn man \
         counts as unmoved, so a rook may castle with a king that never moved.",
    );
    if spec.captives != Captives::Lost {
        spec.explain_detail(
            "A captured man goes to the hand only if it cannot be reborn, and is reborn as what it would be in hand.",
        );
        spec.explain_house_rule("No man is reborn on a file on which it could not be dropped.");
    }
    Ok(Arc::new(Circe { homes }))
}

impl<const W: usize> Rule<W> for Circe {
    fn narrow(&self, _: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_captures();
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let Some((victim, cell)) = made.victim else { return };
        let in_hand = rules.kind_in_hand(victim);
        let victim = victim.as_kind(in_hand.or(rules.spec.piece(victim.kind()).base).unwrap_or(victim.kind()));
        let Some(home) = self.homes[victim.code()][cell] else { return };
        if victim.is(Flag::Royal) || (pos.occupied() | rules.full_files(pos, victim)).contains(home) {
            return;
        }

        if let Some(kind) = in_hand {
            pos.add_to_hand(victim.army().opponent(), kind, -1);
        }
        let man = rules.newcomer(victim.army(), victim.kind(), home);
        let is_unmoved = man.is(Flag::Unmoved) || rules.is_castling_rook(man, home);
        pos.put(rules.move_classes(), home, man.with(Flag::Unmoved, is_unmoved));
    }

    fn wording(&self, _: &Spec) -> Wording {
        Wording::REBIRTH
    }
}

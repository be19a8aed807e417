//! The four centre cells turn when a move starts or ends on one of them.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, EFFECT),
    keeps: all_of!(Shortcuts: PRUNING, EXCHANGES, BARE_KINGS),
    house_rules: &["Every capture and pawn move counts as progress, even one that the centre undoes."],
    ..Declaration::new("revolving", build)
};

struct Revolving {
    /// The centre's cells, clockwise.
    ring: [Cell; 4],
    centre: Region,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    let centre = board.centre();
    let ring = match centre.iter().collect::<Vec<_>>()[..] {
        [a, b, c, d] if board.is_flat_square() && board.distance(a, d) == 1 => [a, c, d, b],
        _ => return Err(settings.error("the rule revolving needs a flat board with four squares at its centre")),
    };

    let names = ring.map(|cell| board.name(cell)).join(" to ");
    spec.pawns_can_stray = board.extent[1] <= 2;
    spec.scenery.landmarks |= centre;
    spec.profile.twist().moving_cells = centre;
    spec.explain(format!(
        "After a move that starts or ends on one of the four centre cells, the men on them turn a quarter \
         clockwise: {names} and round."
    ));
    spec.explain_detail(
        "Check is judged only after the centre has turned. En passant takes the pawn wherever the turn has put it.",
    );
    Ok(Arc::new(Revolving { ring, centre }))
}

impl<const W: usize> Rule<W> for Revolving {
    fn narrow(&self, _: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= self.centre.resized();
        scope.doubt_to |= self.centre.resized();
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let step = made.step;
        let leaves_centre = step.is_move() && self.centre.contains(step.from());
        if leaves_centre || self.centre.contains(step.to()) {
            // Swapping the first cell with each of the others in turn moves every man on by one.
            for &next in &self.ring[1..] {
                pos.swap(rules.move_classes(), self.ring[0], next);
            }
        }
    }

    fn wording(&self, _: &Spec) -> Wording {
        Wording::sentence("The centre turned a quarter clockwise.")
    }
}

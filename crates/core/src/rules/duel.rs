//! A piece whose capture ends the game: as a win if its like takes it, and otherwise as a draw.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["piece"],
    hooks: all_of!(Hooks: VERDICT, EFFECT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    ..Declaration::new("duel", build)
};

/// Nearly any man can force the draw once it is near the duellist, so a player who wants to win keeps them away.
const CONTEMPT: i32 = 450;
/// For each enemy that is near enough to reach the duellist.
const ENEMY_IN_RANGE: i32 = -60;
/// For each step that the duellist has strayed, after the first.
const STEP_FROM_HOME: i32 = -25;

struct Duel {
    kind: Kind,
    /// How far each cell is from where an army's duellist starts.
    home_distances: [PerCell<u8, 4>; 2],
    /// The seats that share the point, once a duellist has been captured.
    winners: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    let name = &spec.piece(kind).name;
    spec.explain(format!(
        "A {name} that captures the other {name} wins the game. If any other man captures a {name}, it is drawn."
    ));
    spec.profile.precious = Kinds::NONE.with(kind);
    spec.profile.contempt = CONTEMPT;

    let home_distances = [Army::WHITE, Army::BLACK].map(|army| {
        let homes = spec.homes(army, kind);
        PerCell::from_fn(|cell| homes.iter().map(|home| spec.board.distance(home, cell) as u8).min().unwrap_or(0))
    });
    let winners = spec.reserve_slot(settings, "winners", SlotForm::Seats)?;
    Ok(Arc::new(Duel { kind, home_distances, winners }))
}

impl<const W: usize> Rule<W> for Duel {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        rules.outcome_in_slot(pos, self.winners, ["duel won", "duellist captured"])
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let Some(cell) = pos.of_kind(rules.move_classes(), self.kind, pos.army(seat)).first() else { return 0 };
        let enemies = (rules.tables.odd_attack_origins[cell] & rules.foes_of(pos, seat)).count() as i32;
        // The remainder spares a bounds check.
        let distance = self.home_distances[seat.index() % 2][cell];
        ENEMY_IN_RANGE * enemies + STEP_FROM_HOME * i32::from(distance.saturating_sub(1))
    }

    fn effect(&self, _: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_some_and(|(victim, _)| victim.kind() == self.kind) {
            let seat = pos.turn.seat;
            let is_draw = made.before.at(made.step.from()).kind() != self.kind;
            pos.set_seat_in(self.winners, seat, true);
            pos.set_seat_in(self.winners, seat.opponent(), is_draw);
        }
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        let name = &end.rules.spec.piece(self.kind).name;
        if end.is_draw() {
            return Some(format!("{} captured the {name}, but not with the other {name}", end.last_mover()));
        }
        Some(format!("{}'s {name} captured {}'s {name}", end.winner(), end.loser()))
    }
}

//! A piece whose capture ends the game: as a win if its like takes it, and otherwise as a draw.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["piece"],
    hooks: all_of!(Hooks: VERDICT, EFFECT, APPRAISE),
    keeps: Shortcuts::TACTICS,
    ..Declaration::new("duel", build)
};

/// Nearly any man can force the draw once it is near the duellist, so a player who wants to win keeps them away.
const CONTEMPT: i32 = 450;
const ENEMY_IN_RANGE: i32 = -60;
const STEP_FROM_HOME: i32 = -25;

struct Duel {
    kind: Kind,
    /// How far each cell is from where an army's duellist starts.
    straying: [PerCell<u8, 4>; 2],
    winners: Slot,
}

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let kind = game.read_kind(settings.require("piece")?)?;
    let name = &game.piece(kind).name;
    game.explain(format!("A {name} that captures the other {name} wins. Any other capture of a {name} draws."));
    (game.profile.precious, game.profile.contempt) = (Kinds::NONE.with(kind), CONTEMPT);
    let straying = [Army::WHITE, Army::BLACK].map(|army| {
        let homes = game.homes(army, kind);
        PerCell::from_fn(|cell| homes.iter().map(|home| game.board.distance(home, cell) as u8).min().unwrap_or(0))
    });
    Ok(Arc::new(Duel { kind, straying, winners: game.reserve_slot(settings, "winners", SlotForm::Seats)? }))
}

impl<const W: usize> Rule<W> for Duel {
    fn verdict(&self, game: &Game<W>, pos: &Position<W>) -> Option<Outcome> {
        game.decided(pos, self.winners, ["duel won", "duellist captured"])
    }

    fn appraise(&self, game: &Game<W>, pos: &Position<W>, seat: Army) -> i32 {
        pos.of_kind(game.roster(), self.kind, pos.army(seat)).first().map_or(0, |cell| {
            let enemies = (game.tables.odd_posts[cell] & game.foes_of(pos, seat)).size() as i32;
            ENEMY_IN_RANGE * enemies
                + STEP_FROM_HOME * i32::from(self.straying[seat.index() % 2][cell].saturating_sub(1))
        })
    }

    fn effect(&self, _: &Game<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_some_and(|(victim, _)| victim.kind() == self.kind) {
            let seat = pos.turn.seat;
            pos.set_seat_in(self.winners, seat, true);
            pos.set_seat_in(self.winners, seat.opponent(), made.before.at(made.step.from()).kind() != self.kind);
        }
    }
}

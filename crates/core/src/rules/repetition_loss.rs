//! A repetition is lost by one side, and not drawn.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["loser"],
    hooks: Hooks::REPETITION,
    keeps: Shortcuts::TACTICS,
    looks_orthodox: true,
    ..Declaration::new("repetition_loss", build)
};

#[derive(Clone, Copy)]
enum Loser {
    /// The player whose move repeats the position.
    Repeater,
    Opponent,
    Army(Army),
}

const LOSERS: [(&str, Loser); 4] = [
    ("repeater", Loser::Repeater),
    ("opponent", Loser::Opponent),
    ("white", Loser::Army(Army::WHITE)),
    ("black", Loser::Army(Army::BLACK)),
];

struct RepetitionLoss {
    loser: Loser,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let loser = settings.read_or("loser", Loser::Repeater, |loser| loser.choice(&LOSERS))?;
    let who = match loser {
        Loser::Repeater => "the player whose move completes it",
        Loser::Opponent => "the player who is then to move",
        Loser::Army(army) => spec.board.army_name(army),
    };
    spec.explain(format!("A repetition is not drawn, but lost by {who}."));
    Ok(Arc::new(RepetitionLoss { loser }))
}

impl<const W: usize> Rule<W> for RepetitionLoss {
    fn repetition(&self, _: &Ruleset<W>, cycle: &Cycle<W>) -> Option<Outcome> {
        let loser = match self.loser {
            Loser::Repeater => cycle.now.turn.seat.opponent(),
            Loser::Opponent => cycle.now.turn.seat,
            Loser::Army(army) => army,
        };
        Some(Outcome::loss(loser, "repetition"))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{}, which loses for {}", end.repetition(), end.loser()))
    }
}

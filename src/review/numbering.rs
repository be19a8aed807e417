//! A line in SAN, numbered as its players write it.

use hensoku_core::board::Army;
use hensoku_core::game::{Game, with_history};
use hensoku_core::position::{Step, Turn};

/// A turn and a length beyond any that a game lists for its first turns.
const LATE_TURN: u8 = 200;

/// `1. e4 e5 2. Nf3`, or `1... e5 2. Nf3`. Where series grow, each has its length as its number: `2. e5,f6 3. d4,Bg5,Bxf6`.
pub fn numbered_line(game: &Game, steps: &[Step]) -> String {
    let do_series_grow = do_series_grow(game);
    let mut later = game.clone();
    let mut words = Vec::new();
    let mut last_number = None;

    for (turn, san) in game.turns(steps).into_iter().zip(game.san_turns(steps)) {
        let state = later.turn();
        let is_series = do_series_grow && !state.is_placing;
        let number = if is_series { state.length.into() } else { later.move_number() };
        if is_series || last_number != Some(number) {
            let opens_number = state.made == 0 && (is_series || state.to_act() == Army::WHITE);
            words.push(format!("{number}{}", if opens_number { "." } else { "..." }));
        }
        words.push(san);
        last_number = Some(number);
        later.play(turn);
    }
    words.join(" ")
}

/// The first turn of a line in SAN.
pub fn first_san(game: &Game, steps: &[Step]) -> String {
    game.san_turns(steps).into_iter().next().unwrap_or_default()
}

/// Whether the rules make each turn longer than the last, without end.
fn do_series_grow(game: &Game) -> bool {
    with_history!(game.history(), history => {
        let mut pos = history.now;
        pos.number = LATE_TURN.into();
        let previous = Turn { length: LATE_TURN, ..Turn::of(Army::WHITE) };
        history.rules.begin_turn(&mut pos, Army::BLACK, Some(previous));
        pos.turn.length > LATE_TURN
    })
}

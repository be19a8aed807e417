//! How one engine's plies tell another the true steps, when XBoard relays nothing else.
//!
//! A step is sent as the plies that draw it, and a step that draws nothing is implied by the next. Where that could be
//! misread, the step is first pointed out: a pointer is dropped and erased on two squares that give its number.

use super::layout::Layout;
use super::redraw::redraw;
use super::screen::{ERASER, POINTER, Ply, Screen, Spot, Square};
use super::sight::open_screen;
use hensoku_core::game::Game;
use hensoku_core::position::Step;

/// Steps, and the plies that stand for them.
pub type Code = (Vec<Step>, Vec<Ply>);

/// All that the seat to act can send. The first code that is complete is the one that is read.
pub fn codes(layout: &Layout, game: &Game, screen: &Screen) -> Vec<Code> {
    let (mut later, played) = (game.clone(), game.played());
    let mut draw = |steps: &[Step]| {
        later.go_back_to(played);
        later.play(steps);
        let plies = redraw(screen, &open_screen(layout, &later));
        let sequels = if plies.is_empty() && steps.len() == 1 { later.steps() } else { Vec::new() };
        (plies, sequels)
    };
    let (mut codes, mut pointed) = (Vec::new(), Vec::new());
    let empty: Vec<Square> =
        screen.squares().filter(|&square| screen.at(square) == Spot::Empty && !square.is_stuck()).collect();
    let pairs = empty.iter().flat_map(|&to| empty.iter().map(move |&from| (from, to)));
    let mut pairs = pairs.filter(|(from, to)| from != to);
    for step in game.steps() {
        let (plies, sequels) = draw(&[step]);
        codes.push((vec![step], plies));
        codes.extend(sequels.into_iter().map(|sequel| (vec![step, sequel], draw(&[step, sequel]).0)));
        if let Some((from, to)) = pairs.next() {
            pointed.push((step, [Ply::Drop(POINTER, from), Ply::Pass, Ply::Move(from, to, Some(ERASER)), Ply::Pass]));
        }
    }
    codes.retain(|(_, plies)| !plies.is_empty());
    // XBoard forgets a double step when it passes, so what follows a pointer is drawn afresh.
    let (screen, _) = screen.after(Ply::Pass).0.after(Ply::Pass);
    codes.extend(pointed.into_iter().map(|(step, pointer)| {
        later.go_back_to(played);
        later.play(&[step]);
        (vec![step], [&pointer[..], &redraw(&screen, &open_screen(layout, &later))].concat())
    }));
    codes
}

/// The steps that some plies stand for, once they are complete.
pub fn decode<'a>(codes: &'a [Code], plies: &[Ply]) -> Option<&'a [Step]> {
    codes.iter().find(|code| code.1 == plies).map(|code| &code.0[..])
}

/// The code for the first one or two of some steps.
pub fn encode<'a>(codes: &'a [Code], steps: &[Step]) -> Option<&'a Code> {
    codes.iter().filter(|code| steps.starts_with(&code.0)).find(|(meant, plies)| {
        let read = (1..=plies.len()).find_map(|length| Some((length, decode(codes, &plies[..length])?)));
        read == Some((plies.len(), meant))
    })
}

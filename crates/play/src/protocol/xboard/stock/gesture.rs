//! What a person does with the mouse to make each step.

use super::layout::Layout;
use super::screen::{Ply, Screen, Spot, Square};
use super::sight::open_screen;
use crate::drawing;
use hensoku_core::board::Cell;
use hensoku_core::game::Game;
use hensoku_core::piece::{Flag, Kind, Man};
use hensoku_core::position::{Step, Tag};

#[derive(Clone, Debug)]
pub struct Gesture {
    /// A step, after the one that it implies if there is any: a roll in analysis, or the acceptance of a proposal.
    pub steps: Vec<Step>,
    /// The cell of the man that is picked up, if it is not a man in hand.
    from: Option<Cell>,
    to: Cell,
    /// The letter of what is dropped or promoted to.
    letter: Option<char>,
    /// The squares to pick up from and to put down on.
    pub squares: (Option<Square>, Square),
    /// It is a stand-in for a step that moves no man.
    is_by_proxy: bool,
}

impl Gesture {
    pub fn is_drop_of(&self, letter: char) -> bool {
        self.from.is_none() && self.letter == Some(letter)
    }
}

/// The gestures of the legal steps. Under an umpire they are those of the likely tries, and `record` is a view.
pub fn gestures(layout: &Layout, game: &Game) -> Vec<Gesture> {
    if game.is_blind() {
        let [likely, _] = game.tries();
        return gestures_for(layout, game, &likely);
    }
    let (steps, screen) = (game.steps(), open_screen(layout, game));
    let mut gestures = gestures_for(layout, game, &steps);
    let is_unseen = |step: &&Step| drawing::trail(game, **step).is_empty();
    for &step in steps.iter().filter(is_unseen) {
        let mut after = game.clone();
        after.play(&[step]);
        if after.side_to_act() == game.side_to_act() && open_screen(layout, &after).has_men_of(&screen) {
            let sequels = gestures_for(layout, &after, &after.steps()).into_iter();
            gestures.extend(sequels.map(|sequel| Gesture { steps: vec![step, sequel.steps[0]], ..sequel }));
        }
    }
    gestures
}

/// The kind of the man that has to be put on the board, if that is all that can be done in the middle of a turn.
pub fn to_put_back(game: &Game, steps: &[Step]) -> Option<Kind> {
    let is_due = !game.turn().is_placing && game.turn().made > 0 && steps.iter().all(|step| step.tag() == Tag::Drop);
    steps.first().filter(|_| is_due)?.kind()
}

/// A man that stays where it is, to turn or to be marked, is put on its own king. Where there are only drops, any man
/// can be moved to the cell, since the one that is wanted may not be in the hand on the screen.
fn gestures_for(layout: &Layout, game: &Game, steps: &[Step]) -> Vec<Gesture> {
    let (spec, men) = (game.variant.spec(), game.men());
    let own = || men.iter().filter(|(_, man)| man.army() == game.seat_to_act());
    let king = own().find(|(_, man)| spec.piece(man.kind()).royal).map(|man| man.0);
    let is_on_second_board = |cell: Cell| men.iter().any(|man| man.0 == cell && man.1.is(Flag::SecondBoard));
    let has_only_drops = steps.iter().all(|step| step.tag() == Tag::Drop);
    let mut gestures = Vec::new();
    for &step in steps {
        let mut add = |from: Option<Cell>, to: Cell, is_by_proxy: bool| {
            let letter = step.kind().map(|kind| layout.letter(spec, Man::new(game.seat_to_act(), kind)));
            let is_on_second_board = from.is_some_and(is_on_second_board);
            let squares =
                (from.map(|from| layout.square(from, is_on_second_board)), layout.square(to, is_on_second_board));
            gestures.push(Gesture { steps: vec![step], from, to, letter, squares, is_by_proxy });
        };
        match step.tag() {
            Tag::Drop => {
                // XBoard drops only on an empty square.
                if men.iter().all(|man| man.0 != step.to()) {
                    add(None, step.to(), false);
                }
                own()
                    .filter(|man| has_only_drops && man.0 != step.to())
                    .for_each(|man| add(Some(man.0), step.to(), true));
            }
            Tag::Castle if spec.is_shuffled() => add(Some(step.from()), step.via(), false),
            Tag::Via if step.from() == step.to() => add(Some(step.from()), step.via(), false),
            _ if step.is_move() && step.from() != step.to() => add(Some(step.from()), step.to(), false),
            _ if step.is_move() || step.tag() == Tag::Verb && !drawing::trail(game, step).is_empty() => {
                king.into_iter().for_each(|king| add(Some(step.to()), king, true));
            }
            _ => {}
        }
    }
    gestures
}

/// What a ply can mean. On two boards it may end on either, and a suffix counts only if it picks out a promotion.
pub fn meanings(layout: &Layout, gestures: Vec<Gesture>, ply: Ply) -> Vec<Gesture> {
    let cell = |square: Square| layout.cell(square).map(|(cell, _)| cell);
    let (from, to, letter) = match ply {
        Ply::Pass => return Vec::new(),
        Ply::Drop(letter, to) => (None, to, Some(letter)),
        Ply::Move(from, to, suffix) => (Some(from), to, suffix),
    };
    let mut fits = gestures;
    fits.retain(|gesture| gesture.squares.0 == from && Some(gesture.to) == cell(to));
    let has_letter = |gesture: &Gesture| gesture.letter == letter && !gesture.is_by_proxy;
    if from.is_none() || letter.is_some() && fits.iter().any(has_letter) {
        fits.retain(has_letter);
    }
    // Of the rolls that allow a step, the first will do.
    let steps: Vec<Option<Step>> = fits.iter().map(|gesture| gesture.steps.last().copied()).collect();
    let is_new = |&(index, _): &(usize, Gesture)| !steps[..index].contains(&steps[index]);
    fits.into_iter().enumerate().filter(is_new).map(|(_, gesture)| gesture).collect()
}

/// A `highlight` line. XBoard lets a man go only to these squares, and onto a man of its own colour only if that is red.
pub fn highlight(screen: &Screen, gestures: &[Gesture], is_begun: impl Fn(&&Gesture) -> bool) -> String {
    let targets: Vec<Square> = gestures.iter().filter(is_begun).map(|gesture| gesture.squares.1).collect();
    let colour = |square: Square| if screen.at(square) == Spot::Empty { 'Y' } else { 'R' };
    format!("highlight {}", screen.rows(|square| targets.contains(&square).then(|| colour(square))))
}

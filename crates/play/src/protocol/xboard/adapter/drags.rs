//! The gestures of a position as XBoard allows them: a man is picked up, and put down on another square.

use super::layout::{Layout, Place};
use super::screen::{Ply, Square};
use crate::gesture::{Spot, gestures_for, trail};
use crate::sitting::candidate_steps;
use hensoku_core::board::Cell;
use hensoku_core::game::Game;
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{Step, Tag};
use hensoku_core::ruleset::VerbForm;

/// One way to make a step with the mouse.
#[derive(Clone, Debug)]
pub struct Drag {
    /// A step that shows nothing and has to come first: a roll in analysis, or the acceptance of a proposal.
    implied: Option<Step>,
    pub step: Step,
    /// `None` for a man in hand.
    pub from: Option<Square>,
    pub to: Square,
    /// The letter of what is dropped or promoted to.
    letter: Option<char>,
    /// The drag is only a sign for a step that moves no man.
    is_stand_in: bool,
}

/// A drag among the game's cells.
struct Route {
    from: Option<Cell>,
    to: Cell,
    is_stand_in: bool,
}

impl Drag {
    pub fn steps(&self) -> Vec<Step> {
        match self.implied {
            Some(implied) => vec![implied, self.step],
            None => vec![self.step],
        }
    }

    pub fn is_drop_of(&self, letter: char) -> bool {
        self.from.is_none() && self.letter == Some(letter)
    }
}

/// The drags of the legal steps. Under an umpire `game` is a view, and they are those of the likely tries.
pub fn drags(layout: &Layout, game: &Game) -> Vec<Drag> {
    let steps = candidate_steps(game);
    let mut drags = drags_for(layout, game, &steps);
    if game.is_blind() {
        return drags;
    }

    let screen = layout.open_screen(game);
    for &unseen in steps.iter().filter(|&&step| trail(game.variant.spec(), step).is_empty()) {
        let mut later = game.clone();
        later.play(&[unseen]);
        if later.side_to_act() == game.side_to_act() && layout.open_screen(&later).has_men_of(&screen) {
            let sequels = drags_for(layout, &later, &later.steps());
            drags.extend(sequels.into_iter().map(|sequel| Drag { implied: Some(unseen), ..sequel }));
        }
    }
    drags
}

fn drags_for(layout: &Layout, game: &Game, steps: &[Step]) -> Vec<Drag> {
    let router = Router::new(game, steps);
    let mut drags = Vec::new();
    for &step in steps {
        let new_man = step.kind().map(|kind| Man::new(game.seat_to_act(), kind));
        let letter = new_man.map(|man| layout.pictures.letter(game.variant.spec(), man));
        for route in router.routes(step) {
            // A drag stays on the board where it begins.
            let is_on_second_board = route.from.is_some_and(|from| router.is_on_second_board(from));
            let square = |cell| layout.square(Place { cell, is_on_second_board });
            drags.push(Drag {
                implied: None,
                step,
                from: route.from.map(square),
                to: square(route.to),
                letter,
                is_stand_in: route.is_stand_in,
            });
        }
    }
    drags
}

/// Turns the clicks of a position's gestures into routes.
struct Router<'a> {
    game: &'a Game,
    men: Vec<(Cell, Man)>,
    /// Each step puts a man or a wall on a cell.
    has_only_drops: bool,
    has_only_one_step: bool,
}

impl<'a> Router<'a> {
    fn new(game: &'a Game, steps: &[Step]) -> Self {
        let has_only_drops =
            steps.iter().all(|&step| step.tag() == Tag::Drop || is_verb(game, step, VerbForm::TwoCells));
        Self { game, men: game.men(), has_only_drops, has_only_one_step: steps.len() == 1 }
    }

    fn routes(&self, step: Step) -> Vec<Route> {
        if is_verb(self.game, step, VerbForm::TwoCells) {
            return self.routes_from_any_man(step.to());
        }
        if is_verb(self.game, step, VerbForm::CellTwice) {
            return self.pass_routes();
        }
        // To gate on the rook's cell, the rook goes onto its king.
        if step.tag() == Tag::Castle && step.gate().is_some_and(|gate| gate.cell == step.via()) {
            return vec![Route { from: Some(step.via()), to: step.from(), is_stand_in: false }];
        }

        // XBoard gets one gesture for a step. Where the array is shuffled, a king castles by going onto its rook.
        let gestures = gestures_for(self.game, step);
        let goes_onto_rook = step.tag() == Tag::Castle && self.game.variant.spec().is_shuffled();
        let gesture = if goes_onto_rook { gestures.last() } else { gestures.first() };
        let Some(gesture) = gesture else { return Vec::new() };

        match gesture.clicks[..] {
            [.., Spot::Cell(to)] if step.tag() == Tag::Drop => self.drop_routes(to),
            [Spot::Cell(from), Spot::Cell(to)] if from != to => {
                vec![Route { from: Some(from), to, is_stand_in: false }]
            }
            [.., Spot::Cell(cell)] => self.routes_to_king(cell),
            _ => Vec::new(),
        }
    }

    /// Where there are only drops, any man can be moved to the cell, since the one that is wanted may not be in the
    /// hand on the screen.
    fn drop_routes(&self, to: Cell) -> Vec<Route> {
        let mut routes = Vec::new();
        // XBoard drops only on an empty square.
        if self.men.iter().all(|&(cell, _)| cell != to) {
            routes.push(Route { from: None, to, is_stand_in: false });
        }
        if self.has_only_drops {
            routes.extend(self.routes_from_any_man(to));
        }
        routes
    }

    fn routes_from_any_man(&self, to: Cell) -> Vec<Route> {
        let origins = self.own_men().map(|(cell, _)| cell).filter(|&cell| cell != to);
        origins.map(|from| Route { from: Some(from), to, is_stand_in: true }).collect()
    }

    /// A pass is a man put on the enemy's king, or on any enemy man if there is nothing else to do.
    fn pass_routes(&self) -> Vec<Route> {
        let enemies = self.men.iter().filter(|(_, man)| man.army() != self.game.seat_to_act());
        let targets = enemies.filter(|(_, man)| self.has_only_one_step || man.is(Flag::Royal));
        targets.flat_map(|&(cell, _)| self.routes_from_any_man(cell)).collect()
    }

    /// A man that stays where it is, to turn or to be marked, is put on its own king.
    fn routes_to_king(&self, from: Cell) -> Vec<Route> {
        let spec = self.game.variant.spec();
        match self.own_men().find(|(_, man)| spec.piece(man.kind()).royal) {
            Some((king, _)) => vec![Route { from: Some(from), to: king, is_stand_in: true }],
            None => Vec::new(),
        }
    }

    fn own_men(&self) -> impl Iterator<Item = (Cell, Man)> {
        self.men.iter().copied().filter(|(_, man)| man.army() == self.game.seat_to_act())
    }

    fn is_on_second_board(&self, wanted: Cell) -> bool {
        self.men.iter().any(|&(cell, man)| cell == wanted && man.is(Flag::SecondBoard))
    }
}

/// A wall is a verb of two cells, and a pass has one cell twice.
fn is_verb(game: &Game, step: Step, form: VerbForm) -> bool {
    step.tag() == Tag::Verb && game.variant.spec().verbs[usize::from(step.via())].form == form
}

/// The drags that a ply can mean. On two boards it may end on either, and a suffix counts only if it picks out a
/// promotion.
pub fn meanings(layout: &Layout, game: &Game, ply: Ply) -> Vec<Drag> {
    let (from, to, letter) = match ply {
        Ply::Pass => return Vec::new(),
        Ply::Drop { letter, to } => (None, to, Some(letter)),
        Ply::Move { from, to, suffix } => (Some(from), to, suffix),
    };
    let mut candidates = drags(layout, game);
    candidates.retain(|drag| drag.from == from && layout.cell_at(drag.to) == layout.cell_at(to));

    let has_letter = |drag: &Drag| drag.letter == letter && !drag.is_stand_in;
    if from.is_none() || (letter.is_some() && candidates.iter().any(has_letter)) {
        candidates.retain(has_letter);
    }

    // Of the rolls that allow a step, the first will do.
    let mut meanings: Vec<Drag> = Vec::new();
    for drag in candidates {
        if meanings.iter().all(|earlier| earlier.step != drag.step) {
            meanings.push(drag);
        }
    }
    meanings
}

//! A secret array that a person makes in any order, though the rules take it in a fixed one.

use hensoku_core::board::Region;
use hensoku_core::game::Game;
use hensoku_core::piece::kind_of_letter;
use hensoku_core::position::Step;
use hensoku_core::ruleset::{Attempt, Spec};
use hensoku_core::words::quoted;

/// The word that accepts the array as it stands.
pub const DONE: &str = "done";

/// A change to a secret array that cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum ArrangementError {
    #[error("{} places no man; write, for example, K@g1, or {DONE}", quoted(text))]
    BadDrop { text: String },
    #[error("{} places no man where it may stand; write, for example, K@g1, or {DONE}", quoted(text))]
    BadExchange { text: String },
    #[error("the rules do not allow {} in this array", quoted(text))]
    NotAllowed { text: String },
    #[error("{0}")]
    Forbidden(String),
    #[error("no such man is left to place")]
    NoneLeft,
}

/// Always a whole and legal array, since the men that have not been chosen keep out of the way.
#[derive(Clone)]
pub(super) struct Arrangement {
    /// A drop for each man, in the order that the rules ask for.
    steps: Vec<Step>,
    /// The drops that the person has chosen, from the oldest.
    chosen: Vec<Step>,
    is_accepted: bool,
}

/// The game before one of the array's drops.
struct Stage {
    game: Game,
    legal_steps: Vec<Step>,
}

impl Arrangement {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps, chosen: Vec::new(), is_accepted: false }
    }

    /// Some legal array of the side to act.
    pub fn any(game: &Game) -> Self {
        let mut later = game.clone();
        later.place_first_legal(|side| side == game.side_to_act());
        Self::new(later.steps_in(game.played()..later.played()))
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn chosen(&self) -> &[Step] {
        &self.chosen
    }

    /// Whether the person has accepted the array, or chosen all of it.
    pub fn is_finished(&self) -> bool {
        self.is_accepted || self.chosen.len() == self.steps.len()
    }

    /// Applies drops such as `K@g1`, exchanges such as `e1g1`, and [`DONE`]. An error may leave it half changed.
    pub fn change(&mut self, game: &Game, text: &str) -> Result<(), ArrangementError> {
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            if word.eq_ignore_ascii_case(DONE) {
                self.is_accepted = true;
            } else if word.contains('@') {
                let drop = read_drop(game.variant.spec(), word);
                self.choose(game, drop.ok_or_else(|| ArrangementError::BadDrop { text: word.into() })?, word)?;
            } else {
                self.exchange(game, word)?;
            }
        }
        Ok(())
    }

    /// Chooses a cell for a man that has none yet. An error may leave the array half changed.
    pub fn place(&mut self, game: &Game, drop: Step) -> Result<(), ArrangementError> {
        if self.has_chosen_all_like(drop) {
            return Err(ArrangementError::NoneLeft);
        }
        self.choose(game, drop, &game.step_text(drop))
    }

    /// A choice takes the place of one for the same cell, or else of the oldest of its kind if all those are chosen.
    fn choose(&mut self, game: &Game, drop: Step, text: &str) -> Result<(), ArrangementError> {
        self.chosen.retain(|other| other.to() != drop.to());
        if self.has_chosen_all_like(drop)
            && let Some(oldest) = self.chosen.iter().position(|other| other.kind() == drop.kind())
        {
            self.chosen.remove(oldest);
        }
        self.chosen.push(drop);
        self.steps = self.completed(game).ok_or_else(|| ArrangementError::NotAllowed { text: text.into() })?;
        Ok(())
    }

    fn has_chosen_all_like(&self, drop: Step) -> bool {
        let count_in = |steps: &[Step]| steps.iter().filter(|other| other.kind() == drop.kind()).count();
        count_in(&self.chosen) == count_in(&self.steps)
    }

    /// An array with all the chosen drops, in which the other men stay where they are if they can.
    fn completed(&self, game: &Game) -> Option<Vec<Step>> {
        let is_on_free_cell = |step: &&Step| self.chosen.iter().all(|chosen| chosen.to() != step.to());
        let mut game = game.clone();
        let mut steps = Vec::new();
        while steps.len() < self.steps.len() {
            let legal_steps = game.steps();
            let others = self.steps.iter().chain(&legal_steps).filter(is_on_free_cell);
            let step = *self.chosen.iter().chain(others).find(|step| legal_steps.contains(step))?;
            steps.push(step);
            game.play(&[step]);
        }
        self.chosen.iter().all(|step| steps.contains(step)).then_some(steps)
    }

    /// After an exchange, no man counts as chosen.
    fn exchange(&mut self, game: &Game, text: &str) -> Result<(), ArrangementError> {
        let exchange = self
            .moves_to(game.variant.spec().board.cells)
            .find(|&exchange| game.step_text(exchange).eq_ignore_ascii_case(text))
            .ok_or_else(|| ArrangementError::BadExchange { text: text.into() })?;
        if !self.allows(&self.stages(game), exchange) {
            let reason = self.why_not_exchange(game, exchange);
            return Err(reason.map_or(ArrangementError::NotAllowed { text: text.into() }, ArrangementError::Forbidden));
        }
        self.steps = self.steps_after(exchange);
        self.chosen.clear();
        Ok(())
    }

    /// Why an attempt on the board changes nothing, if there is anything to say.
    pub fn why_not(&self, game: &Game, attempt: Attempt) -> Option<String> {
        let is_placed = |cell| self.steps.iter().any(|drop| drop.to() == cell);
        match attempt {
            Attempt::Move { from, to } if is_placed(from) => self.why_not_exchange(game, Step::plain(from, to)),
            Attempt::Cell(cell) if is_placed(cell) => Some("that man has no other cell to go to".into()),
            Attempt::Cell(cell) | Attempt::Move { from: cell, .. } => {
                let view = game.view_for(game.seat_to_act(), &[]).ok()?;
                let is_fixed = view.men().iter().any(|&(other, _)| other == cell);
                is_fixed.then(|| "that man is no part of the set-up, and stays where it is".into())
            }
            Attempt::Hand(_) | Attempt::Drop { .. } => Some("the men in hand have to wait until play begins".into()),
        }
    }

    /// The reason against the first drop that an exchange makes illegal. It comes from the seat's own view.
    fn why_not_exchange(&self, game: &Game, exchange: Step) -> Option<String> {
        let mut view = game.view_for(game.seat_to_act(), &[]).ok()?;
        for drop in self.steps_after(exchange) {
            if !view.steps().contains(&drop) {
                return view.why_not(Attempt::Drop { kind: drop.kind()?, to: drop.to() }).map(|reason| reason.text);
            }
            view.play(&[drop]);
        }
        None
    }

    /// The moves that leave a legal array, if a man on the target takes the mover's cell.
    pub fn exchanges(&self, game: &Game) -> Vec<Step> {
        let stages = self.stages(game);
        self.candidate_exchanges(&stages).filter(|&exchange| self.allows(&stages, exchange)).collect()
    }

    fn stages(&self, game: &Game) -> Vec<Stage> {
        let mut game = game.clone();
        let mut stages = Vec::new();
        for &step in &self.steps {
            stages.push(Stage { game: game.clone(), legal_steps: game.steps() });
            game.play(&[step]);
        }
        stages
    }

    /// From each man to each other cell on which some man may be placed.
    fn candidate_exchanges(&self, stages: &[Stage]) -> impl Iterator<Item = Step> {
        let zone: Region = stages.iter().flat_map(|stage| &stage.legal_steps).map(|step| step.to()).collect();
        self.moves_to(zone)
    }

    fn moves_to(&self, cells: Region) -> impl Iterator<Item = Step> {
        let moves = self.steps.iter().flat_map(move |drop| cells.iter().map(|to| Step::plain(drop.to(), to)));
        moves.filter(|step| step.from() != step.to())
    }

    /// A large board has thousands of exchanges, so the drops before the first that changes are not played again.
    fn allows(&self, stages: &[Stage], exchange: Step) -> bool {
        let steps = self.steps_after(exchange);
        let first_changed = steps.iter().zip(&self.steps).take_while(|(new, old)| new == old).count();
        let stage = &stages[first_changed];
        if !stage.legal_steps.contains(&steps[first_changed]) {
            return false;
        }

        let mut game = stage.game.clone();
        for next in first_changed + 1..steps.len() {
            game.play(&[steps[next - 1]]);
            if !game.steps().contains(&steps[next]) {
                return false;
            }
        }
        true
    }

    fn steps_after(&self, exchange: Step) -> Vec<Step> {
        let moved = |&drop: &Step| {
            if drop.to() == exchange.from() {
                drop.with_to(exchange.to())
            } else if drop.to() == exchange.to() {
                drop.with_to(exchange.from())
            } else {
                drop
            }
        };
        self.steps.iter().map(moved).collect()
    }
}

fn read_drop(spec: &Spec, text: &str) -> Option<Step> {
    let (letter, cell) = text.split_once('@')?;
    let kind = kind_of_letter(&spec.pieces, letter.parse().ok()?)?;
    Some(Step::drop(kind, spec.board.cell_named(cell)?))
}

//! A secret array that a person makes in any order. It is always complete, since the men not yet placed keep out of the way.

use hensoku_core::board::Region;
use hensoku_core::game::Game;
use hensoku_core::piece::kind_lettered;
use hensoku_core::position::Step;
use hensoku_core::words::quoted;

/// The word that accepts the array as it stands.
pub const DONE: &str = "done";

type Stage = (Game, Vec<Step>);

#[derive(Clone)]
pub struct Arrangement {
    /// In the order that the rules ask for.
    pub steps: Vec<Step>,
    /// Those that the person has chosen, from the oldest.
    chosen: Vec<Step>,
}

impl Arrangement {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps, chosen: Vec::new() }
    }

    /// Returns the array once it is accepted or wholly chosen, and until then no steps.
    pub fn change(&mut self, game: &Game, text: &str) -> Result<Vec<Step>, String> {
        let mut changed = self.clone();
        let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        words.iter().filter(|word| !word.eq_ignore_ascii_case(DONE)).try_for_each(|word| changed.choose(game, word))?;
        *self = changed;
        let is_done = self.chosen.len() == self.steps.len() || words.iter().any(|word| word.eq_ignore_ascii_case(DONE));
        Ok(if is_done { self.steps.clone() } else { Vec::new() })
    }

    /// A choice takes the place of one for the same cell, or else of the oldest of its kind if all those are chosen.
    fn choose(&mut self, game: &Game, text: &str) -> Result<(), String> {
        let spec = game.variant.spec();
        if !text.contains('@') {
            let is_meant = |&exchange: &Step| game.step_text(exchange).eq_ignore_ascii_case(text);
            let stages = self.stages(game);
            let exchange = self
                .moves(&stages)
                .filter(is_meant)
                .find(|&exchange| self.allows(&stages, exchange))
                .ok_or_else(|| {
                    format!("{} places no man where it may stand; write, for example, K@g1, or {DONE}", quoted(text))
                })?;
            *self = Self::new(self.after(exchange));
            return Ok(());
        }
        let read = |(letter, cell): (&str, &str)| {
            Some(Step::drop(kind_lettered(&spec.pieces, letter.parse().ok()?)?, spec.board.cell_named(cell)?))
        };
        let step = text
            .split_once('@')
            .and_then(read)
            .ok_or_else(|| format!("{} places no man; write, for example, K@g1, or {DONE}", quoted(text)))?;
        let is_alike = |other: &Step| other.kind() == step.kind();
        self.chosen.retain(|other| other.to() != step.to());
        let are_all_chosen =
            self.chosen.iter().copied().filter(is_alike).count() == self.steps.iter().copied().filter(is_alike).count();
        if let Some(oldest) = self.chosen.iter().position(is_alike).filter(|_| are_all_chosen) {
            self.chosen.remove(oldest);
        }
        self.chosen.push(step);
        self.steps =
            self.complete(game).ok_or_else(|| format!("the rules do not allow {} in this array", quoted(text)))?;
        Ok(())
    }

    /// The moves that leave a legal array, if a man on the target takes the mover's cell.
    pub fn exchanges(&self, game: &Game) -> Vec<Step> {
        let stages = self.stages(game);
        self.moves(&stages).filter(|&exchange| self.allows(&stages, exchange)).collect()
    }

    /// Before each step, the game and its legal steps.
    fn stages(&self, game: &Game) -> Vec<Stage> {
        let mut game = game.clone();
        let stage = |&step: &Step| {
            let stage = (game.clone(), game.steps());
            game.play(&[step]);
            stage
        };
        self.steps.iter().map(stage).collect()
    }

    /// From each man to each other cell on which some man may be placed.
    fn moves(&self, stages: &[Stage]) -> impl Iterator<Item = Step> {
        let zone: Region = stages.iter().flat_map(|(_, legal)| legal).map(|step| step.to()).collect();
        let moves = self.steps.iter().flat_map(move |step| zone.iter().map(|to| Step::plain(step.to(), to)));
        moves.filter(|step| step.from() != step.to())
    }

    /// There are thousands on a large board, so the steps before the first that changes are not played again.
    fn allows(&self, stages: &[Stage], exchange: Step) -> bool {
        let steps = self.after(exchange);
        let first = steps.iter().zip(&self.steps).take_while(|(new, old)| new == old).count();
        let (game, legal) = &stages[first];
        legal.contains(&steps[first]) && {
            let mut trial = game.clone();
            steps[first..].windows(2).all(|pair| {
                trial.play(&pair[..1]);
                trial.steps().contains(&pair[1])
            })
        }
    }

    fn after(&self, exchange: Step) -> Vec<Step> {
        let moved = |&step: &Step| match step.to() {
            cell if cell == exchange.from() => step.with_to(exchange.to()),
            cell if cell == exchange.to() => step.with_to(exchange.from()),
            _ => step,
        };
        self.steps.iter().map(moved).collect()
    }

    fn complete(&self, game: &Game) -> Option<Vec<Step>> {
        let (mut game, mut steps) = (game.clone(), Vec::new());
        while steps.len() < self.steps.len() {
            let legal = game.steps();
            let is_free = |step: &&Step| self.chosen.iter().all(|chosen| chosen.to() != step.to());
            let step = self
                .chosen
                .iter()
                .chain(self.steps.iter().chain(&legal).filter(is_free))
                .find(|step| legal.contains(step))?;
            steps.push(*step);
            game.play(&[*step]);
        }
        self.chosen.iter().all(|step| steps.contains(step)).then_some(steps)
    }
}

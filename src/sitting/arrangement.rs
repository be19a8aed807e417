//! A secret array that a person makes in any order. It is always complete, since the men not yet placed keep out of the way.

use crate::piece::kind_lettered;
use crate::position::Step;
use crate::record::Record;
use crate::words::quoted;

/// The word that accepts the array as it stands.
pub const DONE: &str = "done";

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
    pub fn change(&mut self, record: &Record, text: &str) -> Result<Vec<Step>, String> {
        let mut changed = self.clone();
        let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        words
            .iter()
            .filter(|word| !word.eq_ignore_ascii_case(DONE))
            .try_for_each(|word| changed.choose(record, word))?;
        *self = changed;
        let is_done = self.chosen.len() == self.steps.len() || words.iter().any(|word| word.eq_ignore_ascii_case(DONE));
        Ok(if is_done { self.steps.clone() } else { Vec::new() })
    }

    /// A choice takes the place of one for the same cell, or else of the oldest of its kind if all those are chosen.
    fn choose(&mut self, record: &Record, text: &str) -> Result<(), String> {
        let spec = record.variant.spec();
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
            self.complete(record).ok_or_else(|| format!("the rules do not allow {} in this array", quoted(text)))?;
        Ok(())
    }

    fn complete(&self, record: &Record) -> Option<Vec<Step>> {
        let (mut record, mut steps) = (record.clone(), Vec::new());
        while steps.len() < self.steps.len() {
            let legal = record.steps();
            let is_free = |step: &&Step| self.chosen.iter().all(|chosen| chosen.to() != step.to());
            let step = self
                .chosen
                .iter()
                .chain(self.steps.iter().chain(&legal).filter(is_free))
                .find(|step| legal.contains(step))?;
            steps.push(*step);
            record.play(&[*step]);
        }
        self.chosen.iter().all(|step| steps.contains(step)).then_some(steps)
    }
}

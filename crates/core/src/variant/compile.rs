//! From a recipe to a game of the right board class.

use super::recipe::Recipe;
use super::{AnyRuleset, Variant, VariantError, layout};
use crate::definition::{DefinitionError, Read};
use crate::piece::Kinds;
use crate::rules::{AnyRule, Aspect};
use crate::ruleset::{Hooks, Outcome, Rule, Ruleset, Spec};
use std::sync::Arc;

impl Recipe {
    pub(super) fn compile(self, shuffled: bool) -> Result<Variant, VariantError> {
        let mut spec = layout::read(&self.settings).map_err(|error| self.blame(error))?;
        let has_check = spec.board.armies().any(|army| spec.starts_with_royal(army));
        let mut rules = Vec::new();
        for rule in &self.rules {
            let declaration = rule.declaration;
            let built = match declaration.needs.contains(&Aspect::Check) && !has_check {
                true => Err(rule.settings.error(format!("the rule {} needs a royal piece", declaration.name))),
                false if spec.board.is_crowded() && !declaration.seats_many => {
                    Err(rule.settings.error(format!("the rule {} is for two players", declaration.name)))
                }
                false => (declaration.build)(&rule.settings, &mut spec),
            };
            rules.push((declaration.hooks, built.map_err(|error| self.blame_part(&rule.part, error))?));
            spec.profile.shortcuts &= declaration.keeps;
            spec.prose.extend(declaration.house.iter().map(|point| format!("House: {point}")));
        }
        if spec.has_chance && spec.profile.vital != Kinds::NONE {
            // A lead in men is worth little where one lucky roll takes the king.
            spec.profile.confidence = 35;
        }
        if spec.board.is_crowded() && !self.rules.iter().any(|rule| rule.declaration.owns.contains(&Aspect::Seats)) {
            let cause = "more than two armies need one of the rules partners, conquest and takeover";
            return Err(self.blame(self.settings.require("board")?.error(cause)));
        }
        if let Some(castling) = spec.castling.as_mut().filter(|_| !spec.board.is_crowded()) {
            castling.shuffled |= shuffled;
        }
        let ruleset = match spec.board.words() {
            1 => self.ruleset(spec, rules, |rule| rule as _).map(AnyRuleset::Small),
            2 => self.ruleset(spec, rules, |rule| rule as _).map(AnyRuleset::Medium),
            _ => self.ruleset(spec, rules, |rule| rule as _).map(AnyRuleset::Large),
        };
        let ruleset = ruleset.map_err(|error| self.blame_part(&self.parts[self.parts.len() - 1].name, error))?;
        let rules = self.rules.iter().map(|rule| rule.declaration).collect();
        Ok(Variant { rules, parts: self.parts, ruleset, settings: self.settings })
    }

    fn ruleset<const W: usize>(
        &self,
        spec: Spec,
        rules: Vec<(Hooks, Arc<dyn AnyRule>)>,
        for_class: fn(Arc<dyn AnyRule>) -> Arc<dyn Rule<W>>,
    ) -> Read<Arc<Ruleset<W>>> {
        let start = self.settings.require("start")?;
        let rules = rules.into_iter().map(|(hooks, rule)| (hooks, for_class(rule))).collect();
        let ruleset = Ruleset::new(spec, rules, start.text()?).map_err(|error| start.error(error))?;
        // One file alone may have any start, since its games can all begin from a FEN.
        if self.parts.len() > 1
            && let Some(Outcome { reason, .. }) = ruleset.outcome(&ruleset.start, 1)
        {
            return Err(start.error(format!("the game would end before its first move ({reason})")));
        }
        Ok(Arc::new(ruleset))
    }

    /// Each game compiles alone, so a fault in a combination is a clash.
    fn blame_part(&self, part: &str, error: DefinitionError) -> VariantError {
        let [first, .., last] = &self.parts[..] else { return self.blame(error) };
        let second = if part == first.name { &last.name } else { part };
        VariantError::Clash { first: first.name.clone(), second: second.into(), reason: error.cause }
    }

    /// An inherited setting that does not fit is the fault of the file that inherits it.
    fn blame(&self, error: DefinitionError) -> VariantError {
        match self.parts[0].setting.get("inherits") {
            Some(parent) if parent.file != error.file => {
                parent.error(format!("an inherited setting does not fit this game, so set it here: {error}")).into()
            }
            _ => error.into(),
        }
    }
}

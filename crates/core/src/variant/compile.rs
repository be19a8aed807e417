//! From a recipe to a ruleset of the right board class.

use super::recipe::{Recipe, RuleChoice};
use super::{AnyRuleset, Variant, VariantError, layout};
use crate::definition::{DefinitionError, Read};
use crate::piece::{Kinds, Piece};
use crate::rules::{AnyRule, Aspect};
use crate::ruleset::{Hooks, Outcome, Rule, Ruleset, Spec};
use std::sync::Arc;

/// `Profile::confidence` where one lucky roll takes the king, so that a lead in men is worth little.
const CONFIDENCE_IN_DICE_REGICIDE: i32 = 35;

/// A rule that has read its settings, before the board class is chosen.
struct BuiltRule {
    hooks: Hooks,
    rule: Arc<dyn AnyRule>,
}

impl Recipe {
    /// With `shuffled`, castling works as in Chess960.
    pub(super) fn compile(self, shuffled: bool) -> Result<Variant, VariantError> {
        let mut spec = layout::read(&self.settings).map_err(|error| self.blame(error))?;
        let rules = self.build_rules(&mut spec)?;

        if spec.has_chance && spec.profile.vital != Kinds::NONE {
            spec.profile.confidence = CONFIDENCE_IN_DICE_REGICIDE;
        }
        // A pawn that is put on the first rank of another level can rise or fall to its own back rank.
        let [_, _, levels] = spec.board.extent;
        if levels > 1 && rules.iter().any(|rule| rule.hooks.intersects(Hooks::DROPS | Hooks::PLACING)) {
            spec.pawns_can_stray = true;
        }
        if spec.board.is_multiplayer() {
            self.require_seat_rule()?;
        } else if let Some(castling) = &mut spec.castling {
            castling.shuffled |= shuffled;
        }

        let ruleset = match spec.board.words() {
            1 => self.ruleset(spec, rules, |rule| rule as _).map(AnyRuleset::Small),
            2 => self.ruleset(spec, rules, |rule| rule as _).map(AnyRuleset::Medium),
            _ => self.ruleset(spec, rules, |rule| rule as _).map(AnyRuleset::Large),
        };
        let last_part = &self.parts[self.parts.len() - 1];
        let ruleset = ruleset.map_err(|error| self.blame_part(&last_part.name, error))?;

        let rules = self.rules.iter().map(|rule| rule.declaration).collect();
        Ok(Variant { rules, parts: self.parts, own_files: Vec::new(), ruleset, settings: self.settings })
    }

    /// Whether each rule accepts the board and the men. It builds no tables, and so costs far less than `compile`.
    pub(super) fn check_rules(&self) -> Result<(), VariantError> {
        let mut spec = layout::read(&self.settings).map_err(|error| self.blame(error))?;
        self.build_rules(&mut spec)?;
        Ok(())
    }

    /// Lets each rule edit the spec, in registry order.
    fn build_rules(&self, spec: &mut Spec) -> Result<Vec<BuiltRule>, VariantError> {
        // Judged before any rule abolishes check.
        let has_royal = spec.board.armies().any(|army| spec.starts_with_royal(army));
        let build = |rule: &RuleChoice| rule.build(spec, has_royal).map_err(|error| self.blame_part(&rule.part, error));
        let rules = self.rules.iter().map(build).collect::<Result<_, _>>()?;
        if !spec.has_hands && spec.pieces.iter().all(Piece::can_only_capture) {
            spec.profile.suit_to_captures_alone();
        }
        Ok(rules)
    }

    fn require_seat_rule(&self) -> Result<(), VariantError> {
        if self.rules.iter().any(|rule| rule.declaration.owns.contains(&Aspect::Seats)) {
            return Ok(());
        }
        let cause = "more than two armies need one of the rules partners, conquest and takeover";
        Err(self.blame(self.settings.require("board")?.error(cause)))
    }

    /// `upcast` picks a rule's implementation for the board class, which code that is generic over `W` cannot do.
    fn ruleset<const W: usize>(
        &self,
        spec: Spec,
        rules: Vec<BuiltRule>,
        upcast: fn(Arc<dyn AnyRule>) -> Arc<dyn Rule<W>>,
    ) -> Read<Arc<Ruleset<W>>> {
        let start = self.settings.require("start")?;
        let rules = rules.into_iter().map(|built| (built.hooks, upcast(built.rule))).collect();
        let ruleset = Ruleset::new(spec, rules, start.text()?).map_err(|error| start.error(error))?;

        // One file alone may have any start, since its games can all begin from a FEN.
        if self.parts.len() > 1
            && let Some(Outcome { reason, .. }) = ruleset.outcome(&ruleset.start, &[])
        {
            return Err(start.error(format!("the game would end before its first move ({reason})")));
        }
        Ok(Arc::new(ruleset))
    }

    /// Each game compiles alone, so an error in a combination is a clash.
    fn blame_part(&self, part: &str, error: DefinitionError) -> VariantError {
        let [first, .., last] = &self.parts[..] else { return self.blame(error) };
        let second = if part == first.name { &last.name } else { part };
        VariantError::Clash { first: first.name.clone(), second: second.into(), reason: error.cause }
    }

    /// An inherited setting that does not fit is an error in the file that inherits it.
    fn blame(&self, error: DefinitionError) -> VariantError {
        match self.parts[0].setting.get("inherits") {
            Some(parent) if parent.file != error.file => {
                parent.error(format!("an inherited setting does not fit this game, so set it here: {error}")).into()
            }
            _ => error.into(),
        }
    }
}

impl RuleChoice {
    fn build(&self, spec: &mut Spec, has_royal: bool) -> Read<BuiltRule> {
        let declaration = self.declaration;
        if declaration.needs.contains(&Aspect::Check) && !has_royal {
            return Err(self.settings.error(format!("the rule {} needs a royal piece", declaration.name)));
        }
        if spec.board.is_multiplayer() && !declaration.allows_many_armies {
            return Err(self.settings.error(format!("the rule {} is for two players", declaration.name)));
        }

        let rule = (declaration.build)(&self.settings, spec)?;
        spec.profile.shortcuts &= declaration.keeps;
        for point in declaration.house_rules {
            spec.explain_house_rule(*point);
        }
        Ok(BuiltRule { hooks: declaration.hooks, rule })
    }
}

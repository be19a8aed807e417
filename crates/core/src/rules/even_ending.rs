//! Small, equal armies draw sooner.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["men", "steps"],
    hooks: Hooks::LACKS_PROGRESS,
    keeps: Shortcuts::all(),
    ..Declaration::new("even_ending", build)
};

struct EvenEnding {
    /// The most men that a side may have.
    men: u32,
    /// The halfmove clock at which the game is drawn.
    steps: u16,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let men = settings.require("men")?.number(1..=128)? as u32;
    let steps = settings.require("steps")?.number(1..=10_000)? as u16;
    spec.explain_detail(format!(
        "Once both sides have {men} men or fewer, the game is drawn after {steps} moves in all without progress."
    ));
    spec.explain_house_rule("For the quick draw with few men, both sides must have the same number of each kind.");
    Ok(Arc::new(EvenEnding { men, steps }))
}

impl<const W: usize> Rule<W> for EvenEnding {
    fn lacks_progress(&self, rules: &Ruleset<W>, pos: &Position<W>) -> bool {
        if pos.halfmove_clock < self.steps || pos.men().count() > 2 * self.men {
            return false;
        }
        let count = |army: Army, kind: Kind| pos.of_kind(rules.move_classes(), kind, pos.army(army)).count();
        rules.spec.kinds().all(|kind| count(Army::WHITE, kind) == count(Army::BLACK, kind))
    }

    fn tell_end(&self, _: &End<W>) -> Option<String> {
        Some(format!("the armies are small and equal, and {} moves brought no progress", self.steps))
    }
}

//! What a rule says about itself, so that the loader can combine it with others.

use crate::definition::{Read, Setting};
use crate::ruleset::{Hooks, Rule, Shortcuts, Spec};
use std::sync::Arc;

/// A rule for every board class.
pub trait AnyRule: Rule<1> + Rule<2> + Rule<4> {}

impl<T: Rule<1> + Rule<2> + Rule<4>> AnyRule for T {}

/// The rule that a `build` function makes, or what is wrong with its settings.
pub type Built = Read<Arc<dyn AnyRule>>;

/// A rule's entry in the registry.
pub struct Declaration {
    /// The rule's key under `[rules]` in a variant file, and the name of its source file.
    pub name: &'static str,
    /// The keys that it accepts there.
    pub settings: &'static [&'static str],
    /// One flag for each hook that the rule writes.
    pub hooks: Hooks,
    /// The search shortcuts that stay sound.
    pub keeps: Shortcuts,
    /// A mate needs a net by the tables, which the problem solver looks for. Steps and checks are at most the tables',
    /// except that a captor may end on any cell, and a king has each quiet move to a cell that they show to be safe.
    pub keeps_mating_nets: bool,
    /// What the rule decides. No other rule may decide the same.
    pub owns: &'static [Aspect],
    /// What no other rule may abolish.
    pub needs: &'static [Aspect],
    /// What a game with this rule lacks.
    pub abolishes: &'static [Aspect],
    /// A board that knows only how the men move, and what check is, can follow the game.
    pub looks_orthodox: bool,
    /// The rule works with more than two armies.
    pub allows_many_armies: bool,
    /// Points that no published source settles.
    pub house_rules: &'static [&'static str],
    /// Reads the settings, edits the spec, and explains the rule in it.
    pub build: fn(&Setting, &mut Spec) -> Built,
}

impl Declaration {
    /// The safe defaults: no shortcut is kept.
    pub const fn new(name: &'static str, build: fn(&Setting, &mut Spec) -> Built) -> Self {
        Self {
            name,
            settings: &[],
            hooks: Hooks::empty(),
            keeps: Shortcuts::empty(),
            keeps_mating_nets: false,
            owns: &[],
            needs: &[],
            abolishes: &[],
            looks_orthodox: false,
            allows_many_armies: false,
            house_rules: &[],
            build,
        }
    }

    /// Why this rule and another cannot be in one game.
    pub(crate) fn conflict(&self, other: &Self) -> Option<Conflict> {
        if let Some(aspect) = first_shared(self.owns, other.owns) {
            return Some(Conflict::BothOwn(aspect));
        }
        self.unmet_need(other).or_else(|| other.unmet_need(self))
    }

    fn unmet_need(&self, other: &Self) -> Option<Conflict> {
        let aspect = first_shared(self.needs, other.abolishes)?;
        Some(Conflict::Abolished { aspect, needed_by: self.name, abolished_by: other.name })
    }
}

fn first_shared(ours: &[Aspect], theirs: &[Aspect]) -> Option<Aspect> {
    ours.iter().copied().find(|aspect| theirs.contains(aspect))
}

/// Why two rules cannot be in one game.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Conflict {
    #[error("both decide {}", .0.description())]
    BothOwn(Aspect),
    #[error("the rule {needed_by} needs {}, which {abolished_by} abolishes", .aspect.description())]
    Abolished { aspect: Aspect, needed_by: &'static str, abolished_by: &'static str },
}

/// A part of the rules over which two rules can conflict. `description` says what each one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Check,
    /// Check on men that only a rule makes royal.
    Royalty,
    Attacks,
    Checking,
    /// Whether a captured man comes back to the board.
    Victim,
    /// Whether a captured man that does not goes to a hand.
    Captive,
    Captor,
    Turn,
    NoMove,
    LastMan,
    Secrets,
    Start,
    Hands,
    Seats,
    PlainMoves,
}

impl Aspect {
    fn description(self) -> &'static str {
        match self {
            Self::Check => "a king that can be checked",
            Self::Royalty => "men that can be checked",
            Self::Attacks => "which attacks count as check",
            Self::Checking => "what giving check leads to",
            Self::Victim | Self::Captive => "what becomes of a captured man",
            Self::Captor => "what becomes of a man that captures",
            Self::Turn => "what a turn consists of",
            Self::NoMove => "who wins when a player cannot move",
            Self::Secrets => "what a player may see",
            Self::Start => "how the men come to their first cells",
            Self::Hands => "what is done with the men in hand",
            Self::Seats => "what becomes of a player who cannot go on",
            Self::PlainMoves => "men that only go from cell to cell and capture there",
            Self::LastMan => "who wins when a player runs out of men",
        }
    }
}

/// For a rule whose whole work is to edit the spec.
pub struct NoHooks;

impl<const W: usize> Rule<W> for NoHooks {}

/// `Hooks::A | Hooks::B`, in a constant.
macro_rules! all_of {
    ($set:ident: $($member:ident),+) => { $set::empty()$(.union($set::$member))+ };
}

pub(super) use all_of;

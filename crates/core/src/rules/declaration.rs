//! What a rule says about itself, so that the loader can combine it with others.

use crate::definition::{Read, Setting};
use crate::ruleset::{Hooks, Rule, Shortcuts, Spec};
use std::sync::Arc;

/// A rule for every board class.
pub trait AnyRule: Rule<1> + Rule<2> + Rule<4> {}

impl<T: Rule<1> + Rule<2> + Rule<4>> AnyRule for T {}

pub type Built = Read<Arc<dyn AnyRule>>;

pub struct Declaration {
    /// Its key under `[rules]` in a variant file.
    pub name: &'static str,
    /// The keys that it accepts there.
    pub settings: &'static [&'static str],
    pub hooks: Hooks,
    /// The search shortcuts that stay sound.
    pub keeps: Shortcuts,
    /// What it decides. No other rule may decide the same.
    pub owns: &'static [Aspect],
    pub needs: &'static [Aspect],
    pub abolishes: &'static [Aspect],
    /// A board that knows only how the men move, and what check is, can follow the game.
    pub looks_orthodox: bool,
    /// It works with more than two armies.
    pub seats_many: bool,
    /// Points that no published source settles.
    pub house: &'static [&'static str],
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
            owns: &[],
            needs: &[],
            abolishes: &[],
            looks_orthodox: false,
            seats_many: false,
            house: &[],
            build,
        }
    }

    /// Why this rule and another cannot be in one game.
    pub fn clash(&self, other: &Self) -> Option<String> {
        let shared = |a: &[Aspect], b: &[Aspect]| a.iter().find(|aspect| b.contains(aspect)).map(|a| a.words());
        let lack = |a: &Self, b: &Self| {
            shared(a.needs, b.abolishes)
                .map(|aspect| format!("the rule {} needs {aspect}, which {} abolishes", a.name, b.name))
        };
        let contest = shared(self.owns, other.owns).map(|aspect| format!("both decide {aspect}"));
        contest.or_else(|| lack(self, other)).or_else(|| lack(other, self))
    }
}

/// A part of the rules that two rules may fall out over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Check,
    Attacks,
    Checking,
    Victim,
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
    fn words(self) -> &'static str {
        match self {
            Self::Check => "a king that can be checked",
            Self::Attacks => "which attacks count as check",
            Self::Checking => "what giving check leads to",
            Self::Victim => "what becomes of a captured man",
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

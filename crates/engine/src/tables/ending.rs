//! An ending: the men of both sides, written as in `KQvKR`.

use super::error::TableError;
use super::state::State;
use hensoku_core::board::Army;
use hensoku_core::piece::{Flag, Kind, Man};
use hensoku_core::ruleset::Spec;
use hensoku_core::variant::{Variant, with_ruleset};
use hensoku_core::words::quoted;

/// The kinds of White's men and of Black's, each from the last in the game's order to the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending([Vec<Kind>; 2]);

impl Ending {
    fn new(mut sides: [Vec<Kind>; 2]) -> Self {
        for kinds in &mut sides {
            kinds.sort_by(|a, b| b.cmp(a));
        }
        Self(sides)
    }

    pub(super) fn of(men: impl Iterator<Item = Man> + Clone) -> Self {
        let kinds_of = |army: Army| men.clone().filter(|man| man.army() == army).map(Man::kind).collect();
        Self::new([Army::WHITE, Army::BLACK].map(kinds_of))
    }

    /// Reads a name. The letters may be in either case, unless the game has a man called V.
    pub fn parse(spec: &Spec, text: &str) -> Result<Self, TableError> {
        let sides = text.split_once('v').or_else(|| text.split_once('V'));
        let Some((white, black)) = sides.filter(|(white, black)| !white.is_empty() && !black.is_empty()) else {
            return Err(TableError::Spelling(quoted(text)));
        };
        if let (Some(white), Some(black)) = (read_kinds(spec, white), read_kinds(spec, black)) {
            return Ok(Self::new([white, black]));
        }
        let known: Vec<&str> = spec.kinds().map(|kind| symbol(spec, kind)).collect();
        Err(TableError::UnknownMan { ending: quoted(text), known: known.join(" ") })
    }

    /// Every ending of a game that has up to so many men, the smallest first.
    pub fn all(variant: &Variant, max_men: usize) -> Vec<Self> {
        let spec = variant.spec();
        let [whites, blacks] = [Army::WHITE, Army::BLACK].map(|army| armies(spec, army, max_men.saturating_sub(1)));
        let mut endings = Vec::new();
        for white in &whites {
            let fitting = blacks.iter().take_while(|black| white.len() + black.len() <= max_men);
            endings.extend(fitting.map(|black| Self::new([white.clone(), black.clone()])));
        }
        endings.retain(
            |ending| with_ruleset!(&variant.ruleset, rules => State::first(rules, ending).arises(rules).is_ok()),
        );
        endings.sort_by_key(Self::size);
        endings
    }

    /// How many men there are.
    pub fn size(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn name(&self, spec: &Spec) -> String {
        let side_text = |kinds: &Vec<Kind>| {
            let mut kinds = kinds.clone();
            kinds.sort_by_key(|&kind| !is_king(spec, kind));
            kinds.iter().map(|&kind| symbol(spec, kind)).collect::<String>()
        };
        self.0.each_ref().map(side_text).join("v")
    }

    pub(super) fn men(&self, spec: &Spec) -> Vec<Man> {
        let mut men = Vec::new();
        for (army, kinds) in spec.board.armies().zip(&self.0) {
            men.extend(kinds.iter().map(|&kind| Man::new(army, kind).with(Flag::Royal, spec.piece(kind).royal)));
        }
        men
    }

    /// Whether Black has more men, or later ones. Tables are by custom made with White as the stronger side.
    pub(super) fn favours_black(&self) -> bool {
        let [white, black] = &self.0;
        (white.len(), white) < (black.len(), black)
    }
}

fn symbol(spec: &Spec, kind: Kind) -> &str {
    &spec.piece(kind).symbol
}

fn read_kinds(spec: &Spec, text: &str) -> Option<Vec<Kind>> {
    let text = text.to_ascii_uppercase();
    let mut rest = text.as_str();
    let mut kinds = Vec::new();
    while !rest.is_empty() {
        let matches = spec.kinds().filter_map(|kind| Some((kind, rest.strip_prefix(symbol(spec, kind))?)));
        let (kind, after) = matches.min_by_key(|(_, after)| after.len())?;
        kinds.push(kind);
        rest = after;
    }
    Some(kinds)
}

/// Whether the game ends when a man of this kind is lost.
fn is_king(spec: &Spec, kind: Kind) -> bool {
    spec.piece(kind).royal || spec.profile.vital.contains(kind)
}

/// All that an army can be left with, in up to so many men, the smallest first.
fn armies(spec: &Spec, army: Army, max_men: usize) -> Vec<Vec<Kind>> {
    let men = spec.array.iter().map(|(_, man)| man).chain(&spec.reserve);
    let starts: Vec<Kind> = men.filter(|man| man.army() == army).map(|man| man.kind()).collect();
    let is_promotion = |kind: Kind| spec.pieces.iter().any(|piece| piece.promotion.kinds.contains(kind));
    let may_have = |kind: Kind| spec.has_hands || starts.contains(&kind) || is_promotion(kind);
    let others: Vec<Kind> = spec.kinds().filter(|&kind| may_have(kind) && !is_king(spec, kind)).collect();
    let kings: Vec<Kind> = spec.kinds().filter(|&kind| is_king(spec, kind) && starts.contains(&kind)).collect();

    let mut armies = vec![kings.clone()];
    let mut next = 0;
    while let Some(smaller) = armies.get(next).filter(|kinds| kinds.len() < max_men).cloned() {
        let least = smaller[kings.len()..].last().copied().unwrap_or(0);
        armies.extend(others.iter().filter(|&&kind| kind >= least).map(|&kind| [&smaller[..], &[kind]].concat()));
        next += 1;
    }
    armies.retain(|kinds| !kinds.is_empty());
    armies
}

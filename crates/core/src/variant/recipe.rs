//! Inheritance and combination: from a name to one tree of settings and a list of rules.

use super::listing::OWN_KEYS;
use super::{Catalogue, DEFAULT_GAME, Listing, VariantError};
use crate::definition::{Read, Setting};
use crate::rules::{Declaration, REGISTRY};

const MAX_GENERATIONS: usize = 32;

/// The keys that give a game a board or an army of its own.
const ARMY_KEYS: [&str; 3] = ["board", "pieces", "start"];

/// All that is needed to compile a game.
#[derive(Clone)]
pub(super) struct Recipe {
    pub parts: Vec<Listing>,
    /// The first part's settings, with all that it inherits.
    pub settings: Setting,
    /// In registry order.
    pub rules: Vec<RuleChoice>,
    /// The game has another board or army than chess.
    has_own_army: bool,
}

/// A rule that a game switches on.
#[derive(Clone)]
pub(super) struct RuleChoice {
    pub declaration: &'static Declaration,
    pub settings: Setting,
    /// The name of the part that brings the rule.
    pub part: String,
}

impl Catalogue {
    /// A game's settings with all that it inherits. They tell much of it, at a small part of the cost of compiling it.
    pub fn settings_of(&self, name: &str) -> Result<Setting, VariantError> {
        Ok(self.recipe(name, &mut Vec::new())?.settings)
    }

    /// `heirs` are the games that wait for this one as their parent.
    pub(super) fn recipe<'a>(&'a self, name: &str, heirs: &mut Vec<&'a Listing>) -> Result<Recipe, VariantError> {
        let heir = heirs.last().copied();
        let mut listings = Vec::new();
        for name in name.split('+') {
            listings.extend(self.find_parts(name, heir)?);
        }
        listings[1..].sort_by_key(|listing| &listing.name);

        let mut recipe = self.inherit(listings[0], heirs)?;
        for listing in &listings[1..] {
            recipe.add(self.inherit(listing, heirs)?)?;
        }
        Ok(recipe)
    }

    /// One game's recipe: its own settings laid over its parent's.
    fn inherit<'a>(&'a self, listing: &'a Listing, heirs: &mut Vec<&'a Listing>) -> Result<Recipe, VariantError> {
        if let Some(refusal) = listing.refusal() {
            return Err(refusal.clone().into());
        }
        let mut own = Setting::clone(&listing.setting);
        for key in OWN_KEYS {
            own.remove(key);
        }
        let Some(parent) = listing.setting.get("inherits") else {
            return Recipe::new(listing, own, listing.name != DEFAULT_GAME);
        };

        push_heir(heirs, listing, parent)?;
        let mut recipe = self.recipe(parent.text()?, heirs).map_err(|error| match error {
            VariantError::Definition(_) => error,
            _ => parent.error(error).into(),
        })?;
        heirs.pop();

        let changes_army = ARMY_KEYS.iter().any(|key| own.get(key).is_some());
        recipe.settings.overlay(&own);
        Recipe::new(listing, recipe.settings, recipe.has_own_army || changes_army)
    }
}

/// Adds a game to those that wait for a parent, unless the chain would be circular or too long.
fn push_heir<'a>(heirs: &mut Vec<&'a Listing>, listing: &'a Listing, parent: &Setting) -> Read<()> {
    let is_cycle = heirs.iter().any(|&heir| std::ptr::eq(heir, listing));
    heirs.push(listing);

    let cause = if is_cycle {
        "a cycle of inheritance".into()
    } else if heirs.len() > MAX_GENERATIONS {
        format!("more than {MAX_GENERATIONS} generations")
    } else {
        return Ok(());
    };
    let names: Vec<&str> = heirs.iter().map(|heir| heir.name.as_str()).collect();
    Err(parent.error(format!("{cause}: {}", names.join(" inherits "))))
}

/// Reads the table `[rules]`.
fn read_rules(table: &Setting, listing: &Listing) -> Read<Vec<RuleChoice>> {
    let known: Vec<&str> = REGISTRY.iter().map(|rule| rule.name).collect();
    table.allow(&known)?;

    let mut rules: Vec<RuleChoice> = Vec::new();
    for declaration in REGISTRY {
        let Some(setting) = table.enabled(declaration.name) else { continue };
        let settings = setting.as_settings();
        settings.allow(declaration.settings)?;

        for earlier in &rules {
            if let Some(conflict) = earlier.declaration.conflict(declaration) {
                // The error points at the game's own file, and not at an ancestor's.
                let blamed = if setting.file == listing.setting.file { setting } else { &earlier.settings };
                let names = format!("{} and {}", earlier.declaration.name, declaration.name);
                return Err(blamed.error(format!("the rules {names} cannot be combined: {conflict}")));
            }
        }
        rules.push(RuleChoice { declaration, settings, part: listing.name.clone() });
    }
    Ok(rules)
}

impl Recipe {
    fn new(listing: &Listing, settings: Setting, has_own_army: bool) -> Result<Self, VariantError> {
        let rules = match settings.enabled("rules") {
            Some(table) => read_rules(table, listing)?,
            None => Vec::new(),
        };
        Ok(Self { parts: vec![listing.clone()], settings, rules, has_own_army })
    }

    /// Whether the game brings rules and nothing else, so that it can follow a `+`.
    pub(super) fn can_be_added(&self) -> bool {
        !self.has_own_army && !self.rules.is_empty()
    }

    /// Adds the rules of another game.
    pub(super) fn add(&mut self, other: Recipe) -> Result<(), VariantError> {
        let second = other.parts[0].name.clone();
        if !other.can_be_added() {
            let reason = format!("{second} brings a board and an army, which only the first name can do");
            return Err(VariantError::Clash { first: self.parts[0].name.clone(), second, reason });
        }

        for rule in other.rules {
            for own in &self.rules {
                if let Some(reason) = own.clash_reason(&rule) {
                    return Err(VariantError::Clash { first: own.part.clone(), second, reason });
                }
            }
            if !self.rules.iter().any(|own| own.is_same_rule(&rule)) {
                self.settings.insert(&["rules", rule.declaration.name], &rule.settings);
                self.rules.push(rule);
            }
        }
        self.rules.sort_by_key(|rule| REGISTRY.iter().position(|known| known.name == rule.declaration.name));

        if self.parts.iter().all(|part| part.name != second) {
            self.parts.extend(other.parts);
        }
        Ok(())
    }
}

impl RuleChoice {
    fn is_same_rule(&self, other: &Self) -> bool {
        self.declaration.name == other.declaration.name
    }

    /// Why two games' rules cannot be in one game.
    fn clash_reason(&self, other: &Self) -> Option<String> {
        if !self.is_same_rule(other) {
            return self.declaration.conflict(other.declaration).map(|conflict| conflict.to_string());
        }
        if self.settings != other.settings {
            return Some(format!("they set the rule {} differently", self.declaration.name));
        }
        None
    }
}

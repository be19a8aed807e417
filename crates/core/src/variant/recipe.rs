//! Inheritance and combination: from a name to one tree of settings and a list of rules.

use super::catalogue::OWN_KEYS;
use super::{Catalogue, Listing, VariantError};
use crate::definition::Setting;
use crate::rules::{Declaration, REGISTRY};

const LONGEST_LINEAGE: usize = 32;

/// All that is needed to compile a game.
pub struct Recipe {
    pub parts: Vec<Listing>,
    /// The first part's settings, with all that it inherits.
    pub settings: Setting,
    /// In registry order.
    pub rules: Vec<Ingredient>,
    /// It changes the board or the army of the game that its lineage starts from.
    has_own_army: bool,
}

pub struct Ingredient {
    pub declaration: &'static Declaration,
    pub settings: Setting,
    /// The part that brings it.
    pub part: String,
}

impl Catalogue {
    /// `heirs` are the games that wait for this one as their parent.
    pub(super) fn recipe<'a>(&'a self, name: &str, heirs: &mut Vec<&'a Listing>) -> Result<Recipe, VariantError> {
        let heir = heirs.last().copied();
        let mut listings = name.split('+').map(|name| self.find(name, heir)).collect::<Result<Vec<_>, _>>()?;
        listings[1..].sort_by_key(|listing| &listing.name);
        let mut recipe = self.inherit(listings[0], heirs)?;
        for listing in &listings[1..] {
            recipe.add(self.inherit(listing, heirs)?)?;
        }
        Ok(recipe)
    }

    fn inherit<'a>(&'a self, listing: &'a Listing, heirs: &mut Vec<&'a Listing>) -> Result<Recipe, VariantError> {
        let mut own = Setting::clone(&listing.setting);
        OWN_KEYS.iter().for_each(|key| own.remove(key));
        let Some(parent) = listing.setting.get("inherits") else { return Recipe::new(listing, own, false) };
        let is_cycle = heirs.iter().any(|&heir| std::ptr::eq(heir, listing));
        heirs.push(listing);
        if is_cycle || heirs.len() > LONGEST_LINEAGE {
            let fault = if is_cycle {
                "a cycle of inheritance".into()
            } else {
                format!("more than {LONGEST_LINEAGE} generations")
            };
            let lineage: Vec<&str> = heirs.iter().map(|heir| heir.name.as_str()).collect();
            return Err(parent.error(format!("{fault}: {}", lineage.join(" inherits "))).into());
        }
        let mut recipe = self.recipe(parent.text()?, heirs).map_err(|error| match error {
            VariantError::Definition(_) => error,
            _ => parent.error(error).into(),
        })?;
        heirs.pop();
        let changes_army = ["board", "pieces", "start"].iter().any(|key| own.get(key).is_some());
        recipe.settings.overlay(&own);
        Recipe::new(listing, recipe.settings, recipe.has_own_army || changes_army)
    }
}

impl Recipe {
    fn new(listing: &Listing, settings: Setting, has_own_army: bool) -> Result<Self, VariantError> {
        let mut rules: Vec<Ingredient> = Vec::new();
        if let Some(table) = settings.enabled("rules") {
            table.allow(&REGISTRY.iter().map(|rule| rule.name).collect::<Vec<_>>())?;
            for (declaration, setting) in REGISTRY.iter().filter_map(|rule| Some((rule, table.enabled(rule.name)?))) {
                setting.as_settings().allow(declaration.settings)?;
                for earlier in &rules {
                    if let Some(reason) = earlier.declaration.clash(declaration) {
                        let setting = if setting.file == listing.setting.file { setting } else { &earlier.settings };
                        let names = format!("{} and {}", earlier.declaration.name, declaration.name);
                        return Err(setting.error(format!("the rules {names} cannot be combined: {reason}")).into());
                    }
                }
                rules.push(Ingredient { declaration, settings: setting.as_settings(), part: listing.name.clone() });
            }
        }
        Ok(Self { parts: vec![listing.clone()], settings, rules, has_own_army })
    }

    /// Adds the rules of another game.
    fn add(&mut self, other: Recipe) -> Result<(), VariantError> {
        let (first, second) = (self.parts[0].name.clone(), &other.parts[0].name);
        let clash =
            |first: &str, reason: String| VariantError::Clash { first: first.into(), second: second.clone(), reason };
        if other.has_own_army || other.rules.is_empty() {
            return Err(clash(
                &first,
                format!("{second} brings a board and an army, which only the first name can do"),
            ));
        }
        for rule in other.rules {
            let is_same = |own: &Ingredient| own.declaration.name == rule.declaration.name;
            for own in &self.rules {
                let reason = match is_same(own) {
                    true => (own.settings != rule.settings)
                        .then(|| format!("they set the rule {} differently", own.declaration.name)),
                    false => own.declaration.clash(rule.declaration),
                };
                if let Some(reason) = reason {
                    return Err(clash(&own.part, reason));
                }
            }
            if !self.rules.iter().any(is_same) {
                self.settings.insert(&["rules", rule.declaration.name], &rule.settings);
                self.rules.push(rule);
            }
        }
        self.rules.sort_by_key(|rule| REGISTRY.iter().position(|known| known.name == rule.declaration.name));
        if self.parts.iter().all(|part| part.name != *second) {
            self.parts.extend(other.parts);
        }
        Ok(())
    }
}

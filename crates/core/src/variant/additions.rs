//! The games whose rules can be added to another, and why some of them do not fit it.

use super::recipe::Recipe;
use super::{Catalogue, Listing, VariantError};

/// A game that brings only rules, as a choice for one that is being put together.
#[derive(Debug)]
pub struct Addition<'a> {
    pub listing: &'a Listing,
    pub fit: Fit,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fit {
    /// It is one of the names after a `+`.
    Added,
    Fits,
    /// `with` is the title of the part that it does not go with.
    Clashes {
        with: String,
        reason: String,
    },
}

impl Catalogue {
    /// Every game that could follow `name` after a `+`, but for those whose rules it has already.
    ///
    /// No tables are built, so the rare fault that shows only in the start position is left for `load` to find.
    pub fn additions(&self, name: &str) -> Result<Vec<Addition<'_>>, VariantError> {
        let base = self.recipe(name, &mut Vec::new())?;
        let mut additions = Vec::new();
        for listing in self.listings() {
            // A section of a `variants.ini` may be faulty without harm to the others.
            let Ok(other) = self.recipe(&listing.name, &mut Vec::new()) else { continue };
            if other.can_be_added()
                && let Some(fit) = fit_of(&base, other)
            {
                additions.push(Addition { listing, fit });
            }
        }
        Ok(additions)
    }
}

/// `None` if `other` would change nothing.
fn fit_of(base: &Recipe, other: Recipe) -> Option<Fit> {
    if base.parts[1..].iter().any(|part| part.name == other.parts[0].name) {
        return Some(Fit::Added);
    }

    let mut combined = base.clone();
    if let Err(error) = combined.add(other) {
        return Some(clash(base, error));
    }
    if combined.rules.len() == base.rules.len() {
        return None;
    }
    Some(combined.check_rules().map_or_else(|error| clash(base, error), |()| Fit::Fits))
}

fn clash(base: &Recipe, error: VariantError) -> Fit {
    let VariantError::Clash { first, second, reason } = error else {
        return Fit::Clashes { with: base.parts[0].title.clone(), reason: error.to_string() };
    };
    let part_named = |name: &str| base.parts.iter().find(|part| part.name == name);
    let part = part_named(&second).or_else(|| part_named(&first)).unwrap_or(&base.parts[0]);
    // The rules are named by their keys, which read well enough as words.
    Fit::Clashes { with: part.title.clone(), reason: reason.replace('_', " ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(game: &str, addition: &str) -> Option<Fit> {
        let catalogue = Catalogue::default();
        let additions = catalogue.additions(game).unwrap();
        additions.into_iter().find(|other| other.listing.name == addition).map(|found| found.fit)
    }

    #[test]
    fn only_games_that_bring_new_rules_are_offered() {
        assert_eq!(fit("capablanca", "crazyhouse"), Some(Fit::Fits));
        assert_eq!(fit("capablanca+crazyhouse", "crazyhouse"), Some(Fit::Added));
        assert_eq!(fit("capahouse", "crazyhouse"), None);
        assert_eq!(fit("circe", "glinski"), None);
    }

    #[test]
    fn a_clash_names_the_part_that_is_in_the_way() {
        let reason = "both decide what becomes of a man that captures".into();
        let clash = Fit::Clashes { with: "Kamikaze chess".into(), reason };
        assert_eq!(fit("capablanca+kamikaze", "frankfurt"), Some(clash));
    }

    #[test]
    fn what_fits_loads_and_what_clashes_does_not() {
        let catalogue = Catalogue::default();
        for game in ["glinski+atomic", "fourhanded", "minishogi"] {
            for Addition { listing, fit } in catalogue.additions(game).unwrap() {
                let loads = catalogue.load(&format!("{game}+{}", listing.name), false).is_ok();
                assert_eq!(loads, !matches!(fit, Fit::Clashes { .. }), "{game}+{}", listing.name);
            }
        }
    }
}

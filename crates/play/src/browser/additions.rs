//! The rules that the page offers to add to a game.

use super::SetupError;
use super::setup::MAX_NAME_LENGTH;
use hensoku_core::english::capitalised;
use hensoku_core::variant::{Addition, Catalogue, Fit};
use serde::Serialize;

#[derive(Serialize)]
pub struct PageAddition {
    name: String,
    title: String,
    summary: String,
    /// It is part of the game already.
    added: bool,
    /// Why it cannot be, as a sentence.
    clash: Option<String>,
}

/// By title.
pub fn additions(catalogue: &Catalogue, name: &str) -> Result<Vec<PageAddition>, SetupError> {
    if name.len() > MAX_NAME_LENGTH {
        return Err(SetupError::NameTooLong);
    }
    let mut additions: Vec<PageAddition> = catalogue.additions(name)?.into_iter().map(page_addition).collect();
    additions.sort_by_cached_key(|addition| addition.title.to_lowercase());
    Ok(additions)
}

fn page_addition(Addition { listing, fit }: Addition) -> PageAddition {
    let clash = match &fit {
        Fit::Clashes { with, reason } => {
            // What follows a semicolon is advice for the author of a variant file.
            let cause = reason.split_once("; ").map_or(reason.as_str(), |(cause, _)| cause);
            Some(format!("Not with {with}. {}.", capitalised(cause)))
        }
        Fit::Added | Fit::Fits => None,
    };
    PageAddition {
        name: listing.name.clone(),
        title: listing.title.clone(),
        summary: listing.summary.clone(),
        added: fit == Fit::Added,
        clash,
    }
}

//! The built-in games that have no network of their own, and play with that of a near relative.

const LOANS: &str = include_str!("../../loans.txt");

/// Each borrower, with its lender.
pub fn loans() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = LOANS.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    lines.flat_map(|(lender, borrowers)| borrowers.split_whitespace().map(move |borrower| (borrower, lender)))
}

pub fn lender_of(game: &str) -> Option<&'static str> {
    loans().find_map(|(borrower, lender)| (borrower == game).then_some(lender))
}

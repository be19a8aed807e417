//! The built-in games that have no network of their own, and play with that of a near relative.
//!
//! Each loan has clearly won a match against the derived evaluation. Many that look as likely lose it, above all
//! where the borrower has a man that the lender lacks.

/// Each lender, with its borrowers.
pub const LOANS: &[(&str, &[&str])] = &[
    ("atomic", &["nocheckatomic"]),
    ("capablanca", &["caparandom", "centaur", "embassy"]),
    ("chess", &["armageddon", "berolina", "coregal", "georgian", "nocastle"]),
    ("chess", &["pawnback", "pawnsideways", "placement", "raazuvaa", "torpedo"]),
    ("crazyhouse", &["capahouse", "chessgi", "loop", "shouse"]),
    ("janggi", &["janggicasual", "janggimodern", "janggitraditional"]),
    ("makruk", &["cambodian", "sittuyin"]),
];

pub fn lender_of(game: &str) -> Option<&'static str> {
    LOANS.iter().find(|(_, borrowers)| borrowers.contains(&game)).map(|&(lender, _)| lender)
}

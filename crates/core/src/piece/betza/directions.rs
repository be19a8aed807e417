//! Betza's direction letters: `f`, `b`, `l` and `r`; `v` and `s` for both ways along an axis; and `h` for a half.

use crate::board::Vector;

pub(super) const DIRECTIONS: &str = "fblrvsh";

/// Whether the direction letters select a vector. No letters at all select every vector.
pub(super) fn select(letters: &[char], vector: Vector) -> bool {
    // Off the straight lines, two letters may name one direction.
    let is_oblique = vector[0] != 0 && vector[1] != 0;

    let mut rest = letters;
    while let Some((&first, tail)) = rest.split_first() {
        let is_selected = match tail {
            &[second, ..] if is_oblique && is_pair(first, second) => {
                rest = &tail[1..];
                pair_selects(first, second, vector)
            }
            _ => {
                rest = tail;
                leans(first, vector) && is_mostly_along(first, vector)
            }
        };
        if is_selected {
            return true;
        }
    }
    letters.is_empty()
}

/// Whether two letters name one direction, as `fh`, `ff` and `fl` do.
fn is_pair(first: char, second: char) -> bool {
    second == 'h' || second == first || is_vertical(second) != is_vertical(first)
}

fn pair_selects(first: char, second: char, vector: Vector) -> bool {
    if second == 'h' {
        return leans(first, vector);
    }
    let main_axis = if matches!(second, 'v' | 's') { second } else { first };
    leans(first, vector) && leans(second, vector) && is_mostly_along(main_axis, vector)
}

/// Whether a vector goes a letter's way at all.
fn leans(letter: char, [x, y, _]: Vector) -> bool {
    match letter {
        'f' => y > 0,
        'b' => y < 0,
        'l' => x < 0,
        'r' => x > 0,
        'v' => y != 0,
        's' => x != 0,
        _ => false,
    }
}

/// Whether a vector goes at least as far along a letter's axis as across it.
fn is_mostly_along(letter: char, [x, y, _]: Vector) -> bool {
    if is_vertical(letter) { y.abs() >= x.abs() } else { x.abs() >= y.abs() }
}

fn is_vertical(letter: char) -> bool {
    matches!(letter, 'f' | 'b' | 'v')
}

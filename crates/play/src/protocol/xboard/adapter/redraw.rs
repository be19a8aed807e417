//! The plies that turn one screen into another.

use super::screen::{Contents, ERASER, POINTER, Ply, Screen, Square};

/// Chooses greedily, a ply at a time. The same screens always give the same plies, so another engine can follow.
pub fn redraw(screen: &Screen, wanted: &Screen) -> Vec<Ply> {
    let mut screen = screen.clone();
    let mut plies = Vec::new();
    while !screen.has_men_of(wanted) || screen.colour_to_move != wanted.colour_to_move {
        let ply = best_ply(&screen, wanted).or_else(|| drop_eraser(&screen, wanted)).unwrap_or(Ply::Pass);
        // Neither colour can do anything. Only a full board, or a hole that a person has filled, can come to this.
        if ply == Ply::Pass && plies.ends_with(&[Ply::Pass; 2]) {
            plies.truncate(plies.len() - 2);
            if screen.colour_to_move != wanted.colour_to_move {
                plies.push(Ply::Pass);
            }
            break;
        }
        screen = screen.after(ply);
        plies.push(ply);
    }
    plies
}

/// A man that cannot be moved has to be erased by another, which is dropped for that.
fn drop_eraser(screen: &Screen, wanted: &Screen) -> Option<Ply> {
    let wrong_men: Vec<Square> = wrong_squares(screen, wanted).filter(|&square| screen.at(square).is_man()).collect();
    if wrong_men.is_empty() || !wrong_men.iter().all(|square| square.is_stuck()) {
        return None;
    }
    let to = screen.empty_squares().filter(|square| !square.is_stuck()).last()?;
    Some(Ply::Drop { letter: POINTER, to })
}

fn wrong_squares(screen: &Screen, wanted: &Screen) -> impl Iterator<Item = Square> {
    screen.squares().filter(|&square| screen.at(square) != wanted.at(square))
}

/// How many men have to go, and how many have to come.
fn distance(screen: &Screen, wanted: &Screen) -> usize {
    let contents = wrong_squares(screen, wanted).flat_map(|square| [screen.at(square), wanted.at(square)]);
    contents.filter(|contents| contents.is_man()).count()
}

/// The sure ply that brings the screen nearest. Among equals a plain move wins, and then the first.
fn best_ply(screen: &Screen, wanted: &Screen) -> Option<Ply> {
    let distance_now = distance(screen, wanted);
    let progress = |ply| {
        let distance_left = distance(&screen.sure_after(ply)?, wanted);
        (distance_left < distance_now).then_some((ply, distance_left))
    };
    let is_plain = |ply| matches!(ply, Ply::Move { suffix: None, .. });

    let useful = candidate_plies(screen, wanted).into_iter().filter_map(progress);
    useful.min_by_key(|&(ply, distance_left)| (distance_left, !is_plain(ply))).map(|(ply, _)| ply)
}

/// Moves between wrong squares, an erasure of each wrong man, and drops, for the colour to move.
fn candidate_plies(screen: &Screen, wanted: &Screen) -> Vec<Ply> {
    let own_letter = |contents| match contents {
        Contents::Man(colour, letter) if colour == screen.colour_to_move => Some(letter),
        _ => None,
    };
    let wrong: Vec<Square> = wrong_squares(screen, wanted).collect();

    let mut plies = Vec::new();
    for &from in &wrong {
        let Some(letter) = own_letter(screen.at(from)) else { continue };
        for &to in wrong.iter().filter(|&&to| to != from) {
            let suffix = own_letter(wanted.at(to)).unwrap_or(ERASER);
            if suffix == letter {
                plies.push(Ply::Move { from, to, suffix: None });
            }
            plies.push(Ply::Move { from, to, suffix: Some(suffix) });
        }
        if let Some(erasure) = erasure(screen, from) {
            plies.push(erasure);
        }
    }
    for &to in &wrong {
        if let Some(letter) = own_letter(wanted.at(to)) {
            plies.push(Ply::Drop { letter, to });
        }
    }
    plies
}

/// Erases a man on the nearest empty square where that is sure to work. Along a file counts as nearer than across.
fn erasure(screen: &Screen, from: Square) -> Option<Ply> {
    let mut targets: Vec<Square> = screen.empty_squares().collect();
    targets.sort_by_key(|to| (2 * (to.file - from.file).pow(2) + (to.rank - from.rank).pow(2), to.rank));
    let mut erasures = targets.into_iter().map(|to| Ply::Move { from, to, suffix: Some(ERASER) });
    erasures.find(|&ply| screen.sure_after(ply).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(fen: &str) -> Screen {
        Screen::of_holes(8, 4).read_fen(fen).unwrap()
    }

    fn plies(before: &str, after: &str) -> String {
        let before = screen(before);
        redraw(&before, &screen(after)).into_iter().map(|ply| before.write_ply(ply)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_ordinary_move_is_one_ply() {
        assert_eq!(plies("k7/8/8/4K2R w", "k7/8/8/5RK1 b"), "e1g1");
        assert_eq!(plies("k7/7P/8/4K3 w", "k6N/8/8/4K3 b"), "h3h4n");
    }

    #[test]
    fn men_vanish_come_back_and_move_twice() {
        assert_eq!(plies("k2n4/8/8/3RK3 w", "k7/8/8/4K3 b"), "d1d4z");
        assert_eq!(plies("k2n4/8/8/3RK3 w", "k2R2n1/8/8/4K3 b"), "d1d4 N@g4 @@@@");
        assert_eq!(plies("k7/8/8/3RK3 w", "k7/8/3R4/4K3 w"), "d1d2 @@@@");
    }

    #[test]
    fn a_king_does_not_castle_by_mistake() {
        assert_eq!(plies("k7/8/8/4K2R w", "k7/8/8/6KR b"), "e1e2z @@@@ K@g1");
        assert!(plies("k7/8/8/4KR2 w", "k7/8/8/5K2 b").starts_with("e1e2z @@@@ f1"));
    }
}

//! The plies that turn one screen into another.

use super::screen::{ERASER, POINTER, Ply, Screen, Spot, Square};

/// The same screens always give the same plies, so another engine can follow.
pub fn redraw(screen: &Screen, wanted: &Screen) -> Vec<Ply> {
    let (mut screen, mut plies) = (screen.clone(), Vec::new());
    while !screen.has_men_of(wanted) || screen.colour_to_move != wanted.colour_to_move {
        let ply = best_ply(&screen, wanted).or_else(|| fetch_eraser(&screen, wanted)).unwrap_or(Ply::Pass);
        if ply == Ply::Pass && plies.ends_with(&[Ply::Pass; 2]) {
            // Only a full board, or a hole that a person has filled, can come to this.
            plies.truncate(plies.len() - 2);
            plies.extend((screen.colour_to_move != wanted.colour_to_move).then_some(Ply::Pass));
            break;
        }
        screen = screen.after(ply).0;
        plies.push(ply);
    }
    plies
}

/// A man that cannot be moved has to be erased by another, which is dropped for that.
fn fetch_eraser(screen: &Screen, wanted: &Screen) -> Option<Ply> {
    let is_wrong =
        |square: Square| matches!(screen.at(square), Spot::Man(..)) && screen.at(square) != wanted.at(square);
    let is_needed =
        screen.squares().any(is_wrong) && screen.squares().filter(|&square| is_wrong(square)).all(Square::is_stuck);
    let free = screen.squares().filter(|&square| screen.at(square) == Spot::Empty && !square.is_stuck());
    free.last().filter(|_| is_needed).map(|square| Ply::Drop(POINTER, square))
}

/// How many men have to go, and how many have to come.
fn faults(screen: &Screen, wanted: &Screen) -> usize {
    let wrong = screen.squares().filter(|&square| screen.at(square) != wanted.at(square));
    wrong.flat_map(|square| [screen.at(square), wanted.at(square)]).filter(|spot| matches!(spot, Spot::Man(..))).count()
}

fn best_ply(screen: &Screen, wanted: &Screen) -> Option<Ply> {
    let wrong: Vec<Square> = screen.squares().filter(|&square| screen.at(square) != wanted.at(square)).collect();
    let own_letter = |of: &Screen, square: Square| match of.at(square) {
        Spot::Man(colour, letter) if colour == screen.colour_to_move => Some(letter),
        _ => None,
    };
    let mut plies = Vec::new();
    for (from, letter) in wrong.iter().filter_map(|&from| Some((from, own_letter(screen, from)?))) {
        for &to in wrong.iter().filter(|&&to| to != from) {
            let suffix = own_letter(wanted, to).unwrap_or(ERASER);
            plies.extend((suffix == letter).then_some(Ply::Move(from, to, None)));
            plies.push(Ply::Move(from, to, Some(suffix)));
        }
        let nearness = |to: &Square| ((to.file - from.file).pow(2) * 2 + (to.rank - from.rank).pow(2), to.rank);
        let mut empty: Vec<Square> = screen.squares().filter(|&to| screen.at(to) == Spot::Empty).collect();
        empty.sort_by_key(nearness);
        plies.extend(empty.into_iter().map(|to| Ply::Move(from, to, Some(ERASER))).find(|&ply| screen.after(ply).1));
    }
    plies.extend(wrong.iter().filter_map(|&to| Some(Ply::Drop(own_letter(wanted, to)?, to))));
    let faults_now = faults(screen, wanted);
    let judged = plies.into_iter().filter_map(|ply| {
        let (after, is_sure) = screen.after(ply);
        let faults_left = faults(&after, wanted);
        (is_sure && faults_left < faults_now).then_some((faults_left, !matches!(ply, Ply::Move(.., None)), ply))
    });
    judged.min_by_key(|&(faults_left, is_odd, _)| (faults_left, is_odd)).map(|(.., ply)| ply)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plies(before: &str, after: &str) -> String {
        let [before, after] = [before, after].map(|fen| Screen::of_holes(8, 4).read_fen(fen).unwrap());
        redraw(&before, &after).into_iter().map(|ply| before.write_ply(ply)).collect::<Vec<_>>().join(" ")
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

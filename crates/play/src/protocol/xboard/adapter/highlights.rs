//! The squares that XBoard colours for a person. It lets a man go only to those that have a capital letter.

use super::Adapter;
use super::drags::{Drag, drags};
use super::layout::Layout;
use super::screen::{Contents, Screen, Square};
use crate::output::say;
use crate::sitting::Sitting;
use hensoku_core::game::Game;

/// Yellow.
const EMPTY_TARGET: char = 'Y';
/// Red, the only colour with which a man may go onto one of its own side.
const OCCUPIED_TARGET: char = 'R';
/// Green, and only a mark.
const MOVER: char = 'g';

/// Answers `lift`, in a game that XBoard follows by itself.
pub fn highlight_targets(game: &Game, lifted: &str) {
    let Ok(layout) = Layout::new(game.variant.spec()) else { return };
    let screen = layout.open_screen(game);
    if let Some((from, _)) = screen.read_square(lifted)
        && layout.cell_at(from).is_some()
    {
        highlight_drags(&screen, &drags(&layout, game), |drag| drag.from == Some(from));
    }
}

impl Adapter {
    /// Answers `lift`, from what the person may know.
    pub fn highlight_targets(&self, sitting: &Sitting, lifted: &str) {
        let screen = self.screen();
        let Some((from, _)) = screen.read_square(lifted) else { return };
        let Ok(known) = sitting.knowledge() else { return };
        let from_hand = self.letter_in_hand(from);

        if sitting.is_set_up_due() {
            let is_target = |to| from_hand.is_some_and(|letter| self.can_place(sitting, letter, to));
            highlight(screen, |to| is_target(to).then_some(EMPTY_TARGET));
            return;
        }
        highlight_drags(screen, &drags(&self.layout, &known), |drag| match from_hand {
            Some(letter) => drag.is_drop_of(letter),
            None => drag.from == Some(from),
        });
    }

    pub fn highlight_empty_squares(&self) {
        highlight(self.screen(), |square| (self.screen().at(square) == Contents::Empty).then_some(EMPTY_TARGET));
    }

    /// Marks the men that may move, where a roll or a partner decides that.
    pub fn mark_movers(&self, game: &Game) {
        let spec = game.variant.spec();
        if (spec.has_chance || spec.has_teams) && !game.has_secrets() {
            let movers: Vec<Square> = drags(&self.layout, game).iter().filter_map(|drag| drag.from).collect();
            highlight(self.screen(), |square| movers.contains(&square).then_some(MOVER));
        }
    }

    /// The letter of the man on a square beside the board. White's hand is on the right, and Black's runs down the left.
    fn letter_in_hand(&self, square: Square) -> Option<char> {
        let screen = self.screen();
        if (0..screen.files).contains(&square.file) {
            return None;
        }
        let index = if square.file > 0 { square.rank } else { screen.ranks - 1 - square.rank };
        self.layout.pictures.hand_letters().nth(usize::try_from(index).ok()?)
    }
}

/// Colours the squares on which some of the drags end.
fn highlight_drags(screen: &Screen, drags: &[Drag], is_begun: impl Fn(&Drag) -> bool) {
    let targets: Vec<Square> = drags.iter().filter(|drag| is_begun(drag)).map(|drag| drag.to).collect();
    let colour = |square| if screen.at(square) == Contents::Empty { EMPTY_TARGET } else { OCCUPIED_TARGET };
    highlight(screen, |square| targets.contains(&square).then(|| colour(square)));
}

fn highlight(screen: &Screen, colour: impl Fn(Square) -> Option<char>) {
    say!("highlight {}", screen.write_rows(colour));
}

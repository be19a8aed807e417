//! The play of a direct mate, as an indented tree.

use super::{Branch, Phrase};
use hensoku_core::game::Game;

impl Branch {
    /// This turn in SAN, and below it all that follows. `game` is at the problem's position.
    pub fn phrases(&self, game: &Game) -> Vec<Phrase> {
        self.write(game, game, false)
    }

    fn write(&self, root: &Game, before: &Game, is_dual: bool) -> Vec<Phrase> {
        let mut after = before.clone();
        after.play(&self.steps);
        let san = before.san_turns(&self.steps).join(" ");
        let turn = Phrase::of_move(san, after.steps_in(root.played()..after.played()));
        let mut lines = vec![if is_dual { turn + " (dual)" } else { turn }];

        let has_duals = after.side_to_act() == root.side_to_act() && self.sequels.len() > 1;
        for sequel in &self.sequels {
            lines.extend(sequel.write(root, &after, has_duals).into_iter().map(Phrase::indented));
        }
        lines
    }
}

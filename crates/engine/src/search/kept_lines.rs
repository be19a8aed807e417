//! Which lines stand after an iteration: its own, or some of the last one's.

use super::pv::RootLine;
use super::score::FORCED;

/// The lines after an iteration that was stopped when it had found `new` ones. There are at most `max_lines`.
pub fn after_stop(old: &[RootLine], new: Vec<RootLine>, max_lines: usize) -> Vec<RootLine> {
    if supersedes(&new, old) { with_wins_of(old, new, max_lines) } else { with_wins_of(&new, old.to_vec(), max_lines) }
}

/// Whether the lines of an unfinished iteration say more than the last one's.
fn supersedes(new: &[RootLine], old: &[RootLine]) -> bool {
    let Some(old_best) = old.first() else { return true };
    if new.len() < old.len() {
        return false;
    }
    if new.iter().all(|line| !line.is_lower_bound) {
        return true;
    }
    // A bound is worth more than an exact score only if it changes the choice.
    new[0].turn_id != old_best.turn_id && old_best.score > -FORCED
}

/// Adds the forced wins among `others` to `lines`, since a selective search can miss what it has once proved.
pub fn with_wins_of(others: &[RootLine], mut lines: Vec<RootLine>, max_lines: usize) -> Vec<RootLine> {
    for win in others.iter().filter(|line| line.score >= FORCED) {
        match lines.iter_mut().find(|line| line.turn_id == win.turn_id) {
            Some(line) if line.score < win.score => line.clone_from(win),
            Some(_) => {}
            None => lines.push(win.clone()),
        }
    }
    lines.sort_by_key(|line| -line.score);
    lines.truncate(max_lines);
    lines
}

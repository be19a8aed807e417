//! How deep and how wide each iteration looks. Each about doubles the work, mostly by width.

use crate::search::params::{self, Growth, Widths};
use hensoku_core::ruleset::Spec;

impl Growth {
    /// The width in an iteration. Between two doublings it grows linearly, since the last digits of a power function
    /// differ between machines.
    pub(super) fn at(self, iteration: u32) -> usize {
        let tenths = iteration * self.rate;
        let doublings = tenths / 10;
        let rest = (tenths % 10) as usize;
        ((self.initial * (10 + rest)) << doublings) / 10
    }
}

/// The widths for a node that is `height` turns from the root.
pub fn widths(spec: &Spec, height: i32) -> Widths {
    let by_height = if spec.profile.has_one_die {
        &params::BEAM_WIDTHS_WITH_ONE_DIE
    } else if spec.has_chance {
        &params::BEAM_WIDTHS_WITH_DICE
    } else {
        &params::BEAM_WIDTHS
    };
    by_height[(height as usize).min(by_height.len() - 1)]
}

/// How many rolls a chance node looks at.
pub fn rolls_to_sample(spec: &Spec, iteration: u32, height: i32) -> usize {
    // The errors of small samples cancel only if many rolls lead to them.
    if spec.profile.has_one_die {
        return usize::MAX;
    }
    match height {
        0 => usize::MAX,
        1 => params::BEAM_REPLY_ROLLS.at(iteration),
        _ => 1 + iteration.saturating_sub(params::BEAM_THREAT_ITERATION) as usize / params::BEAM_ITERATIONS_PER_ROLL,
    }
}

/// How many turns deep an iteration looks, or `None` if the search has gone as far as it may.
pub fn turns_to_search(spec: &Spec, iteration: u32, max_turns: Option<u32>, hunts_lone_king: bool) -> Option<u32> {
    if iteration > params::BEAM_LAST_ITERATION {
        return None;
    }
    let Some(max_turns) = max_turns else { return Some(usual_turns(spec, iteration, hunts_lone_king)) };
    if iteration > max_turns.saturating_add(params::BEAM_EXTRA_ITERATIONS) {
        return None;
    }
    Some(max_turns.min(iteration + 1))
}

fn usual_turns(spec: &Spec, iteration: u32, hunts_lone_king: bool) -> u32 {
    if iteration == 0 {
        return 1;
    }
    if !spec.has_chance {
        // A lone king has few replies, so the mate after them is in reach from the start.
        let least_extra_turns = u32::from(hunts_lone_king);
        return params::BEAM_BASE_TURNS + (iteration / params::BEAM_ITERATIONS_PER_TURN).max(least_extra_turns);
    }
    let threat_iteration =
        if spec.profile.has_one_die { params::BEAM_THREAT_ITERATION_ONE_DIE } else { params::BEAM_THREAT_ITERATION };
    params::BEAM_BASE_TURNS + u32::from(iteration >= threat_iteration)
}

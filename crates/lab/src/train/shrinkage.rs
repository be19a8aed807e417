//! Shrinkage: after a training, the weights give back the part of their change that held-out games do not bear out.
//!
//! No fixed pull to the first weights suits every parent. A near game's network is almost right, and a far one's is not.

use super::optimiser::Optimiser;
use super::samples::Samples;
use super::trainer::loss;

/// Each try keeps this share of what is left of the change.
const KEPT_IN_EACH_TRY: f32 = 0.85;
/// Few held-out games can mislead, so about half of the change is always kept.
const MAX_TRIES: usize = 4;

/// Returns the held-out loss that it comes to, or `None` if there are no such games.
pub fn shrink(optimiser: &mut Optimiser, held_out: &Samples) -> Option<f64> {
    let mut least = loss(optimiser, held_out)?;
    for _ in 0..MAX_TRIES {
        let before = optimiser.states();
        optimiser.keep_share_of_change(KEPT_IN_EACH_TRY);
        let shrunk_loss = loss(optimiser, held_out)?;
        if shrunk_loss >= least {
            optimiser.restore(before);
            break;
        }
        least = shrunk_loss;
    }
    Some(least)
}

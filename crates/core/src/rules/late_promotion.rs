//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("late_promotion", |_, _| Ok(Arc::new(NoHooks)));

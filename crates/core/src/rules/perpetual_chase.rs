//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("perpetual_chase", |_, _| Ok(Arc::new(NoHooks)));

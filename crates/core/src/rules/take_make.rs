//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("take_make", |_, _| Ok(Arc::new(NoHooks)));

//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("first_leap", |_, _| Ok(Arc::new(NoHooks)));

//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("counting", |_, _| Ok(Arc::new(NoHooks)));

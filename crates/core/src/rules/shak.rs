//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("shak", |_, _| Ok(Arc::new(NoHooks)));

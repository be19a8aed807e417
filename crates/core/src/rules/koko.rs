//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("koko", |_, _| Ok(Arc::new(NoHooks)));

//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("madrasi", |_, _| Ok(Arc::new(NoHooks)));

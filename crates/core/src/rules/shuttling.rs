//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("shuttling", |_, _| Ok(Arc::new(NoHooks)));

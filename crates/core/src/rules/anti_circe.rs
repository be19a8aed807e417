//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("anti_circe", |_, _| Ok(Arc::new(NoHooks)));

//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("patrol", |_, _| Ok(Arc::new(NoHooks)));

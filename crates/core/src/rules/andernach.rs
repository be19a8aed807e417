//! Not written yet.

use super::prelude::*;

pub const RULE: Declaration = Declaration::new("andernach", |_, _| Ok(Arc::new(NoHooks)));

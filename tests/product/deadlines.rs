//! Time limits and `stop`.

//! Matches against engines that read the protocols in their own way.

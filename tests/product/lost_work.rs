//! No command destroys a file, and one bad entry never costs the others.

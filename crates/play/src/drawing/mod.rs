//! A game as people and boards see it: in text, as JSON, and as the gestures that make its steps.

mod canvas;
mod diagram;
mod gestures;
mod json;
mod manual;
mod scenery;

pub use diagram::{coloured_diagram, diagram};
pub use gestures::{gestures, trail};
pub use json::{game_as_json, position_as_json};
pub use manual::manual;
pub use scenery::{game_for_page, position_for_page};

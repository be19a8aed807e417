//! A game as people and programs see it: in text, and as JSON.

mod canvas;
mod diagram;
mod game_json;
mod likeness;
mod manual;
mod move_diagram;
mod move_samples;
mod move_text;
mod page_game;
mod page_position;
mod page_rules;
mod position_json;
mod tradition;

pub use diagram::{coloured_diagram, diagram, labelled_diagram};
pub use game_json::{GameJson, game_as_json};
pub use manual::manual;
pub use page_game::{PageGame, game_for_page, game_for_picture};
pub use page_position::{PageDie, PagePosition, dice_for_page, position_for_page};
pub use position_json::{PositionJson, position_as_json};

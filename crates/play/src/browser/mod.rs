//! The games behind the board in the browser, and the scenes that its page draws. Nothing here knows of HTTP.

mod clocks;
mod error;
mod family;
mod gallery;
mod move_list;
mod players;
mod room;
mod scene;
mod searcher;
mod setup;

pub use error::{ActionError, GalleryError, SetupError};
pub use gallery::{GalleryItem, Picture, gallery_items, picture};
pub use players::Players;
pub use room::{Action, Room};
pub use scene::Scene;
pub use searcher::{Searcher, TurnSearch};
pub use setup::{Setup, start_of};

/// The longest game, since each step keeps a position. A game that gets so far is drawn.
const MAX_STEPS: usize = 4000;

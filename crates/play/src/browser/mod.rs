//! The games behind the board in the browser, and the scenes that its page draws. Nothing here knows of HTTP.

mod additions;
mod advice;
mod clocks;
pub mod editor;
mod error;
mod family;
mod gallery;
pub mod game_editor;
mod gestures;
mod line;
mod list;
mod move_list;
mod picks;
mod players;
mod review;
mod room;
mod saved;
mod scene;
mod searcher;
mod seating;
mod setup;
mod storage;
mod store;
mod story;
mod study;
mod tree;

pub use additions::additions;
pub use advice::{AdvisedStep, advice_for};
pub use error::{ActionError, GalleryError, SetupError, StoreError};
pub use gallery::{GalleryItem, Picture, gallery_items, picture};
pub use list::Entry;
pub use players::Players;
pub use review::{JudgedTurn, Verdict, steps_between};
pub use room::{Action, Room};
pub use scene::Scene;
pub use searcher::{Searcher, TurnSearch};
pub use setup::{Setup, start_of, with_files};
pub use storage::{DataFolder, GAMES, Storage, VARIANTS, default_data_folder};
pub use store::{KeptRoom, Store};

/// The longest game, since each step keeps a position. A game that gets so far is drawn.
const MAX_STEPS: usize = 4000;

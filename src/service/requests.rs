//! What is answered at once. Work that may take more than a moment is a job.

use super::{Reply, Service, lock, to_json};
use hensoku_core::variant::{Catalogue, OwnFile};
use hensoku_play::browser::editor::{Diagram, Edit, Preview};
use hensoku_play::browser::game_editor::{remove_variant, save_variant, source_of, try_draft};
use hensoku_play::browser::{Action, JudgedTurn, Scene, Setup, additions, gallery_items, start_of, with_files};
use hensoku_play::drawing::game_for_page;
use serde::{Deserialize, Serialize};
use std::sync::atomic::Ordering::Relaxed;

/// `table` is the id of a game. `at` is a number of steps, and without it the end of the line is meant.
/// `files` are variant files that stand before those of the catalogue.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Request {
    Games {},
    Game { name: String, files: Option<Vec<OwnFile>> },
    Picture { name: String },
    Additions { name: String, files: Option<Vec<OwnFile>> },

    Kept {},
    Remove { id: String },
    List { id: String },
    ListPgn { id: String },

    Open(Setup),
    TableGame { table: String },
    Scene { table: String, at: Option<usize> },
    Act { table: String, action: Action, version: Option<u64>, at: Option<usize> },
    Pgn { table: String },
    Link { table: String, at: Option<usize> },
    Review { table: String },
    KeepJudged { table: String, turn: JudgedTurn },

    OpenDiagram(Diagram),
    EditDiagram(Edit),
    PreviewLine(Preview),

    VariantFaults {},
    VariantSource { name: Option<String> },
    TryVariant { text: String, steps: Vec<String> },
    SaveVariant { text: String, replaces: Option<String> },
    RemoveVariant { name: String },

    Load {},
}

/// An illegal step is part of play, so the answer to any action is a scene.
#[derive(Serialize)]
struct SceneAfterAction {
    #[serde(flatten)]
    scene: Scene,
    /// Why the action was not carried out.
    refusal: Option<String>,
}

/// How many games are in memory, and how many jobs run.
#[derive(Serialize)]
struct Load {
    tables: usize,
    searches: usize,
}

impl Service {
    /// The reply, as JSON.
    pub fn answer(&self, request: Request) -> Reply<String> {
        match request {
            Request::Games {} => json(gallery_items(&self.catalogue())?),
            Request::Game { name, files } => json(game_for_page(&start_of(&self.catalogue_with(files)?, &name)?)),
            Request::Picture { name } => json(&*self.picture(&name)?),
            Request::Additions { name, files } => json(additions(&self.catalogue_with(files)?, &name)?),

            Request::Kept {} => json(self.store.entries()?),
            Request::Remove { id } => self.remove(&id).and_then(json),
            Request::List { id } => json(self.store.entries_in(&id)?),
            Request::ListPgn { id } => json(self.store.pgn_of(&id, &self.catalogue(), &self.random())?),

            Request::Open(setup) => json(self.open(setup)?),
            Request::TableGame { table } => {
                self.in_room(&table, |kept| json(game_for_page(kept.room.sitting().truth())))
            }
            Request::Scene { table, at } => self.in_room(&table, |kept| json(kept.room.scene(at)?)),
            Request::Act { table, action, version, at } => json(self.act(&table, action, version, at)?),
            Request::Pgn { table } => self.in_room(&table, |kept| json(kept.room.pgn()?)),
            Request::Link { table, at } => self.in_room(&table, |kept| json(kept.room.link(at))),
            Request::Review { table } => self.in_room(&table, |kept| json(kept.room.review())),
            Request::KeepJudged { table, turn } => self.in_room(&table, |kept| {
                kept.keep_judged_turn(turn)?;
                json(kept.room.review())
            }),

            Request::OpenDiagram(diagram) => json(diagram.open(&self.catalogue())?),
            Request::EditDiagram(edit) => json(edit.apply(&self.catalogue())?),
            Request::PreviewLine(preview) => json(preview.show(&self.catalogue())?),

            Request::VariantFaults {} => json(self.variant_faults()),
            Request::VariantSource { name } => json(source_of(&self.catalogue(), self.storage(), name.as_deref())?),
            Request::TryVariant { text, steps } => json(try_draft(&self.catalogue(), &text, &steps)?),
            Request::SaveVariant { text, replaces } => {
                json(save_variant(&self.catalogue(), self.storage(), &text, replaces.as_deref())?)
            }
            Request::RemoveVariant { name } => {
                remove_variant(&self.catalogue(), self.storage(), &name)?;
                json(())
            }

            Request::Load {} => json(self.load()),
        }
    }

    fn catalogue_with(&self, files: Option<Vec<OwnFile>>) -> Reply<Catalogue> {
        Ok(with_files(&self.catalogue(), &files.unwrap_or_default())?)
    }

    /// `version` is that of the scene that the person was looking at.
    fn act(&self, table: &str, action: Action, version: Option<u64>, at: Option<usize>) -> Reply<SceneAfterAction> {
        self.in_room(table, |kept| {
            let shown = kept.room.act(action, version, at);
            kept.save();
            let scene = kept.room.scene(*shown.as_ref().unwrap_or(&at))?;
            Ok(SceneAfterAction { scene, refusal: shown.err().map(|error| error.to_string()) })
        })
    }

    fn load(&self) -> Load {
        Load { tables: lock(&self.rooms).len(), searches: self.running_jobs.load(Relaxed) }
    }
}

fn json(reply: impl Serialize) -> Reply<String> {
    Ok(to_json(&reply))
}

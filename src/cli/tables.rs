//! `hensoku tables`, and the argument with which other commands use them.

use super::files::Progress;
use super::position::GameArguments;
use super::{CommandResult, count};
use clap::Args;
use hensoku_core::variant::Variant;
use hensoku_engine::search::{MAX_THREADS, free_megabytes, thread_pool};
use hensoku_engine::tables::{Ending, Summary, Table, TableError, TableFileError, Tablebase, Workshop};
use hensoku_play::files::{FileError, TableFolder, TableFolderError, read_table};
use hensoku_play::output::say;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The endings of more men than this would take long to list.
const MAX_MEN: usize = 6;
/// The bar counts thousandths of the work.
const BAR_UNITS: u64 = 1000;

#[derive(Args)]
pub struct Tables {
    #[command(flatten)]
    game: GameArguments,
    /// Endings such as KBNvK,KQvKR, or a number for all endings of up to so many men
    #[arg(long, value_name = "ENDINGS", value_delimiter = ',', required = true)]
    men: Vec<String>,
    /// The folder for the tables. Those that it has are not made again.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
}

#[derive(Args)]
pub struct TablesArgument {
    /// A folder of endgame tables from 'hensoku tables'
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl TablesArgument {
    pub fn folder(&self) -> Result<Option<TableFolder>, FileError> {
        self.tables.as_deref().map(TableFolder::open).transpose()
    }

    /// A game's tables. That it has none is only worth a warning.
    pub fn of(&self, variant: &Arc<Variant>) -> Result<Option<Arc<Tablebase>>, TableFolderError> {
        match self.folder()?.map(|folder| folder.tablebase(variant)).transpose() {
            Err(error) if error.is_absence() => {
                eprintln!("warning: {error}");
                Ok(None)
            }
            result => result,
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum MenError {
    #[error(transparent)]
    Ending(#[from] TableError),
    #[error("this game has no ending of up to {0} men")]
    TooFew(usize),
    #[error("a number stands for endings of at most {MAX_MEN} men, so name those of {0}")]
    TooMany(usize),
}

impl Tables {
    pub fn run(self) -> CommandResult {
        let variant = self.game.start()?.variant;
        let mut tablebase = Tablebase::new(&variant)?;
        let endings = self.endings(&variant)?;
        if self.out.exists() {
            read_earlier_tables(&TableFolder::open(&self.out)?, &variant, &mut tablebase)?;
        }
        let mut workshop = Workshop::new(tablebase, endings.clone(), free_megabytes())?;
        // On most boards the smaller endings have been refused by now, with their size.
        if let Some(men) = self.men.iter().filter_map(|item| item.trim().parse().ok()).find(|&men| men > MAX_MEN) {
            return Err(MenError::TooMany(men).into());
        }
        let threads = thread_pool(self.threads.unwrap_or(0))?;
        workshop.ensure_address_space()?;
        let folder = TableFolder::create(&self.out)?;

        say!("{:<10} {:<7} {:>6} {:>6} {:>6}  longest mate", "ending", "to move", "won", "lost", "score");
        let is_asked_for = |table: &&Table| {
            let mut asked = endings.iter().filter_map(|ending| workshop.tablebase.table_of(ending));
            asked.any(|asked| asked.name == table.name)
        };
        for table in workshop.tablebase.tables().filter(is_asked_for) {
            print_summaries(&variant, table);
        }
        Ok(threads.install(|| make_all(&mut workshop, &variant, &folder))?)
    }

    fn endings(&self, variant: &Variant) -> Result<Vec<Ending>, MenError> {
        let mut endings = Vec::new();
        for item in self.men.iter().map(|item| item.trim()) {
            let Ok(men) = item.parse::<usize>() else {
                endings.push(Ending::parse(variant.spec(), item)?);
                continue;
            };
            let all = Ending::all(variant, men.min(MAX_MEN));
            if all.is_empty() {
                return Err(MenError::TooFew(men));
            }
            endings.extend(all);
        }
        Ok(endings)
    }
}

/// A damaged table is left out, so it is made again. Any other file in the way is an error.
fn read_earlier_tables(
    folder: &TableFolder,
    variant: &Variant,
    tablebase: &mut Tablebase,
) -> Result<(), TableFolderError> {
    for path in folder.files_of(variant)? {
        match read_table(variant, &path) {
            Ok(table) => tablebase.add(table),
            Err(error @ TableFolderError::Table { cause: TableFileError::Damaged, .. }) => {
                eprintln!("warning: {error}")
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn make_all(workshop: &mut Workshop, variant: &Variant, folder: &TableFolder) -> Result<(), TableFolderError> {
    let total = workshop.work_left().max(1);
    let bar = Progress::new("thousandths", Some(BAR_UNITS)).bar;
    let done = AtomicU64::new(0);
    let watch = |work: u64| {
        let before = done.fetch_add(work, Relaxed);
        bar.set_position(before * BAR_UNITS / total);
        true
    };

    loop {
        bar.set_message(workshop.names().next().unwrap_or_default().to_string());
        let Some(table) = workshop.make_next(&watch)? else { break };
        let table = folder.save(variant, table)?;
        bar.suspend(|| print_summaries(variant, &table));
        workshop.tablebase.add(table);
        done.store(total.saturating_sub(workshop.work_left()), Relaxed);
    }
    bar.finish_and_clear();
    Ok(())
}

fn print_summaries(variant: &Variant, table: &Table) {
    let board = &variant.spec().board;
    for (seat, Summary { won, lost, score, longest_mate }) in board.armies().zip(&table.summaries) {
        let [won, lost, score] = [won, lost, score].map(|part| format!("{:.1}%", 100.0 * part));
        let mate = longest_mate.as_ref().map_or("-".into(), |(turns, fen)| format!("{turns:<3} {fen}"));
        say!("{:<10} {:<7} {won:>6} {lost:>6} {score:>6}  {mate}", table.name, board.army_name(seat));
    }
}

//! The engine's options, for both protocols.

use super::error::OptionError;
use super::session::Session;
use super::strength::{DEFAULT_ELO, MAX_ELO, MIN_ELO};
use crate::files::{self, EvalFile, TableFolder};
use hensoku_core::Random;
use hensoku_core::words::did_you_mean;
use hensoku_engine::search::{DEFAULT_HASH, FULL_SKILL, MAX_HASH, MAX_LINES, MAX_THREADS};
use rand::SeedableRng;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct EngineOption {
    pub name: &'static str,
    pub option_type: OptionType,
    /// XBoard has commands of its own for the others.
    pub is_for_xboard: bool,
}

/// An option's type, its default, and what setting it does.
pub enum OptionType {
    Spin {
        default: usize,
        min: usize,
        max: usize,
        set: fn(&mut Session, usize) -> SetResult,
    },
    Check(fn(&mut Session, bool) -> SetResult),
    Path(fn(&mut Session, &str) -> SetResult),
    Button(fn(&mut Session)),
    /// A choice among the catalogue's games.
    Variant,
}

type SetResult = Result<(), OptionError>;

const fn uci_only(name: &'static str, option_type: OptionType) -> EngineOption {
    EngineOption { name, option_type, is_for_xboard: false }
}

const fn both(name: &'static str, option_type: OptionType) -> EngineOption {
    EngineOption { name, option_type, is_for_xboard: true }
}

const MAX_SKILL: usize = FULL_SKILL as usize;

pub const OPTIONS: &[EngineOption] = &[
    uci_only("UCI_Variant", OptionType::Variant),
    uci_only("UCI_Chess960", OptionType::Check(set_chess960)),
    both("VariantPath", OptionType::Path(set_variant_path)),
    uci_only("Hash", OptionType::Spin { default: DEFAULT_HASH, min: 1, max: MAX_HASH, set: set_hash }),
    both("Clear Hash", OptionType::Button(|session| session.engine().clear())),
    uci_only("Threads", OptionType::Spin { default: 1, min: 1, max: MAX_THREADS, set: set_threads }),
    both("MultiPV", OptionType::Spin { default: 1, min: 1, max: MAX_LINES, set: set_multi_pv }),
    // Only tells the GUI that `go ponder` works.
    uci_only("Ponder", OptionType::Check(|_, _| Ok(()))),
    both("Move Overhead", OptionType::Spin { default: 10, min: 0, max: 10_000, set: set_overhead }),
    both("Skill Level", OptionType::Spin { default: MAX_SKILL, min: 0, max: MAX_SKILL, set: set_skill }),
    uci_only("UCI_LimitStrength", OptionType::Check(set_limit_strength)),
    uci_only("UCI_Elo", OptionType::Spin { default: DEFAULT_ELO, min: MIN_ELO, max: MAX_ELO, set: set_elo }),
    uci_only("UCI_ShowWDL", OptionType::Check(set_show_wdl)),
    both("EvalFile", OptionType::Path(set_eval_file)),
    both("TablePath", OptionType::Path(set_table_path)),
    both("Seed", OptionType::Spin { default: 0, min: 0, max: i32::MAX as usize, set: set_seed }),
];

/// Sets an option, whose name may be in any letter case.
pub fn set(session: &mut Session, name: &str, value: &str) -> SetResult {
    let Some(option) = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name)) else {
        let suggestion = did_you_mean(name, OPTIONS.iter().map(|option| option.name));
        return Err(OptionError::Unknown { name: name.into(), suggestion });
    };
    match option.option_type {
        OptionType::Spin { min, max, set, .. } => match value.parse() {
            Ok(number) if (min..=max).contains(&number) => set(session, number),
            _ => Err(OptionError::OutOfRange { name: option.name, min, max, value: value.into() }),
        },
        OptionType::Check(set) => match value.to_lowercase().as_str() {
            "true" | "1" => set(session, true),
            "false" | "0" => set(session, false),
            _ => Err(OptionError::NotBoolean { name: option.name, value: value.into() }),
        },
        OptionType::Path(set) => set(session, if value == "<empty>" { "" } else { value.trim_matches('"') }),
        OptionType::Button(press) => {
            press(session);
            Ok(())
        }
        OptionType::Variant => Ok(session.choose_game(value)?),
    }
}

fn set_chess960(session: &mut Session, is_chess960: bool) -> SetResult {
    if session.is_chess960 != is_chess960 {
        session.is_chess960 = is_chess960;
        session.reload()?;
    }
    Ok(())
}

/// Takes one path, or a list of them as in `PATH`.
fn set_variant_path(session: &mut Session, text: &str) -> SetResult {
    let paths: Vec<PathBuf> = if Path::new(text).exists() {
        vec![text.into()]
    } else {
        std::env::split_paths(text).filter(|path| !path.as_os_str().is_empty()).collect()
    };
    // A GUI sends the empty default at every start, which must not undo the command line's files.
    if !paths.is_empty() {
        session.catalogue = files::catalogue_with(&paths)?;
        session.reload()?;
    }
    Ok(())
}

fn set_hash(session: &mut Session, megabytes: usize) -> SetResult {
    Ok(session.engine().set_hash(megabytes)?)
}

fn set_threads(session: &mut Session, count: usize) -> SetResult {
    session.engine().threads = count;
    Ok(())
}

fn set_multi_pv(session: &mut Session, count: usize) -> SetResult {
    session.engine().lines = count;
    Ok(())
}

fn set_overhead(session: &mut Session, milliseconds: usize) -> SetResult {
    session.engine().overhead = Duration::from_millis(milliseconds as u64);
    Ok(())
}

fn set_skill(session: &mut Session, level: usize) -> SetResult {
    session.change_strength(|strength| strength.skill = level as u32);
    Ok(())
}

fn set_limit_strength(session: &mut Session, is_limited: bool) -> SetResult {
    session.change_strength(|strength| strength.is_limited = is_limited);
    Ok(())
}

fn set_elo(session: &mut Session, elo: usize) -> SetResult {
    session.change_strength(|strength| strength.elo = elo);
    Ok(())
}

fn set_show_wdl(session: &mut Session, shows_wdl: bool) -> SetResult {
    session.shows_wdl = shows_wdl;
    Ok(())
}

fn set_eval_file(session: &mut Session, path: &str) -> SetResult {
    let file = if path.is_empty() { None } else { Some(EvalFile::open(Path::new(path))?) };
    session.set_eval_file(file)
}

fn set_table_path(session: &mut Session, path: &str) -> SetResult {
    let folder = if path.is_empty() { None } else { Some(TableFolder::open(Path::new(path))?) };
    session.set_table_folder(folder)
}

/// Seed 0 stands for fresh randomness.
fn set_seed(session: &mut Session, seed: usize) -> SetResult {
    let mut engine = session.engine();
    engine.random = if seed == 0 { Random::from_rng(&mut rand::rng()) } else { Random::seed_from_u64(seed as u64) };
    // What the engine remembers would make the same seed play differently.
    engine.clear();
    Ok(())
}

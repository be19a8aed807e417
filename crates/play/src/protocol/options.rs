//! The engine's options, for both protocols.

use super::Refusal;
use super::session::Session;
use crate::files;
use crate::files::EvalFile;
use hensoku_core::Random;
use hensoku_core::words::{did_you_mean, quoted};
use hensoku_engine::search::{DEFAULT_HASH, FULL_SKILL, MAX_HASH, MAX_LINES, MAX_THREADS};
use rand::SeedableRng;
use std::path::PathBuf;
use std::time::Duration;

pub struct EngineOption {
    pub name: &'static str,
    pub form: Form,
    /// XBoard has commands of its own for the others.
    pub is_for_xboard: bool,
}

/// An option's type, its default, and what setting it does.
pub enum Form {
    Spin { default: usize, min: usize, max: usize, set: fn(&mut Session, usize) -> Result<(), Refusal> },
    Check(fn(&mut Session, bool) -> Result<(), Refusal>),
    Path(fn(&mut Session, &str) -> Result<(), Refusal>),
    Button(fn(&mut Session)),
    Game,
}

const fn uci(name: &'static str, form: Form) -> EngineOption {
    EngineOption { name, form, is_for_xboard: false }
}

const fn both(name: &'static str, form: Form) -> EngineOption {
    EngineOption { name, form, is_for_xboard: true }
}

macro_rules! engine_spin {
    ($default:expr, $min:expr, $max:expr, |$value:ident| $field:ident = $new:expr) => {
        Form::Spin {
            default: $default,
            min: $min,
            max: $max,
            set: |session, $value| {
                session.engine().$field = $new;
                Ok(())
            },
        }
    };
}

pub const SETTINGS: &[EngineOption] = &[
    uci("UCI_Variant", Form::Game),
    uci("UCI_Chess960", Form::Check(set_shuffled)),
    both("VariantPath", Form::Path(set_variant_path)),
    uci("Hash", Form::Spin { default: DEFAULT_HASH, min: 1, max: MAX_HASH, set: set_hash }),
    both("Clear Hash", Form::Button(|session| session.engine().clear())),
    uci("Threads", engine_spin!(1, 1, MAX_THREADS, |count| threads = count)),
    both("MultiPV", engine_spin!(1, 1, MAX_LINES, |count| lines = count)),
    // It only tells the GUI that `go ponder` works.
    uci("Ponder", Form::Check(|_, _| Ok(()))),
    both("Move Overhead", engine_spin!(10, 0, 10_000, |millis| overhead = Duration::from_millis(millis as u64))),
    both("Skill Level", engine_spin!(FULL_SKILL as usize, 0, FULL_SKILL as usize, |level| skill = level as u32)),
    both("EvalFile", Form::Path(set_eval_file)),
    both("Seed", Form::Spin { default: 0, min: 0, max: i32::MAX as usize, set: set_seed }),
];

/// Sets an option, whose name may be in any letter case.
pub fn set(session: &mut Session, name: &str, value: &str) -> Result<(), Refusal> {
    let Some(setting) = SETTINGS.iter().find(|setting| setting.name.eq_ignore_ascii_case(name)) else {
        return Err(
            format!("unknown option {}{}", quoted(name), did_you_mean(name, SETTINGS.iter().map(|s| s.name))).into()
        );
    };
    let refuse = |expected: String| format!("{} must be {expected}, not {}", setting.name, quoted(value)).into();
    match setting.form {
        Form::Spin { min, max, set, .. } => match value.parse().ok().filter(|number| (min..=max).contains(number)) {
            Some(number) => set(session, number),
            None => Err(refuse(format!("a whole number from {min} to {max}"))),
        },
        Form::Check(set) => match value.to_lowercase().as_str() {
            "true" | "1" => set(session, true),
            "false" | "0" => set(session, false),
            _ => Err(refuse("true or false".into())),
        },
        Form::Path(set) => set(session, if value == "<empty>" { "" } else { value.trim_matches('"') }),
        Form::Button(press) => {
            press(session);
            Ok(())
        }
        Form::Game => session.choose_game(value),
    }
}

/// Seed 0 stands for fresh randomness. What the engine remembers would make the same seed play differently.
fn set_seed(session: &mut Session, seed: usize) -> Result<(), Refusal> {
    let mut engine = session.engine();
    engine.random = if seed == 0 { Random::from_rng(&mut rand::rng()) } else { Random::seed_from_u64(seed as u64) };
    engine.clear();
    Ok(())
}

fn set_hash(session: &mut Session, megabytes: usize) -> Result<(), Refusal> {
    Ok(session.engine().set_hash(megabytes)?)
}

fn set_shuffled(session: &mut Session, shuffled: bool) -> Result<(), Refusal> {
    if std::mem::replace(&mut session.shuffled, shuffled) == shuffled { Ok(()) } else { session.reload() }
}

fn set_variant_path(session: &mut Session, text: &str) -> Result<(), Refusal> {
    let paths: Vec<PathBuf> = std::env::split_paths(text).filter(|path| !path.as_os_str().is_empty()).collect();
    let paths = if PathBuf::from(text).exists() { vec![text.into()] } else { paths };
    // A GUI sends the empty default at every start, which must not undo the command line's files.
    if !paths.is_empty() {
        session.catalogue = files::catalogue_with(&paths)?;
        session.reload()?;
    }
    Ok(())
}

fn set_eval_file(session: &mut Session, path: &str) -> Result<(), Refusal> {
    session.set_eval_file((!path.is_empty()).then(|| EvalFile::open(path.as_ref())).transpose()?)
}

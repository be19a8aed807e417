//! The basic endings, which the engine solves for itself when it comes to one.
//!
//! Whether a search gets one depends on the ending and on the search's limits, but not on what is in the cache, and
//! only the root asks. So a search that is limited by nodes always gives the same result.

use super::background::{Background, on_threads};
use super::ending::Ending;
use super::error::{TableError, Unsuitable};
use super::plan::placements;
use super::series::{Horizon, Series};
use super::state::State;
use super::suitability::admit;
use super::tablebase::{Tablebase, have_same_rules};
use super::verdict::Verdict;
use super::workshop::{Watch, Workshop};
use hensoku_core::piece::Kinds;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::variant::{Variant, with_ruleset};
use std::sync::{Arc, Mutex, OnceLock};

/// The most men of a basic ending, and of one in which a man can promote or the series grows.
const MAX_MEN: usize = 4;
const MAX_MEN_OTHERWISE: usize = 3;
/// What solving one may take at its peak. Mating a lone man is worth more, as search is worst at it.
const MEGABYTES: u64 = 128;
const MEGABYTES_AGAINST_LONE_MAN: u64 = 512;
/// No table has fewer entries than its placements over this: no board has more symmetries, and there are two sides.
const MOST_PLACEMENTS_PER_ENTRY: f64 = 8.0;
/// The solutions that were used least lately are forgotten when all together have taken more work than this, which is
/// about a quarter of their bytes.
const CACHED_WORK: u64 = 16 << 20;
/// An ending that is too dear to solve takes little room, and is kept so as not to be surveyed again.
/// Antichess has some 300 endings of up to three men.
const CACHED_ENDINGS: usize = 512;

/// The most lately used is the last.
static CACHE: Mutex<Vec<Arc<BasicEnding>>> = Mutex::new(Vec::new());

/// What a search can spare.
pub struct Allowance<'a> {
    /// In the units of `Workshop::work_left`.
    pub work: u64,
    /// The search is limited by time, so it may use what an earlier one has begun, whatever that takes.
    pub is_timed: bool,
    pub threads: usize,
    pub has_time: &'a (dyn Fn() -> bool + Sync),
}

#[derive(Clone, PartialEq)]
enum Problem {
    Tables { ending: Ending, megabytes: u64 },
    Series(Horizon),
}

enum Solution {
    Tables(Tablebase),
    Series(Box<Series>),
}

pub struct BasicEnding {
    variant: Arc<Variant>,
    problem: Problem,
    work: Background<u64>,
    /// With the work that it takes.
    solution: OnceLock<(u64, Background<Solution>)>,
}

impl BasicEnding {
    /// The solved ending of a position, if it is a basic one and the allowance is enough.
    pub fn solve<const W: usize>(
        variant: &Arc<Variant>,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        allowance: &Allowance,
    ) -> Option<Arc<Self>> {
        if pos.men().count() as usize > MAX_MEN {
            return None;
        }
        let state = State::of(rules, pos);
        let least_work = (placements(rules, &state) / MOST_PLACEMENTS_PER_ENTRY) as u64;
        if least_work > allowance.work && !allowance.is_timed {
            return None;
        }

        let ending = Self::cached(variant, Problem::of(rules, pos, &state)?);
        let work = *ending.work.wait(allowance.has_time)?;
        let has_head_start = ending.solution.get().is_some_and(|(_, solution)| solution.has_head_start());
        if work > allowance.work && !(allowance.is_timed && has_head_start) {
            return None;
        }
        let (_, solution) = ending.solution.get_or_init(|| (work, ending.start_solving(allowance.threads)));
        solution.wait(allowance.has_time)?;
        Some(ending)
    }

    fn cached(variant: &Arc<Variant>, problem: Problem) -> Arc<Self> {
        let is_wanted = |ending: &Arc<Self>| ending.problem == problem && have_same_rules(&ending.variant, variant);
        let mut cache = CACHE.lock().expect("nothing panics under the lock");
        let ending = match cache.iter().position(is_wanted) {
            Some(index) => cache.remove(index),
            None => Arc::new(Self::new(variant, problem)),
        };

        let work_of = |ending: &Arc<Self>| ending.solution.get().map_or(0, |&(work, _)| work);
        while cache.iter().map(work_of).sum::<u64>() > CACHED_WORK
            && let Some(oldest_solved) = cache.iter().position(|ending| work_of(ending) > 0)
        {
            cache.remove(oldest_solved);
        }
        if cache.len() >= CACHED_ENDINGS {
            cache.remove(0);
        }
        cache.push(ending.clone());
        ending
    }

    fn new(variant: &Arc<Variant>, problem: Problem) -> Self {
        let estimate = {
            let variant = variant.clone();
            let problem = problem.clone();
            move |_: &Watch| problem.work(&variant)
        };
        Self { variant: variant.clone(), problem, work: Background::start(estimate), solution: OnceLock::new() }
    }

    fn start_solving(&self, threads: usize) -> Background<Solution> {
        let variant = self.variant.clone();
        let problem = self.problem.clone();
        Background::start(move |watch| on_threads(threads, || problem.clone().solve(&variant, watch)))
    }

    pub fn probe<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Verdict> {
        let (_, solution) = self.solution.get()?;
        match solution.result()? {
            Solution::Tables(tablebase) => tablebase.probe(rules, pos),
            Solution::Series(series) => series.probe(rules, pos),
        }
    }
}

impl Problem {
    fn of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, state: &State) -> Option<Self> {
        let men = || state.men.iter().chain(&state.held);
        let can_promote = men().any(|man| rules.spec.piece(man.kind()).promotion.kinds != Kinds::NONE);
        let is_small = men().count() <= MAX_MEN_OTHERWISE;
        match admit(rules) {
            Ok(()) if is_small || (men().count() <= MAX_MEN && !can_promote) => {
                let is_lone = |army| men().filter(|man| man.army() == army).count() == 1;
                let has_lone_man = rules.spec.board.armies().any(is_lone);
                let megabytes = if has_lone_man { MEGABYTES_AGAINST_LONE_MAN } else { MEGABYTES };
                Some(Self::Tables { ending: state.ending(), megabytes })
            }
            Err(Unsuitable::GrowingSeries) if is_small && !can_promote => Horizon::of(rules, pos).map(Self::Series),
            _ => None,
        }
    }

    fn work(&self, variant: &Arc<Variant>) -> Option<u64> {
        match self {
            Self::Tables { ending, megabytes } => Some(workshop(variant, ending, *megabytes).ok()?.work_left()),
            Self::Series(horizon) => Some(with_ruleset!(&variant.ruleset, rules => horizon.work(rules))),
        }
    }

    fn solve(self, variant: &Arc<Variant>, watch: &Watch) -> Option<Solution> {
        match self {
            Self::Tables { ending, megabytes } => {
                let mut workshop = workshop(variant, &ending, megabytes).ok()?;
                workshop.ensure_address_space().ok()?;
                while let Some(table) = workshop.make_next(watch).ok()? {
                    workshop.tablebase.add(table);
                }
                Some(Solution::Tables(workshop.tablebase))
            }
            Self::Series(horizon) => {
                let series = with_ruleset!(&variant.ruleset, rules => Series::solve(rules, horizon, watch))?;
                Some(Solution::Series(series.into()))
            }
        }
    }
}

fn workshop(variant: &Arc<Variant>, ending: &Ending, megabytes: u64) -> Result<Workshop, TableError> {
    Workshop::new(Tablebase::new(variant)?, vec![ending.clone()], megabytes)
}

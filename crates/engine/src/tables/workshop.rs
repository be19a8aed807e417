//! Making tables, one after another.

use super::ending::Ending;
use super::error::TableError;
use super::expansion::Expansion;
use super::expectimax::Expectimax;
use super::graph::{Node, Traits};
use super::layer::Layer;
use super::plan::{Plan, Planner};
use super::retrograde::Retrograde;
use super::summary::Summary;
use super::survey::Stray;
use super::table::{Planes, Table};
use super::tablebase::Tablebase;
use super::value::Value;
use super::walks::Walks;
use hensoku_core::ruleset::{Hooks, Ruleset, WHOLE};
use hensoku_core::variant::with_ruleset;
use std::collections::{HashMap, VecDeque};

/// So many nodes are one thread's task, which takes about a millisecond.
pub(super) const BATCH: usize = 2048;
/// About this part of a table's work is the forward pass.
const FORWARD_SHARE: f64 = 0.7;

/// Is told of the work that each batch does, and answers whether to go on. It may block, which pauses the work.
pub type Watch<'a> = dyn Fn(u64) -> bool + Sync + 'a;

/// Why a table was not finished.
pub(super) enum Halt {
    Stopped,
    Strays(Vec<Stray>),
}

/// Reports one table's progress.
pub(super) struct Pace<'a> {
    watch: &'a Watch<'a>,
    work: f64,
}

impl Pace<'_> {
    /// Comes before each batch, with its part of the forward pass.
    pub fn advance(&self, part: f64) -> Result<(), Halt> {
        if (self.watch)((part * self.work) as u64) { Ok(()) } else { Err(Halt::Stopped) }
    }
}

/// Makes the tables that a tablebase lacks for some endings, and for all that those lead to.
pub struct Workshop {
    /// Each table has to be added to it before the next is made.
    pub tablebase: Tablebase,
    endings: Vec<Ending>,
    megabytes: u64,
    plans: VecDeque<Plan>,
    /// What the surveys have overlooked, by the name of the table.
    strays: HashMap<String, Vec<Stray>>,
}

impl Workshop {
    /// Plans the work. It fails at once if a table cannot be had, or needs more than so many `megabytes`.
    pub fn new(tablebase: Tablebase, endings: Vec<Ending>, megabytes: u64) -> Result<Self, TableError> {
        let mut workshop = Self { tablebase, endings, megabytes, plans: VecDeque::new(), strays: HashMap::new() };
        workshop.plan()?;
        Ok(workshop)
    }

    fn plan(&mut self) -> Result<(), TableError> {
        self.plans = with_ruleset!(&self.tablebase.variant.ruleset, rules => {
            let mut planner = Planner::new(rules, &self.tablebase, &self.strays, self.megabytes);
            planner.plan(&self.endings)?;
            planner.plans.into()
        });
        Ok(())
    }

    /// Fails if a limit on this process denies it the memory for the largest table.
    pub fn ensure_address_space(&self) -> Result<(), TableError> {
        let Some(plan) = self.plans.iter().max_by_key(|plan| plan.megabytes as u64) else { return Ok(()) };
        let denied = |_| TableError::Denied { ending: plan.name.clone(), needed: plan.megabytes };
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact((plan.megabytes as usize).saturating_mul(1 << 20)).map_err(denied)?;
        std::hint::black_box(trial);
        Ok(())
    }

    /// The names of the tables that are still to be made, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.plans.iter().map(|plan| plan.name.as_str())
    }

    /// An estimate, in units that take as long as one position of chess.
    pub fn work_left(&self) -> u64 {
        self.plans.iter().map(|plan| plan.work).sum()
    }

    /// Makes a table on the threads of the present pool, unless all are made.
    pub fn make_next(&mut self, watch: &Watch) -> Result<Option<Table>, TableError> {
        while let Some(plan) = self.plans.pop_front() {
            let pace = Pace { watch, work: FORWARD_SHARE * plan.work as f64 };
            match with_ruleset!(&self.tablebase.variant.ruleset, rules => make(rules, &plan, &self.tablebase, &pace)) {
                Ok(table) => return Ok(Some(table)),
                Err(Halt::Stopped) => return Err(TableError::Stopped),
                Err(Halt::Strays(strays)) => self.plan_again(plan.name, strays)?,
            }
        }
        Ok(None)
    }

    fn plan_again(&mut self, name: String, strays: Vec<Stray>) -> Result<(), TableError> {
        let known = self.strays.entry(name.clone()).or_default();
        let before = known.len();
        for stray in strays {
            if !known.contains(&stray) {
                known.push(stray);
            }
        }
        // To plan again with nothing new would never end.
        if known.len() == before {
            return Err(TableError::Ending { ending: name, reason: super::Unsuitable::TooManyStates });
        }
        self.plan()
    }
}

fn make<const W: usize>(rules: &Ruleset<W>, plan: &Plan, tablebase: &Tablebase, pace: &Pace) -> Result<Table, Halt> {
    let mut layers = Layer::all(rules, &plan.states, &plan.symmetries);
    let entries = layers.last().map_or(0, Layer::end);
    let kept_layers = plan.states.partition_point(|state| state.is_between_turns(rules));
    let kept = layers[..kept_layers].last().map_or(0, Layer::end);

    let walks = Walks::new(rules, &layers);
    let mut graph = Expansion::new(rules, &layers, &walks, tablebase).run(pace)?;
    let has_telling_resets = graph.has_telling_resets;

    let mut has_partial_wins = false;
    let mut planes = if rules.spec.has_chance {
        Expectimax::new(&mut graph, pace).solve(kept, plan.limit)?
    } else {
        let limit = if has_telling_resets { plan.limit } else { None };
        let is_even = !rules.has_hook(Hooks::LACKS_PROGRESS);
        let solution = Retrograde::new(&mut graph, entries, &walks, pace).solve(limit, is_even)?;
        has_partial_wins = solution.to_end.iter().any(|value| !value.share().is_multiple_of(WHOLE / 2));
        [solution.to_end].into_iter().chain(solution.to_reset).map(|values| plane(values, kept)).collect()
    };
    for plane in &mut planes {
        fill_gaps(plane, &graph.nodes);
    }

    layers.truncate(kept_layers);
    let mut table = Table {
        name: plan.name.clone(),
        summaries: Vec::new(),
        layers,
        symmetries: plan.symmetries.clone(),
        limit: plan.limit,
        has_partial_wins,
        has_telling_resets,
        planes: Planes::Plain(planes),
    };
    let seats = rules.spec.board.armies().len();
    table.summaries =
        table.layers.iter().take(seats).map(|layer| Summary::of(rules, &table, layer, &graph.nodes)).collect();
    Ok(table)
}

fn plane(values: Vec<Value>, kept: usize) -> Vec<u16> {
    values.into_iter().take(kept).map(|value| value.0 as u16).collect()
}

/// An entry that cannot occur gets the value before it, which packs best.
fn fill_gaps(plane: &mut [u16], nodes: &[Node]) {
    let mut last = 0;
    for (value, node) in plane.iter_mut().zip(nodes) {
        last = if node.is(Traits::VALID) { *value } else { last };
        *value = last;
    }
}

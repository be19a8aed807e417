//! Endings of a game whose series grows, such as queen against king in Progressive Chess.
//!
//! Such a game has no tables, since the length of the turn has no bound. But where only a capture can reset the count
//! of no progress, and every capture draws, one game has only the turns that the count leaves. They are solved by
//! backward induction, a move at a time.

use super::layer::Layer;
use super::plan::placements;
use super::state::{State, is_valid, state_key};
use super::symmetry::Symmetries;
use super::value::{Value, fraction};
use super::verdict::Verdict;
use super::workshop::{BATCH, Watch};
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Turn};
use hensoku_core::ruleset::{Hooks, Ruleset};
use std::sync::Arc;

/// The length of a turn in which the next move is not the last.
const LONGER: u8 = 2;
/// The most turns that are solved.
const MAX_TURNS: u16 = 20;
/// The work for each placement, in the units of `Workshop::work_left`.
const WORK_PER_PLACEMENT: f64 = 4.0;

/// What has to be solved: the same for all positions of one game until a capture.
#[derive(Clone, PartialEq)]
pub struct Horizon {
    /// With White to play a turn of one move.
    state: State,
    /// The last turn before the count draws.
    last_turn: Turn,
    limit: u16,
}

impl Horizon {
    /// `None` unless each turn that is left is one move longer than the one before.
    pub fn of<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Option<Self> {
        let limit = rules.spec.no_progress?.checked_mul(2).filter(|&limit| limit <= MAX_TURNS)?;
        if rules.spec.has_chance || rules.has_hook(Hooks::LACKS_PROGRESS) {
            return None;
        }
        let mut last = *pos;
        last.turn.made = 0;
        for _ in 0..later_turns(pos, limit)? {
            let next = rules.pass(&last);
            if Some(next.turn.length) != last.turn.length.checked_add(1) {
                return None;
            }
            last = next;
        }
        Some(Self {
            state: State { turn: Turn::of(Army::WHITE), ..State::of(rules, pos) },
            last_turn: last.turn,
            limit,
        })
    }

    pub fn work<const W: usize>(&self, rules: &Ruleset<W>) -> u64 {
        (placements(rules, &self.state) * WORK_PER_PLACEMENT) as u64
    }

    /// The turn that so many more follow, if the game has had it.
    fn turn_before(&self, later_turns: u16) -> Option<Turn> {
        let seat = if later_turns.is_multiple_of(2) { self.last_turn.seat } else { self.last_turn.seat.opponent() };
        let length = self.last_turn.length.checked_sub(later_turns as u8).filter(|&length| length > 0)?;
        Some(Turn { length, ..Turn::of(seat) })
    }

    fn state_in(&self, seat: Army, length: u8) -> State {
        State { turn: Turn { length, ..Turn::of(seat) }, ..self.state.clone() }
    }
}

/// How many turns the count leaves after the present one.
fn later_turns<const W: usize>(pos: &Position<W>, limit: u16) -> Option<u16> {
    limit.checked_sub(pos.halfmove_clock)?.checked_sub(u16::from(pos.turn.made == 0))
}

/// One seat's moves from each placement.
struct Moves {
    /// The result if there is no move, a draw if a capture is on offer, and otherwise `Value::NONE`.
    at_least: Vec<Value>,
    is_stuck: Vec<bool>,
    /// Where each placement's targets start, and where the last one's end.
    starts: Vec<usize>,
    /// Twice a placement's number, plus one if the move ends the turn.
    targets: Vec<u32>,
}

impl Moves {
    /// The best of each placement's moves. `values` are numbered as the targets are.
    fn best(&self, values: &[Value]) -> Vec<Value> {
        let best = |(&at_least, range): (&Value, &[usize])| {
            self.targets[range[0]..range[1]].iter().map(|&target| values[target as usize]).fold(at_least, Value::max)
        };
        self.at_least.iter().zip(self.starts.windows(2)).map(best).collect()
    }

    /// What each placement is worth to the other seat, if it ends its turn there. `values` are those for this seat.
    fn as_reply(&self, values: impl Iterator<Item = Value>) -> Vec<Value> {
        let reply = |(entry, value): (usize, Value)| {
            if self.is_stuck[entry] { self.at_least[entry] } else { value.later(true) }
        };
        values.enumerate().map(|placement| -reply(placement)).collect()
    }
}

pub struct Series {
    horizon: Horizon,
    layer: Layer,
    key: u64,
    /// By the turns that follow, the moves left less one, and the placement. The distance leaves out the turn itself.
    /// With more moves left than are listed, the last two lists alternate.
    values: Vec<Vec<Vec<Value>>>,
}

impl Series {
    /// `None` if the ending can turn into another that is not dead, or if `watch` stops the work.
    pub fn solve<const W: usize>(rules: &Ruleset<W>, horizon: Horizon, watch: &Watch) -> Option<Self> {
        let states = [Army::WHITE, Army::BLACK].map(|seat| [1, LONGER].map(|length| horizon.state_in(seat, length)));
        let symmetries = Arc::new(Symmetries::find(rules, states.as_flattened(), &[]));
        let layer = Layer::all(rules, std::slice::from_ref(&horizon.state), &symmetries).pop()?;
        let mut series = Self { key: horizon.state.key(rules), horizon, layer, values: Vec::new() };

        let mut moves = Vec::new();
        for [last, earlier] in &states {
            moves.push([series.moves(rules, last, watch)?, series.moves(rules, earlier, watch)?]);
        }

        let [_, beyond_limit] = &moves[series.horizon.last_turn.seat.opponent().index()];
        let mut after_turn = beyond_limit.as_reply(std::iter::repeat_n(Value::DRAW, series.layer.end()));
        for later_turns in 0..=series.horizon.limit {
            let Some(turn) = series.horizon.turn_before(later_turns) else { break };
            let [last, earlier] = &moves[turn.seat.index()];
            let values = solve_turn(last, earlier, &after_turn, turn.length, watch)?;
            let first = if turn.length == 1 { last } else { earlier };
            after_turn = first.as_reply(with_moves_left(&values, turn.length).iter().copied());
            series.values.push(values);
        }
        Some(series)
    }

    fn moves<const W: usize>(&self, rules: &Ruleset<W>, state: &State, watch: &Watch) -> Option<Moves> {
        let mut moves = Moves { at_least: Vec::new(), is_stuck: Vec::new(), starts: vec![0], targets: Vec::new() };
        let bare = state.bare(rules);
        for entry in 0..self.layer.end() {
            if entry.is_multiple_of(BATCH) && !watch(0) {
                return None;
            }
            let mut pos = bare;
            let can_occur = self.layer.put_men(rules, &mut pos, &self.layer.placement(entry)) && is_valid(rules, &pos);
            let steps = if can_occur { rules.steps(&pos) } else { Vec::new() };
            let is_stuck = can_occur && steps.is_empty();

            let mut at_least =
                if is_stuck { Value::of_share(rules.ending(&pos).share(pos.turn.seat)) } else { Value::NONE };
            for step in steps {
                let after = rules.play(&pos, step);
                match self.entry_of(rules, &after) {
                    Some(target) if after.halfmove_clock > 0 => {
                        moves.targets.push(2 * target as u32 + u32::from(after.turn.seat != pos.turn.seat));
                    }
                    _ if rules.is_dead(&after) => at_least = Value::DRAW,
                    _ => return None,
                }
            }
            moves.at_least.push(if can_occur { at_least } else { Value::DRAW });
            moves.is_stuck.push(is_stuck);
            moves.starts.push(moves.targets.len());
        }
        Some(moves)
    }

    fn entry_of<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<usize> {
        let mut plain = *pos;
        plain.turn = self.horizon.state.turn;
        if state_key(rules, &plain)? == self.key { self.layer.entry_of(pos, None) } else { None }
    }

    /// The verdict on a position that has a legal step, in mid-turn too.
    pub fn probe<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Verdict> {
        if rules.is_dead(pos) {
            return Some(Verdict::of_share(fraction(Value::DRAW.share())));
        }
        let later_turns = later_turns(pos, self.horizon.limit)?;
        if self.horizon.turn_before(later_turns)? != (Turn { made: 0, ..pos.turn }) {
            return None;
        }
        let values = self.values.get(usize::from(later_turns))?;
        let value = with_moves_left(values, pos.turn.left())[self.entry_of(rules, pos)?];

        let mut verdict = Verdict::of_share(fraction(value.share()));
        verdict.turns = verdict.turns.map(|_| value.distance() + u16::from(pos.turn.made == 0));
        Some(verdict)
    }
}

/// The values in one turn, by the moves left. `after_turn` has those of the placements in which it ends.
fn solve_turn(
    last: &Moves,
    earlier: &Moves,
    after_turn: &[Value],
    length: u8,
    watch: &Watch,
) -> Option<Vec<Vec<Value>>> {
    let by_target = |going_on: &[Value]| -> Vec<Value> {
        going_on.iter().zip(after_turn).flat_map(|(&goes_on, &ends)| [goes_on, ends]).collect()
    };
    let mut values = vec![last.best(&by_target(after_turn))];
    while values.len() < usize::from(length) && watch(0) {
        let next = earlier.best(&by_target(values.last()?));
        if values.iter().rev().nth(1) == Some(&next) {
            break;
        }
        values.push(next);
    }
    watch(0).then_some(values)
}

fn with_moves_left(values: &[Vec<Value>], left: u8) -> &[Value] {
    let index = usize::from(left) - 1;
    match index.checked_sub(values.len()) {
        Some(beyond) => &values[values.len() - 2 + beyond % 2],
        None => &values[index],
    }
}

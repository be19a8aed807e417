//! `hensoku.Game`. Long work is done on a copy, so that other threads may go on with the game meanwhile.

use crate::arguments::{SearchArguments, budget, count};
use crate::records::{Record, records};
use crate::value_error;
use crate::variant::{Variant, VariantOrName};
use crate::watch::Watch;
use hensoku::{Analysis, Man, News, Outcome, Proof, Search, Solution, Step, Stop, Token};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

/// A game in progress, from the start of a variant or from a FEN.
///
/// A step is one decision, such as a move, a drop or a roll. A turn is all that one seat plays in one go, and is
/// written with commas. With a `seed`, rolls, shuffles and the engine's random choices repeat.
#[pyclass(module = "hensoku")]
pub struct Game(pub hensoku::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = VariantOrName::Default, fen = None, *, seed = None))]
    #[pyo3(text_signature = "(variant='chess', fen=None, *, seed=None)")]
    fn new(variant: VariantOrName, fen: Option<&str>, seed: Option<i128>) -> PyResult<Self> {
        let mut game = Self(hensoku::Game::of(&variant.load()?));
        if let Some(fen) = fen {
            game.set_fen(fen)?;
        }
        game.set_seed(seed)?;
        Ok(game)
    }

    /// The first game of a text in PGN, at its end. Its tags, comments and variations are kept for `pgn`.
    #[classmethod]
    #[pyo3(signature = (pgn, variant = VariantOrName::Default), text_signature = "($cls, pgn, variant='chess')")]
    fn from_pgn(_class: &Bound<PyType>, pgn: &str, variant: VariantOrName) -> PyResult<Self> {
        variant.load()?.first_game_in(pgn).map(Self).map_err(value_error)
    }

    /// The game that `save` has written, in any language.
    #[classmethod]
    fn restore(_class: &Bound<PyType>, text: &str) -> PyResult<Self> {
        hensoku::Game::restore(text).map(Self).map_err(value_error)
    }

    /// All that the game holds as JSON: its variant's files, history, tags and seed.
    fn save(&self) -> String {
        self.0.save()
    }

    /// A game that goes on by itself, with the same history.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The rules that it is played by.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.0.variant().clone())
    }

    /// The seat that makes the next step or rolls, such as "White".
    #[getter]
    fn turn(&self) -> String {
        self.0.turn()
    }

    /// How many moves the present turn still has, unless a rule ends it sooner.
    #[getter]
    fn moves_left(&self) -> u8 {
        self.0.moves_left()
    }

    /// The move number, as FEN counts it.
    #[getter]
    fn move_number(&self) -> u16 {
        self.0.move_number()
    }

    /// The position, as FEN.
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// Starts afresh from a FEN. Rights that cannot exist are dropped.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        self.0.set_fen(fen).map_err(value_error)
    }

    /// The men on the board, in the order of their cells.
    fn men(&self) -> Vec<Record<Man>> {
        records(self.0.men())
    }

    /// The man on a cell, or None.
    fn man_at(&self, cell: &str) -> PyResult<Option<Record<Man>>> {
        Ok(self.0.man_at(cell).map_err(value_error)?.map(Record))
    }

    /// A symbol for each man that a seat has in hand.
    fn hand(&self, seat: &str) -> PyResult<Vec<String>> {
        self.0.hand(seat).map_err(value_error)
    }

    /// The cells that a wall or the duck blocks.
    fn walls(&self) -> Vec<String> {
        self.0.walls()
    }

    /// The discs that lie under the men, such as chakras.
    fn tokens(&self) -> Vec<Record<Token>> {
        records(self.0.tokens())
    }

    /// The legal steps in coordinates. In a view they are what the seat can try.
    fn steps(&self) -> Vec<String> {
        self.0.steps()
    }

    /// The same steps in the same order, with their SAN and their cells.
    fn step_details(&self) -> Vec<Record<Step>> {
        records(self.0.step_details())
    }

    /// Steps from this position in SAN, without playing them.
    fn san(&self, steps: &str) -> PyResult<String> {
        self.0.san(steps).map_err(value_error)
    }

    /// Plays steps that are separated by spaces or commas, as coordinates or in SAN: all of them, or none.
    fn play(&mut self, steps: &str) -> PyResult<()> {
        self.0.play(steps).map_err(value_error)
    }

    /// Takes back the last step, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        self.0.undo().ok_or_else(nothing_to_undo)
    }

    /// Takes back the last turn with its roll, or as much of the present one as has been played, and returns it.
    fn undo_turn(&mut self) -> PyResult<String> {
        self.0.undo_turn().ok_or_else(nothing_to_undo)
    }

    /// The steps that have been played, in coordinates or in SAN.
    #[pyo3(signature = (*, san = false))]
    fn history(&self, san: bool) -> Vec<String> {
        if san { self.0.san_history() } else { self.0.history() }
    }

    /// Whether the seat whose turn it is stands in check.
    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    /// Whether the game is over by its rules.
    fn is_game_over(&self) -> bool {
        self.0.result().is_some()
    }

    /// Such as "1-0 {checkmate}", or None while the game goes on.
    fn result(&self) -> Option<String> {
        self.0.result()
    }

    /// The result in its parts, or None while the game goes on.
    fn outcome(&self) -> Option<Record<Outcome>> {
        self.0.outcome().map(Record)
    }

    /// With a seed, all that is random depends only on it and on the number of steps played. None is fresh each time.
    fn set_seed(&mut self, seed: Option<i128>) -> PyResult<()> {
        self.0.set_seed(seed.map(|seed| count("seed", seed)).transpose()?);
        Ok(())
    }

    /// Whether the next step is a roll.
    fn is_roll_due(&self) -> bool {
        self.0.is_roll_due()
    }

    /// The probability of each roll, if one is due.
    fn chances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.chances().into_py_dict(py)
    }

    /// Rolls the dice, plays the roll and returns it. To choose the roll, play it.
    fn roll(&mut self) -> PyResult<String> {
        self.0.roll().map_err(value_error)
    }

    /// Starts afresh from a random array, in a game such as chess960.
    fn shuffle(&mut self) -> PyResult<()> {
        self.0.shuffle().map_err(value_error)
    }

    /// The game as a seat knows it. A Game is otherwise the umpire's, and shows everything.
    ///
    /// While men are hidden, a view can be read, drawn, pickled and searched, but not played in. Otherwise it is a copy.
    fn view(&self, seat: &str) -> PyResult<Self> {
        self.0.view(seat).map(Self).map_err(value_error)
    }

    /// Puts a step to the umpire, who plays it if it is legal, and says whether it was.
    fn try_step(&mut self, step: &str) -> PyResult<bool> {
        self.0.try_step(step).map_err(value_error)
    }

    /// The tries that the umpire has refused since the last step.
    fn refused(&self) -> Vec<String> {
        self.0.refused().to_vec()
    }

    /// What the umpire has said after each step.
    fn news(&self) -> Vec<Record<News>> {
        records(self.0.news())
    }

    /// The game as PGN.
    fn pgn(&self) -> PyResult<String> {
        self.0.pgn().map_err(value_error)
    }

    /// A copy of the tags that its PGN has.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags().into_py_dict(py)
    }

    /// Sets a tag. A Result, as for a resignation, holds until a step is played or taken back.
    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_tag(name, value).map_err(value_error)
    }

    /// The position as an SVG picture, with the seat `front` at the bottom.
    #[pyo3(signature = (front = None))]
    fn svg(&self, front: Option<&str>) -> PyResult<String> {
        self.0.svg(front).map_err(value_error)
    }

    /// What the engine would play, or None if the game is over. If a roll is due, the turn begins with one.
    ///
    /// It uses only what the seat knows. It ends at the first limit that it meets, or after a second if it has none.
    /// `time` is in seconds, `depth` in turns and `hash` in megabytes. Setting the threading.Event `stop` ends it early.
    #[pyo3(signature = (*, nodes = None, time = None, depth = None, skill = 20, threads = 1, hash = 16, stop = None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn best_turn(
        this: &Bound<Self>,
        nodes: Option<i128>,
        time: Option<f64>,
        depth: Option<i128>,
        skill: i128,
        threads: i128,
        hash: i128,
        stop: Option<Bound<PyAny>>,
    ) -> PyResult<Option<String>> {
        let game = this.try_borrow()?.0.clone();
        let search = SearchArguments { nodes, time, depth, skill, threads, hash }.search()?;
        Watch { stop, progress: None }.run(this.py(), &search.stop, |_| game.choose_turn(&search))
    }

    /// The score and the best `lines`, with the limits of `best_turn`. `progress` gets an Analysis after each depth.
    #[pyo3(signature = (
        *, nodes = None, time = None, depth = None, lines = 1, skill = 20, threads = 1, hash = 16, stop = None,
        progress = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn analyse<'py>(
        this: &Bound<'py, Self>,
        nodes: Option<i128>,
        time: Option<f64>,
        depth: Option<i128>,
        lines: i128,
        skill: i128,
        threads: i128,
        hash: i128,
        stop: Option<Bound<'py, PyAny>>,
        progress: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Record<Analysis>> {
        let game = this.try_borrow()?.0.clone();
        let search = SearchArguments { nodes, time, depth, skill, threads, hash }.search()?;
        let search = Search { lines: count("lines", lines)?, ..search };
        let analysis = Watch { stop, progress }.run(this.py(), &search.stop, |reports| {
            // Nobody listens once an exception has been raised.
            game.analyse_with_progress(&search, |so_far| drop(reports.send(so_far)))
        });
        analysis.map(Record)
    }

    /// Solves a problem such as "#2", "h#2.5", "s#3" or "ser-h#7", by default on all cores and to the end.
    #[pyo3(signature = (stipulation, *, time = None, threads = None, hash = 128, stop = None))]
    fn solve(
        this: &Bound<Self>,
        stipulation: &str,
        time: Option<f64>,
        threads: Option<i128>,
        hash: i128,
        stop: Option<Bound<PyAny>>,
    ) -> PyResult<Record<Solution>> {
        let game = this.try_borrow()?.0.clone();
        let budget = budget(time, threads, hash)?;
        Watch { stop, progress: None }.run(this.py(), &budget.stop, |_| game.solve(stipulation, &budget)).map(Record)
    }

    /// Looks for a forced win of any length, for any side.
    #[pyo3(signature = (*, time = None, hash = 128, stop = None))]
    fn prove(this: &Bound<Self>, time: Option<f64>, hash: i128, stop: Option<Bound<PyAny>>) -> PyResult<Record<Proof>> {
        let game = this.try_borrow()?.0.clone();
        let budget = budget(time, None, hash)?;
        Watch { stop, progress: None }.run(this.py(), &budget.stop, |_| game.prove(&budget)).map(Record)
    }

    /// The number of ways to play `depth` steps, counted on all cores.
    fn perft(this: &Bound<Self>, depth: i128) -> PyResult<u64> {
        let game = this.try_borrow()?.0.clone();
        let depth = count("depth", depth)?;
        let stop = Stop::default();
        let leaves = Watch::default().run(this.py(), &stop, |_| game.perft_until(depth, &stop))?;
        Ok(leaves.expect("only an exception stops the count"))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}', '{}')", self.0.variant().name(), self.0.fen())
    }

    /// As in python-chess, games are equal if their positions are.
    fn __eq__(&self, other: &Self) -> bool {
        self.0.variant() == other.0.variant() && self.0.fen() == other.0.fen()
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("restore")?, (self.0.save(),)))
    }
}

fn nothing_to_undo() -> PyErr {
    PyValueError::new_err("there is no step to take back")
}

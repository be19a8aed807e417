//! The API's plain data as the dataclasses of `hensoku/_records.py`.

use hensoku::{Analysis, Line, Man, News, Outcome, Piece, Proof, Score, Solution, Step, Token};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

pub struct Record<T>(pub T);

pub fn records<T>(items: Vec<T>) -> Vec<Record<T>> {
    items.into_iter().map(Record).collect()
}

/// Each class has the name of its struct, and is called with its fields in their order.
macro_rules! classes {
    ($($class:ident($item:ident) => $fields:expr;)*) => {$(
        impl<'py> IntoPyObject<'py> for Record<$class> {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();

                let $item = self.0;
                CLASS.import(py, "hensoku._records", stringify!($class))?.call1($fields)
            }
        }
    )*};
}

classes! {
    Piece(piece) => (piece.symbol, piece.name, piece.moves, piece.facings);
    Man(man) => (man.cell, man.seat, man.piece, man.name, man.text, man.facing, man.board);
    Token(token) => (token.cell, token.seat, token.is_flipped);
    Step(step) => (step.text, step.san, step.cells, step.piece);
    Outcome(outcome) => (outcome.score, outcome.reason, outcome.shares, outcome.winners);
    News(news) => (news.seat, news.step, news.text, news.capture, news.is_check, news.pawn_tries);
    Score(score) => (score.centipawns, score.mate, score.expectation);
    Line(line) => (line.turns, line.san, Record(line.score), line.is_lower_bound, line.chance);
    Analysis(found) => (found.turn, Record(found.score), records(found.lines), found.depth, found.nodes, found.seconds);
    Solution(solution) => (solution.answers, solution.text, solution.is_complete);
    Proof(proof) => (proof.winner, proof.turns, proof.is_complete);
}

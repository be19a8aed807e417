"""The plain data that games and searches return. `src/records.rs` gives the fields in this order."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Piece:
    """A kind of man."""

    symbol: str
    """Its capital letter, after a + for a promoted form."""
    name: str
    moves: str
    """In Betza notation."""
    facings: int
    """How many ways it can face. Most have 1."""


@dataclass(frozen=True, slots=True)
class Man:
    """A piece or pawn on the board."""

    cell: str
    seat: str
    piece: str
    """The symbol of its Piece, such as "N"."""
    name: str
    text: str
    """As FEN has it, with any signs, such as "n" or "Q~"."""
    facing: int
    """The notches that it has turned clockwise from its army's forward."""
    board: int
    """1, or 2 on Alice's second board."""


@dataclass(frozen=True, slots=True)
class Token:
    """A disc that lies under the men, such as a chakra."""

    cell: str
    seat: str
    is_flipped: bool


@dataclass(frozen=True, slots=True)
class Step:
    """A step in its parts."""

    text: str
    """In coordinates, such as "e7e8q"."""
    san: str
    cells: list[str]
    """The cells that it passes: two for a move, one for a drop, and none for a roll or an answer."""
    piece: str | None
    """The symbol of the piece that it drops, or promotes to."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game has ended."""

    score: str
    """Such as "1-0" or "1/2-0-1/2"."""
    reason: str
    shares: list[float]
    """Each seat's part of the point, in the order of the seats. Partners both have their team's."""
    winners: list[str]
    """The seats that have the whole point."""


@dataclass(frozen=True, slots=True)
class News:
    """What the umpire has said after a step."""

    seat: str
    """The seat that made the step."""
    step: str | None
    """A view has only its own seat's."""
    text: str
    capture: str | None
    """Where a man was taken, if that is told."""
    is_check: bool
    pawn_tries: int
    """How many captures the other side's pawns now have, if that is told."""


@dataclass(frozen=True, slots=True)
class Score:
    """How good a position is for the seat to act."""

    centipawns: int
    mate: int | None
    """The seat's own turns until it wins by force, or, if negative, until it loses."""
    expectation: float
    """The expected share of the point, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Line:
    """A principal variation."""

    turns: list[str]
    san: list[str]
    score: Score
    is_lower_bound: bool
    """The search was stopped when it knew only that the true score is at least this."""
    chance: float | None
    """The probability of the roll that it begins with."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search has found."""

    turn: str | None
    """The best turn, unless the game is over or a roll is due."""
    score: Score
    lines: list[Line]
    """Best first. Before a roll, the likeliest rolls have one each."""
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Solution:
    """The answer to a problem."""

    answers: list[str]
    """Each key of a direct, self or reflex problem, or each whole solution of the others."""
    text: str
    """As problemists write it."""
    is_complete: bool
    """Otherwise the solver was stopped, and there may be more answers."""


@dataclass(frozen=True, slots=True)
class Proof:
    """Who wins a position by force."""

    winner: str | None
    turns: list[str]
    """How the win begins against the most stubborn defence."""
    is_complete: bool
    """Otherwise time or memory ran out. A complete proof without a winner says that no side can force a win."""

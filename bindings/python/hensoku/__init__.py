"""The rules of chess variants, and a strong engine for them.

>>> game = Game("circe+grid")
>>> game.play("e4 e5")
>>> game.play(game.best_turn(nodes=10_000))

Bad input raises ValueError with its cause, and leaves a game as it was. Searches let go of the GIL, and obey Ctrl-C.
"""

from . import _native
from ._native import Game, Variant, read_pgn, variants
from ._records import Analysis, Line, Man, News, Outcome, Piece, Proof, Score, Solution, Step, Token

__version__: str = _native.VERSION

__all__ = [
    "Analysis",
    "Game",
    "Line",
    "Man",
    "News",
    "Outcome",
    "Piece",
    "Proof",
    "Score",
    "Solution",
    "Step",
    "Token",
    "Variant",
    "read_pgn",
    "variants",
]

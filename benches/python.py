"""How long it takes to list the moves of a FEN from Python, beside pyffish.

pip install . pyffish
python benches/python.py
"""

import random
import time
from collections.abc import Callable

import pyffish

import hensoku

GAMES = ["chess", "crazyhouse", "atomic", "capablanca", "shogi", "xiangqi"]
POSITIONS = 60
SECONDS = 1.0


def positions_of(name: str) -> list[str]:
    """From random play."""
    chooser = random.Random(1)
    game = hensoku.Game(name)
    fens: list[str] = []
    while len(fens) < POSITIONS and game.result() is None:
        fens.append(game.fen())
        game.play(chooser.choice(sorted(game.steps())))
    return fens


def hensoku_moves(name: str, fen: str) -> list[str]:
    return hensoku.Game(name, fen).steps()


def pyffish_moves(name: str, fen: str) -> list[str]:
    moves: list[str] = pyffish.legal_moves(name, fen, [])
    return moves


def microseconds(list_moves: Callable[[str, str], list[str]], name: str, fens: list[str]) -> float:
    """For one position, in the fastest pass over all of them."""
    passes: list[float] = []
    while sum(passes) < SECONDS:
        start = time.perf_counter()
        for fen in fens:
            list_moves(name, fen)
        passes.append(time.perf_counter() - start)
    return 1e6 * min(passes) / len(fens)


def main() -> None:
    print(f"{'game':12}{'hensoku us':>12}{'pyffish us':>12}{'ratio':>8}")
    for name in GAMES:
        fens = positions_of(name)
        for fen in fens:
            if len(hensoku_moves(name, fen)) != len(pyffish_moves(name, fen)):
                raise SystemExit(f"the libraries disagree on {name} at {fen}")
        ours = microseconds(hensoku_moves, name, fens)
        theirs = microseconds(pyffish_moves, name, fens)
        print(f"{name:12}{ours:12.1f}{theirs:12.1f}{theirs / ours:8.0f}")


if __name__ == "__main__":
    main()

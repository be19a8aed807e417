"""Steps as numbers and positions as arrays, for any variant."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from . import Game, Step, Variant

MAX_OPTIONS = 256
"""No more steps than a board has cells share their origin and target."""

MAX_VALUE = 255
SIGNS = "~!^"
"""In FEN, those of a promoted, a royal and a marked man."""


class Actions:
    """An action is `origin * len(cells) + target`, where the origins are the cells and then the pieces, for drops.

    The last MAX_OPTIONS actions choose among steps in the order of their texts. They serve for steps that have no cell,
    and in a second action for those that share both origin and target, such as promotions.
    """

    def __init__(self, variant: Variant) -> None:
        self._cells = {cell: index for index, cell in enumerate(variant.cells)}
        self._drops = {piece.symbol: index for index, piece in enumerate(variant.pieces, start=len(self._cells))}
        self._first_option = (len(self._cells) + len(self._drops)) * len(self._cells)
        self.count = self._first_option + MAX_OPTIONS

    def group(self, steps: list[Step]) -> dict[int, list[Step]]:
        """The steps that each action stands for."""
        groups = defaultdict(list)
        for step in steps:
            if step.cells:
                groups[self._of(step)].append(step)
        return groups | self.options([step for step in steps if not step.cells])

    def options(self, steps: list[Step]) -> dict[int, list[Step]]:
        in_order = sorted(steps, key=lambda step: step.text)
        return {action: [step] for action, step in enumerate(in_order, start=self._first_option)}

    def _of(self, step: Step) -> int:
        dropped = step.piece if "@" in step.text else None
        origin = self._drops[dropped] if dropped else self._cells[step.cells[0]]
        return origin * len(self._cells) + self._cells[step.cells[-1]]


class Planes:
    """An observation has a row for each of the variant's cells, and a column for each of `names`."""

    def __init__(self, variant: Variant) -> None:
        self._rows = {cell: index for index, cell in enumerate(variant.cells)}
        self._seats = variant.seats
        men = [f"{seat} {piece.symbol}" for seat in variant.seats for piece in variant.pieces]

        self.names = [*men, "facing", "second board", "sign", "wall"]
        for seat in variant.seats:
            self.names += [f"{seat} token", f"{seat} observes", f"{seat} acts"]
        self.names += ["moves left", "check", "chosen origin", "chosen target"]
        if variant.has_hands:
            self.names += [f"{man} in hand" for man in men]
        if variant.has_secrets:
            self.names += ["refused origin", "refused target", "capture", "pawn tries"]

        self._columns = {name: index for index, name in enumerate(self.names)}
        self.shape = (len(self._rows), len(self.names))

    def observe(self, view: Game, seat: str, chosen: Step | None, refused: list[Step]) -> NDArray[np.uint8]:
        """`chosen` is one of the steps that await a second action."""
        planes = np.zeros(self.shape, np.uint8)

        def put(cell: str, name: str, value: int = 1) -> None:
            planes[self._rows[cell], self._columns[name]] = value

        def fill(name: str, value: int = 1) -> None:
            planes[:, self._columns[name]] = min(value, MAX_VALUE)

        def mark(step: Step, name: str) -> None:
            if step.cells:
                put(step.cells[0], f"{name} origin")
                put(step.cells[-1], f"{name} target")

        for man in view.men():
            put(man.cell, f"{man.seat} {man.piece}")
            put(man.cell, "facing", man.facing)
            put(man.cell, "second board", man.board - 1)
            put(man.cell, "sign", any(sign in man.text for sign in SIGNS))
        for cell in view.walls():
            put(cell, "wall")
        for token in view.tokens():
            put(token.cell, f"{token.seat} token", 2 if token.is_flipped else 1)
        for holder in self._seats:
            hand = view.hand(holder)
            for symbol in set(hand):
                fill(f"{holder} {symbol} in hand", hand.count(symbol))

        fill(f"{seat} observes")
        fill(f"{view.turn} acts")
        fill("moves left", view.moves_left)
        fill("check", view.is_check())
        if chosen:
            mark(chosen, "chosen")
        for step in refused:
            mark(step, "refused")

        news = view.news()
        if news:
            fill("pawn tries", news[-1].pawn_tries)
        # The seat's own last move, and the reply.
        for item in news[-2:]:
            if item.capture:
                put(item.capture, "capture", 1 if item.seat == seat else 2)
        return planes

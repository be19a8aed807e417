"""Any game as a PettingZoo AEC environment. It needs `pip install "hensoku[pettingzoo]"`."""

import random
from typing import Any

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(f'{error}; pip install "hensoku[pettingzoo]" brings it') from error

from . import Game, Step, Variant
from ._encoding import MAX_VALUE, Actions, Planes

__all__ = ["GameEnv", "env", "raw_env"]

Observation = dict[str, NDArray[Any]]

DEFAULT_MAX_STEPS = 2000
RENDER_MODES = ["ansi", "human", "svg"]


class GameEnv(AECEnv[str, Any, Any]):
    """The agents `player_0`, `player_1` and so on have the seats in their order.

    An agent acts once for each step, and again where it has a choice such as a promotion, or the umpire has refused its
    try. The environment rolls the dice. An observation, and the FEN in an agent's info, come from that seat's own view.
    Rewards come at the end and sum to 0, with 1 for a win. A game is truncated after `max_steps` steps.
    """

    metadata = {"name": "hensoku_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        variant: str | Variant = "chess",
        fen: str | None = None,
        max_steps: int = DEFAULT_MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}")
        self.render_mode = render_mode
        self.max_steps = max_steps
        self.game = Game(variant, fen)
        """The umpire's game, with any hidden men."""

        self._fen = fen
        self._random = random.Random()
        self._actions = Actions(self.game.variant)
        self._planes = Planes(self.game.variant)
        self.plane_names = self._planes.names
        """What each column of an observation means. Its rows are the cells of `game.variant`."""

        self._seats = {f"player_{index}": seat for index, seat in enumerate(self.game.variant.seats)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(self._actions.count) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}

        self._views: dict[str, Game] = {}
        self._offers: dict[int, list[Step]] = {}
        self._chosen: Step | None = None
        self._refused: list[Step] = []

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, MAX_VALUE, self._planes.shape, np.uint8),
            action_mask=spaces.Box(0, 1, (self._actions.count,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        self.game = Game(self.game.variant, self._fen, seed=self._random.getrandbits(64))
        if self._fen is None and self.game.variant.is_shuffled:
            self.game.shuffle()

        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._refused = []
        self._advance()

    def observe(self, agent: str) -> Observation:
        is_acting = agent == self.agent_selection
        mask = np.zeros(self._actions.count, np.int8)
        if is_acting:
            mask[list(self._offers)] = 1
        chosen = self._chosen if is_acting else None
        refused = self._refused if is_acting else []
        planes = self._planes.observe(self._views[agent], self._seats[agent], chosen, refused)
        return {"observation": planes, "action_mask": mask}

    def legal_actions(self) -> dict[int, list[str]]:
        """Each action of the agent to act, with the steps that it stands for. Several need a second action."""
        return {action: [step.text for step in steps] for action, steps in self._offers.items()}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        steps = None if action is None else self._offers.get(int(action))
        if steps is None:
            raise ValueError(f"the action {action} is not in the mask of {agent}")

        if len(steps) > 1:
            self._chosen = steps[0]
            self._offers = self._actions.options(steps)
            return
        if self.game.try_step(steps[0].text):
            self._refused = []
        else:
            self._refused.append(steps[0])
        self._advance()
        if self.render_mode == "human":
            self.render()

    def _advance(self) -> None:
        """Goes on to the next choice, or to the end."""
        played = len(self.game.history())
        while self.game.is_roll_due() and played < self.max_steps:
            self.game.roll()
            played += 1

        has_secrets = self.game.variant.has_secrets
        self._views = {agent: self.game.view(seat) if has_secrets else self.game for agent, seat in self._seats.items()}
        self.infos = {agent: {"fen": view.fen()} for agent, view in self._views.items()}
        self.agent_selection = next(agent for agent, seat in self._seats.items() if seat == self.game.turn)
        self._chosen = None
        self._offers = {}

        outcome = self.game.outcome()
        if outcome:
            self._reward(outcome.shares)
            self.terminations = dict.fromkeys(self.agents, True)
        elif played >= self.max_steps:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self._offers = self._actions.group(self._views[self.agent_selection].step_details())

    def _reward(self, shares: list[float]) -> None:
        even_share = sum(shares) / len(shares)
        for agent, share in zip(self.possible_agents, shares, strict=True):
            self.rewards[agent] = (share - even_share) / (1 - even_share)
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The view of the agent to act."""
        view = self._views[self.agent_selection]
        if self.render_mode == "svg":
            return view.svg()
        if self.render_mode == "ansi":
            return str(view)
        if self.render_mode == "human":
            print(view)
        return None

    def close(self) -> None:
        """There is nothing to release."""


raw_env = GameEnv


def env(
    variant: str | Variant = "chess",
    fen: str | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
    render_mode: str | None = None,
) -> AECEnv[str, Any, Any]:
    """A GameEnv that checks the order of calls."""
    return OrderEnforcingWrapper(GameEnv(variant, fen, max_steps, render_mode))

"""The environment, by PettingZoo's own tests and by what is special to it."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from hensoku.pettingzoo import env, raw_env

GAMES = ["chess", "glinski", "dice", "kriegspiel", "trichess", "shogi", "chess960", "refusal", "screen", "chakra"]

# They advise against observations with masks, which PettingZoo's own chess has too.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def play(environment, step):
    while True:
        ((action, steps),) = [item for item in environment.legal_actions().items() if step in item[1]]
        environment.step(action)
        if steps == [step]:
            return


def started(*arguments):
    environment = raw_env(*arguments)
    environment.reset(seed=1)
    return environment


@pytest.mark.parametrize("name", GAMES)
def test_it_passes_pettingzoos_tests(name):
    api_test(env(name, max_steps=30), num_cycles=100)
    seed_test(lambda: env(name, max_steps=30), num_cycles=100)


def test_a_promotion_takes_a_second_action_and_a_mate_is_rewarded():
    environment = started("chess", "k7/2P5/1K6/8/8/8/8/8 w")
    assert environment.observe("player_0")["action_mask"].sum() == len(environment.game.steps()) - 3
    play(environment, "c7c8r")
    assert environment.rewards == {"player_0": 1, "player_1": -1}
    assert all(environment.terminations.values())


def test_an_agent_sees_only_its_own_men_and_tries_again_when_refused():
    environments = [started("kriegspiel"), started("kriegspiel")]
    for environment, reply in zip(environments, ["e7e5", "g8f6"], strict=True):
        for step in ["d2d3", reply, "d3c4"]:
            play(environment, step)
        assert environment.agent_selection == "player_0"
        assert ["d3c4"] not in environment.legal_actions().values()

    one, other = (environment.last() for environment in environments)
    np.testing.assert_equal(one, other)


def test_an_action_outside_the_mask_is_refused():
    with pytest.raises(ValueError, match="not in the mask"):
        started("chess").step(0)

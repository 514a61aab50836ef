import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import pentad
from pentad.env import GomokuAECEnv, GomokuEnv

RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"]
GAMES = [*({"rule": rule} for rule in RULES), {"board": 3}, {"board": "infinite"}]
DOUBLE_THREE = pentad.Position("f8 a1 g8 c1 h6 e1 h7 g1", rule="renju")


# The checker advises against observations with masks, and against an empty board.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_pettingzoo_accepts_it(game):
    api_test(GomokuAECEnv(**game), num_cycles=300)
    seed_test(lambda: GomokuAECEnv(**game), num_cycles=50)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_gymnasium_accepts_it(game):
    check_env(gymnasium.make("pentad/Gomoku-v0", color="random", level=2, **game).unwrapped)


def test_each_agent_sees_its_own_side_and_gets_its_reward():
    env = GomokuAECEnv(board=3)
    env.reset()
    for action in [0, 3, 1, 4]:
        env.step(action)
    black, white = env.observe("player_0"), env.observe("player_1")
    assert black["observation"].sum(axis=(1, 2)).tolist() == [2, 2, 9]
    assert (black["observation"][0] == white["observation"][1]).all()
    assert (black["action_mask"].sum(), white["action_mask"].sum()) == (5, 0)
    env.step(2)
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert env.last()[1:3] == (-1, True)


def test_a_foul_is_masked_and_loses():
    env = GomokuEnv(rule="renju")
    _, info = env.reset(options={"position": DOUBLE_THREE})
    foul = DOUBLE_THREE.to_action("h8")
    assert (info["action_mask"][foul], info["action_mask"][225]) == (0, 1)
    _, reward, terminated, _, info = env.step(foul)
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
    with pytest.raises(pentad.Error, match="rule and board"):
        GomokuEnv().reset(options={"position": DOUBLE_THREE})


@pytest.mark.parametrize("color", ["black", "white"])
def test_a_strong_agent_beats_the_first_level_and_a_random_one_loses(color):
    env, engine, rng = GomokuEnv(color=color), pentad.Engine(), np.random.default_rng(0)

    def strong():
        return env.position.to_action(engine.search(env.position, nodes=1000).best)

    for agent, expected in [(strong, 1), (lambda: rng.choice(env.action_masks().nonzero()[0]), -1)]:
        env.reset(seed=1)
        terminated = False
        while not terminated:
            _, reward, terminated, _, info = env.step(agent())
        assert (reward, info["illegal_action"]) == (expected, False)

"""The PettingZoo environment."""

from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from pentad import Error, Position
from pentad.env._episode import (
    RENDER_MODES,
    Array,
    Board,
    Episode,
    check_render_mode,
    opened,
    space_of,
)

COLORS = {"player_0": "black", "player_1": "white"}
AGENTS = {color: agent for agent, color in COLORS.items()}


class GomokuAECEnv(AECEnv[str, dict[str, Array], SupportsIndex | None]):
    """Two agents take turns. `player_0` is black, and `player_1` is white.

    An observation holds the agent's planes under `observation`, and its `action_mask`. The winner
    gets 1 and the loser -1. An action that the mask bars loses.
    """

    metadata = {  # noqa: RUF012
        "name": "pentad_gomoku_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        rule: str = "freestyle",
        board: Board = 15,
        connect: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._empty = Position(rule=rule, board=board, connect=connect)
        self._episode = Episode(self._empty)
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = list(COLORS)
        planes, mask = self._empty.planes(), self._empty.action_mask()
        self.action_spaces = {agent: spaces.Discrete(len(mask)) for agent in COLORS}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(observation=space_of(planes), action_mask=space_of(mask))
            for agent in COLORS
        }

    @property
    def position(self) -> Position:
        """A copy of the position."""
        return self._episode.position.copy()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["position"]` if that is given. Nothing in it is random."""
        self._episode = opened(self._empty, options)
        self.agents = list(COLORS)
        self.agent_selection = AGENTS[self._episode.position.to_move]
        self.rewards = dict.fromkeys(COLORS, 0.0)
        self._cumulative_rewards = dict.fromkeys(COLORS, 0.0)
        self.terminations = dict.fromkeys(COLORS, False)
        self.truncations = dict.fromkeys(COLORS, False)
        self.infos = {agent: {} for agent in COLORS}

    def observe(self, agent: str) -> dict[str, Array]:
        return {
            "observation": self._episode.planes(COLORS[agent]),
            "action_mask": self._episode.action_mask(COLORS[agent]),
        }

    def step(self, action: SupportsIndex | None) -> None:
        episode, agent = self._episode, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise Error(f"{agent} must act")
        episode.act(action)
        self.infos[agent] = {"illegal_action": episode.is_forfeited}
        self.rewards = {each: episode.reward(color) for each, color in COLORS.items()}
        self.terminations = dict.fromkeys(COLORS, episode.winner is not None)
        self._accumulate_rewards()
        self.agent_selection = next(other for other in COLORS if other != agent)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        pass

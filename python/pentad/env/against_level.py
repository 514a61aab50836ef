"""The Gymnasium environment."""

from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from pentad import Error, Opponent, Position
from pentad.env._episode import (
    RENDER_MODES,
    Array,
    Board,
    Episode,
    check_render_mode,
    opened,
    space_of,
)


class GomokuEnv(gymnasium.Env[Array, SupportsIndex], EzPickle):
    """One agent plays against Pentad at a level from 1 to 7. Level 7 searches `nodes` a move.

    An observation is the agent's planes, and the info holds its `action_mask` and `color`. A win
    gives 1 and a loss -1. An action that the mask bars loses.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        *,
        level: int = 1,
        color: Literal["black", "white", "random"] = "black",
        rule: str = "freestyle",
        board: Board = 15,
        connect: int | None = None,
        nodes: int = 200_000,
        render_mode: str | None = None,
    ) -> None:
        game = {"rule": rule, "board": board, "connect": connect}
        EzPickle.__init__(
            self, level=level, color=color, nodes=nodes, render_mode=render_mode, **game
        )
        if color not in ("black", "white", "random"):
            raise Error(f"color: expected one of black, white, random, not {color!r}")
        self._colors = ["black", "white"] if color == "random" else [color]
        self._color = self._colors[0]
        self._empty = Position(rule=rule, board=board, connect=connect)
        self._episode = Episode(self._empty)
        self._opponent = Opponent(level)
        self._nodes = nodes
        self.render_mode = check_render_mode(render_mode)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(self._empty.action_mask()))
        self.observation_space = space_of(self._empty.planes())

    @property
    def position(self) -> Position:
        """A copy of the position."""
        return self._episode.position.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Starts a game, from `options["position"]` if that is given."""
        super().reset(seed=seed)
        self._episode = opened(self._empty, options)
        self._color = str(self.np_random.choice(self._colors))
        self._opponent.reset(int(self.np_random.integers(2**63)))
        self._reply()
        if self._episode.winner:
            raise Error("the opponent's first move ends the game, so the agent has none")
        return self._episode.planes(self._color), self._info()

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        episode, color = self._episode, self._color
        episode.act(action)
        self._reply()
        return (
            episode.planes(color),
            episode.reward(color),
            bool(episode.winner),
            False,
            self._info(),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib's MaskablePPO asks for."""
        return self._episode.action_mask(self._color).astype(bool)

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def _reply(self) -> None:
        episode = self._episode
        if not episode.winner and episode.position.to_move != self._color:
            episode.push(self._opponent.choose(episode.position, nodes=self._nodes))
        if self.render_mode == "human":
            self.render()

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": self._episode.action_mask(self._color),
            "color": self._color,
            "illegal_action": self._episode.is_forfeited,
        }

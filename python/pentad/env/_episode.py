"""What both environments share: a game that is played by actions."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pentad import Error, Point, Position
from pentad.results import Winner

Board = int | tuple[int, int] | str
Array = NDArray[np.int8]
RENDER_MODES = ["ansi", "human"]


class Episode:
    """A game from `start`, in which an action that the mask bars loses."""

    def __init__(self, start: Position) -> None:
        if start.is_over:
            raise Error("the game is already over")
        self.position = start.copy()
        self.winner: Winner | None = None
        self.is_forfeited = False

    def act(self, action: SupportsIndex) -> None:
        if self.winner:
            raise Error("the game is already over; call reset")
        move = self.position.from_action(action)
        if self.position.is_legal(move):
            self.push(move)
        else:
            self.winner = "white" if self.position.to_move == "black" else "black"
            self.is_forfeited = True

    def push(self, move: Point | None) -> None:
        self.position.push(move)
        self.winner = self.position.winner

    def planes(self, color: str) -> Array:
        """The planes as the player of `color` sees them, whoever is to move."""
        planes = self.position.planes()
        if color == self.position.to_move:
            return planes
        return np.stack([planes[1], planes[0], 1 - planes[2]])

    def action_mask(self, color: str) -> Array:
        mask = self.position.action_mask()
        may_act = color == self.position.to_move and not self.winner
        return mask if may_act else np.zeros_like(mask)

    def reward(self, color: str) -> float:
        if self.winner in (None, "draw"):
            return 0.0
        return 1.0 if self.winner == color else -1.0

    def render(self, mode: str | None) -> str | None:
        if mode == "human":
            print(self.position, end="\n\n")
        return str(self.position) if mode == "ansi" else None


def opened(empty: Position, options: dict[str, object] | None) -> Episode:
    """A new episode, from the position in `options` if there is one."""
    start = (options or {}).get("position", empty)
    if not isinstance(start, Position) or _variant(start) != _variant(empty):
        raise Error("options['position'] must be a Position with the environment's rule and board")
    return Episode(start)


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise Error(f"render_mode: expected one of {', '.join(RENDER_MODES)}, not {mode!r}")
    return mode


def space_of(array: Array) -> spaces.Space[Any]:
    return spaces.Box(0, 1, array.shape, np.int8)


def _variant(position: Position) -> object:
    return position.rule, position.size, position.connect

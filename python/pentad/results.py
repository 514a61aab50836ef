"""What the engine, the solver and the readers return. All of it can be pickled."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pentad._native import Game
    from pentad.point import Point

Color = Literal["black", "white"]
Winner = Literal["black", "white", "draw"]
Fault = Literal["inaccuracy", "mistake", "blunder", "missed_win", "allowed_win"]


@dataclass(frozen=True)
class Line:
    """A move with the play that is expected after it, scored for the side that makes it."""

    pv: list[Point]
    """The move, and then the best replies of both sides."""
    score: int
    """Within 10,000 of zero, unless it is a win in `n` plies, which is `30000 - n`."""
    win_chance: float
    """From 0 to 1. A draw counts as a half."""
    win_in: int | None
    """The plies to a forced end, negative for a loss."""


@dataclass(frozen=True)
class Analysis:
    """What a search found. The properties are those of its best line."""

    lines: list[Line]
    depth: int
    nodes: int
    time: float = field(compare=False)

    @property
    def best(self) -> Point:
        return self.pv[0]

    @property
    def pv(self) -> list[Point]:
        return self.lines[0].pv

    @property
    def score(self) -> int:
        return self.lines[0].score

    @property
    def win_chance(self) -> float:
        return self.lines[0].win_chance

    @property
    def win_in(self) -> int | None:
        return self.lines[0].win_in


@dataclass(frozen=True)
class Solution:
    """What the solver has proved, for the side to move."""

    result: Literal["win", "loss", "draw", "none", "unknown"]
    """`none` is no win by the method, and `unknown` a limit that was reached first."""
    line: list[Point | None]
    """Both sides' moves to the end of the game."""
    is_shortest: bool
    proof: str | None = field(repr=False)
    """The whole tree of a win, as SGF."""
    nodes: int
    time: float = field(compare=False)

    @property
    def best(self) -> Point | None:
        """The first move of the line, unless that is empty or begins with a pass."""
        return self.line[0] if self.line else None


@dataclass(frozen=True)
class Defences:
    """The opponent's threat, and the moves that meet it."""

    threat: list[Point] | None
    """How the opponent would win after a pass."""
    is_threat_decided: bool
    holding: list[Point]
    """The moves after which the opponent is proved to have no win by threats."""
    undecided: list[Point]


@dataclass(frozen=True)
class Judgement:
    """A move of a game, with scores for its player."""

    number: int
    color: Color
    point: Point | None
    played: Line
    faults: list[Fault]
    better: Line | None
    """What should have been played, if the move is at fault."""


@dataclass(frozen=True)
class Review:
    """The verdicts on a game."""

    moves: list[Judgement]
    losing_move: int | None
    """The number of the loser's last move that allowed a forced win."""
    conclusion: str
    annotated: Game = field(compare=False)
    """The game, with the verdicts as comments and the better lines as variations."""


@dataclass(frozen=True)
class BookMove:
    """A move that a book holds, with the games in which it was played."""

    point: Point
    score: int | None
    label: str | None
    games: int
    black_wins: int
    white_wins: int


@dataclass(frozen=True, eq=False)
class SelfPlay:
    """Positions of self-play, with a row for each. All is from the side to move."""

    planes: NDArray[np.int8]
    """As `Position.planes` gives them."""
    value: NDArray[np.float32]
    """The value's target, from 0 to 1, as `engine tune` uses it."""
    policy: NDArray[np.int64]
    """The action of the search's best move, or -1 if it lies outside the planes."""
    score: NDArray[np.int16]
    """The search's score."""
    result: NDArray[np.float32]
    """How the game ended: 1 for a win, 0.5 for a draw and 0 for a loss; NaN if broken off."""
    game: NDArray[np.uint32]
    """The game's index in its run."""
    rule: str

    def __len__(self) -> int:
        return len(self.value)

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from typing import ClassVar, Literal, Protocol, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from pentad.point import Point
from pentad.results import (
    Analysis,
    BookMove,
    Color,
    Defences,
    Judgement,
    Review,
    SelfPlay,
    Solution,
    Winner,
)

__all__ = [
    "VERSION",
    "Book",
    "Engine",
    "Game",
    "Node",
    "Opponent",
    "Position",
    "defences",
    "iter_selfplay",
    "parse_point",
    "point_name",
    "read_game",
    "read_games",
    "read_openings",
    "read_selfplay",
    "solve",
    "verify_proof",
    "write_games",
]

_Point: TypeAlias = str | tuple[int, int]
_Move: TypeAlias = _Point | None
_Points: TypeAlias = str | Iterable[_Point]
_Board: TypeAlias = int | tuple[int, int] | str
_Rows: TypeAlias = Literal["top", "bottom"]
_Stone: TypeAlias = Literal["black", "white", "neutral"]
_Path: TypeAlias = str | PathLike[str]
_Source: TypeAlias = _Path | bytes

class _Event(Protocol):
    def is_set(self) -> bool: ...

VERSION: str

@final
class Position:
    def __new__(
        cls,
        moves: str | Iterable[_Move] | None = None,
        *,
        rule: str | None = None,
        board: _Board | None = None,
        connect: int | None = None,
        black: _Points | None = None,
        white: _Points | None = None,
        to_move: Color | None = None,
        rows: _Rows | None = None,
    ) -> Self: ...
    @staticmethod
    def parse(text: str) -> Position: ...
    @property
    def text(self) -> str: ...
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> tuple[int, int] | None: ...
    @property
    def connect(self) -> int: ...
    @property
    def to_move(self) -> Color: ...
    @property
    def moves(self) -> list[Point | None]: ...
    @property
    def stones(self) -> dict[Point, _Stone]: ...
    @property
    def winner(self) -> Winner | None: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winning_row(self) -> list[Point]: ...
    @property
    def ended_in_foul(self) -> bool: ...
    @property
    def opening(self) -> str | None: ...
    @property
    def legal_moves(self) -> list[Point]: ...
    @property
    def forbidden_points(self) -> list[Point]: ...
    def stone_at(self, point: _Point) -> _Stone | None: ...
    def is_legal(self, move: _Move) -> bool: ...
    def is_forbidden(self, point: _Point) -> bool: ...
    def push(self, move: _Move) -> None: ...
    def pop(self) -> Point | None: ...
    def name(self, move: _Move) -> str: ...
    def planes(self) -> NDArray[np.int8]: ...
    def action_mask(self) -> NDArray[np.int8]: ...
    def to_action(self, move: _Move) -> int: ...
    def from_action(self, action: SupportsIndex) -> Point | None: ...
    def to_svg(self) -> str: ...
    def copy(self) -> Position: ...
    def __copy__(self) -> Position: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Engine:
    def __new__(
        cls, *, threads: int = 1, table_size: int | None = None, weights: _Path | None = None
    ) -> Self: ...
    def search(
        self,
        position: Position,
        *,
        nodes: int | None = None,
        time: float | None = None,
        depth: int | None = None,
        lines: int | None = None,
        exclude: _Points | None = None,
        on_depth: Callable[[Analysis], object] | None = None,
        stop: _Event | None = None,
    ) -> Analysis: ...
    def review(
        self,
        game: Game | Position,
        *,
        nodes: int | None = None,
        time: float | None = None,
        depth: int | None = None,
        first: int | None = None,
        on_move: Callable[[Judgement], object] | None = None,
        stop: _Event | None = None,
    ) -> Review: ...
    def clear(self) -> None: ...

@final
class Opponent:
    def __new__(cls, level: int = 4, *, seed: int | None = None) -> Self: ...
    @property
    def level(self) -> int: ...
    def reset(self, seed: int | None = None) -> None: ...
    def choose(
        self,
        position: Position,
        *,
        nodes: int | None = None,
        time: float | None = None,
        depth: int | None = None,
    ) -> Point | None: ...

@final
class Game:
    def __new__(
        cls, position: Position | None = None, *, black: str | None = None, white: str | None = None
    ) -> Self: ...
    @staticmethod
    def parse(
        text: str,
        *,
        rule: str | None = None,
        board: _Board | None = None,
        rows: _Rows | None = None,
    ) -> Game: ...
    @property
    def black(self) -> str | None: ...
    @property
    def white(self) -> str | None: ...
    @property
    def rule(self) -> str: ...
    @property
    def winner(self) -> Winner | None: ...
    @property
    def moves(self) -> list[Point | None]: ...
    @property
    def assumptions(self) -> list[str]: ...
    @property
    def root(self) -> Node: ...
    def tag(self, name: str) -> str | None: ...
    def position(self, ply: int | None = None, *, variation: int = 1) -> Position: ...
    def to_sgf(self) -> str: ...
    def save(self, path: _Path, *, encoding: str | None = None, force: bool = False) -> None: ...

@final
class Node:
    comment: str
    @property
    def color(self) -> Color | None: ...
    @property
    def point(self) -> Point | None: ...
    @property
    def labels(self) -> dict[Point, str]: ...
    @property
    def parent(self) -> Node | None: ...
    @property
    def children(self) -> list[Node]: ...
    def position(self) -> Position: ...
    def add(self, move: _Move) -> Node: ...
    def to_svg(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Book:
    def __new__(
        cls,
        source: _Source,
        *,
        rule: str | None = None,
        board: _Board | None = None,
        encoding: str | None = None,
    ) -> Self: ...
    def moves(self, position: Position) -> list[BookMove]: ...
    def __len__(self) -> int: ...

def solve(
    position: Position,
    *,
    method: Literal["vcf", "vct", "exact", "full"] | None = None,
    nodes: int | None = None,
    time: float | None = None,
    plies: int | None = None,
    stop: _Event | None = None,
) -> Solution: ...
def defences(
    position: Position,
    *,
    nodes: int | None = None,
    time: float | None = None,
    stop: _Event | None = None,
) -> Defences: ...
def verify_proof(sgf: str) -> None: ...
def read_game(
    source: _Source,
    number: int = 1,
    *,
    rule: str | None = None,
    board: _Board | None = None,
    rows: _Rows | None = None,
    encoding: str | None = None,
) -> Game: ...
def read_games(
    source: _Source,
    *,
    rule: str | None = None,
    board: _Board | None = None,
    rows: _Rows | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> list[Game]: ...
def read_openings(
    source: _Source, *, rule: str | None = None, board: _Board | None = None
) -> list[Position]: ...
def write_games(
    games: Iterable[Game], path: _Path, *, encoding: str | None = None, force: bool = False
) -> None: ...
def read_selfplay(path: _Path) -> SelfPlay: ...
def iter_selfplay(path: _Path, batch_size: int) -> Iterator[SelfPlay]: ...
def parse_point(name: str) -> tuple[int, int]: ...
def point_name(x: int, y: int) -> str: ...

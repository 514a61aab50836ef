"""Gomoku, renju and caro: the rules, a strong engine, a solver and players' files.

>>> position = Position(moves="h8 a1 i8 a15 j8 o1", rule="renju")
>>> Engine().search(position, nodes=2000).win_in
3
"""

from pentad._native import VERSION as _VERSION
from pentad._native import (
    Book,
    Engine,
    Game,
    Node,
    Opponent,
    Position,
    defences,
    iter_selfplay,
    read_game,
    read_games,
    read_openings,
    read_selfplay,
    solve,
    verify_proof,
    write_games,
)
from pentad.errors import (
    Error,
    IllegalMoveError,
    NotationError,
    ProofError,
    RecordError,
    SearchError,
)
from pentad.point import Point
from pentad.results import Analysis, BookMove, Defences, Judgement, Line, Review, SelfPlay, Solution

__version__ = _VERSION

__all__ = [
    "Analysis",
    "Book",
    "BookMove",
    "Defences",
    "Engine",
    "Error",
    "Game",
    "IllegalMoveError",
    "Judgement",
    "Line",
    "Node",
    "NotationError",
    "Opponent",
    "Point",
    "Position",
    "ProofError",
    "RecordError",
    "Review",
    "SearchError",
    "SelfPlay",
    "Solution",
    "defences",
    "iter_selfplay",
    "read_game",
    "read_games",
    "read_openings",
    "read_selfplay",
    "solve",
    "verify_proof",
    "write_games",
]

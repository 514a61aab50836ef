"""A place for a stone."""

from __future__ import annotations

from typing import NamedTuple

from pentad import _native


class Point(NamedTuple):
    """Column `x` and row `y`, from 0 at the top left. Its name counts rows from the top too.

    >>> Point.parse("h9"), str(Point(7, 8)), str(Point(-3, 12))
    (Point(x=7, y=8), 'h9', '-3,12')
    """

    x: int
    y: int

    @classmethod
    def parse(cls, name: str) -> Point:
        """The point with a name such as `h8` or `7,7`."""
        return cls(*_native.parse_point(name))

    def __str__(self) -> str:
        return _native.point_name(self.x, self.y)

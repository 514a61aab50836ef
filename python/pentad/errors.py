"""Pentad's exceptions. A file that cannot be opened gives an `OSError`."""


class Error(ValueError):
    """The base of the others, and the error for an unknown rule, board or level."""


class NotationError(Error):
    """A text is no point, move or position."""


class IllegalMoveError(Error):
    """A point is occupied or off the board, or the game is over."""


class SearchError(Error):
    """The position leaves nothing to search, or is too large for the solver's method."""


class RecordError(Error):
    """A file cannot be understood, or its format cannot hold a game."""


class ProofError(Error):
    """A proof cannot be read, or does not hold."""

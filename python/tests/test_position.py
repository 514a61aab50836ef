import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import pentad
from pentad import Point, Position

DOUBLE_THREE = "f8 a1 g8 c1 h6 e1 h7 g1"


def test_moves_are_taken_in_any_form():
    expected = Position("h8 i9")
    for moves in ["1. H8 i9", "7,7 8,8", ["h8", (8, 8)], np.array([[7, 7], [8, 8]])]:
        assert Position(moves) == expected
    assert expected.moves == [Point(7, 7), (8, 8)]
    assert expected.stones == {(7, 7): "black", (8, 8): "white"}
    assert (expected.stone_at("i9"), expected.stone_at("a1")) == ("white", None)
    assert expected != Position("h8 i9", rule="renju")


def test_the_game_is_chosen_by_keywords():
    position = Position(board=(6, 5), rule="caro", connect=4)
    assert (position.size, position.rule, position.connect) == ((6, 5), "caro", 4)
    assert Position("-500,3", board="infinite").size is None
    set_up = Position("a1 pass a2", black="h8 i8", white=[(0, 5)], to_move="black")
    assert (set_up.to_move, set_up.moves) == ("white", [(0, 0), None, (0, 1)])
    assert Position(black="h8").to_move == "white"


def test_rows_may_count_from_the_bottom():
    position = Position("h9", rows="bottom")
    position.push("a1")
    assert position.moves == [(7, 6), (0, 14)]
    assert position.name((7, 6)) == "h9"
    assert pickle.loads(pickle.dumps(position)).name((7, 6)) == "h9"


def test_a_foul_is_not_legal_and_loses():
    position = Position(DOUBLE_THREE, rule="renju")
    assert position.forbidden_points == [Point.parse("h8")]
    assert position.is_forbidden("h8")
    assert not position.is_legal("h8")
    assert len(position.legal_moves) == 225 - 8 - 1
    position.push("h8")
    assert (position.winner, position.ended_in_foul, position.legal_moves) == ("white", True, [])
    assert position.pop() == (7, 7)
    assert not position.is_over


def test_a_row_or_two_passes_end_the_game():
    won = Position("a1 a2 b1 b2 c1", board=3)
    assert (won.winner, won.winning_row) == ("black", [(0, 0), (1, 0), (2, 0)])
    drawn = Position("h8 i9 j7 pass a1", rule="renju")
    drawn.pop()
    drawn.push(None)
    assert drawn.winner == "draw"


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-overline"])
def test_undo_copies_and_masks_agree_with_replaying(rule):
    rng = random.Random(rule)
    position, earlier = Position(rule=rule, board=(8, 7)), []
    while not position.is_over:
        earlier.append(position.copy())
        moves = [position.from_action(it) for it in np.flatnonzero(position.action_mask())]
        assert moves == position.legal_moves + [None] * position.is_legal(None)
        assert all(position.action_mask()[position.to_action(it)] for it in moves)
        position.push(rng.choice(moves))
        assert Position.parse(position.text) == position
    for twin in [
        copy.copy(position),
        copy.deepcopy(position),
        pickle.loads(pickle.dumps(position)),
    ]:
        for expected in reversed(earlier):
            twin.pop()
            assert (twin, twin.moves) == (expected, expected.moves)
    assert position.is_over


def test_planes_are_from_the_side_to_move():
    planes = Position("b1 c2 a1", board=(4, 3)).planes()
    assert (planes.shape, planes.dtype) == ((3, 3, 4), np.int8)
    assert np.argwhere(planes).tolist() == [[0, 1, 2], [1, 0, 0], [1, 0, 1]]
    assert Position().planes()[2].all()
    far = Position("0,0 100,100 101,100", board="infinite")
    assert np.argwhere(far.planes()).tolist() == [[0, 15, 14], [1, 15, 15]]
    assert far.from_action(0) == (86, 85)


def test_it_is_shown_as_text_and_as_a_picture():
    position = Position("h8 i9 j7", rule="renju")
    assert repr(position) == "Position.parse('15x15 renju: h8 i9 j7')"
    assert Position.parse(position.text).moves == position.moves
    assert Position(str(position)).stones == position.stones
    picture = ElementTree.fromstring(position._repr_svg_())
    assert list(picture.find("*[@data-layer='moves']").itertext()) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("attempt", "error", "message"),
    [
        (lambda: Position("h8 h8"), pentad.IllegalMoveError, "h8 is occupied"),
        (lambda: Position().push("z1"), pentad.IllegalMoveError, "z1 is off the board"),
        (lambda: Position("a1a2b1b2c1", board=3).push("c3"), pentad.IllegalMoveError, "over"),
        (lambda: Position("h8 nine"), pentad.NotationError, "point 2"),
        (lambda: Position().push("h8 i9"), pentad.NotationError, "not one point"),
        (lambda: Position().push(7), TypeError, "expected a point"),
        (lambda: Position(rule="chess"), pentad.Error, "expected freestyle"),
        (lambda: Position(board=99), pentad.Error, "from 3 to 32"),
        (lambda: Position(rows="left"), pentad.Error, "top, bottom"),
        (lambda: Position().pop(), IndexError, "no move"),
        (lambda: Position().from_action(225), pentad.Error, "no action 225"),
        (lambda: Position(board="infinite").legal_moves, pentad.Error, "too many"),
    ],
)
def test_an_error_names_its_cause(attempt, error, message):
    with pytest.raises(error, match=message):
        attempt()

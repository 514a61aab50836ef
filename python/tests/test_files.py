import pickle
import struct
import warnings

import numpy as np
import pytest

import pentad
from pentad import Game, Position

STUDY = "(;CA[UTF-8]PB[黑]EV[Cup]C[Start];B[hh]LB[aa:x](;W[hg]C[Direct])(;W[ig];B[]))"


@pytest.mark.parametrize(
    "name",
    [
        *(f"records/game.{it}" for it in ["psq", "rec", "sav", "sgf", "txt"]),
        *(f"records/{it}" for it in ["games.bdt", "games.rif", "playok.txt"]),
        *(f"v1/saved/game.{it}" for it in ["lib", "pos"]),
    ],
)
def test_every_format_reads_as_on_the_command_line(native, samples, tmp_path, name):
    native("convert", samples / name, tmp_path / "native.sgf")
    games = pentad.read_games(samples / name)
    pentad.write_games(games, tmp_path / "python.sgf")
    assert (tmp_path / "python.sgf").read_bytes() == (tmp_path / "native.sgf").read_bytes()
    assert pentad.read_game(samples / name, len(games)).moves == games[-1].moves


@pytest.mark.parametrize("extension", ["sgf", "lib", "pos", "psq", "txt"])
def test_a_saved_game_reads_back(tmp_path, extension):
    position, path = Position("h8 i9 j7", rule="renju"), tmp_path / f"game.{extension}"
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        Game(position, black="Ann").save(path)
    assert pentad.read_game(path, rule="renju").position() == position


def test_saving_loses_nothing_unsaid(tmp_path):
    path = tmp_path / "game.txt"
    with pytest.warns(UserWarning, match="dropped.*comments"):
        Game.parse(STUDY).save(path)
    with pytest.raises(FileExistsError, match="force=True"):
        Game(Position("a1")).save(path)
    assert path.read_text() == "h8 h7\n"
    Game.parse("a1").save(tmp_path / "game.sgf")
    Game.parse("a2").save(tmp_path / "game.sgf", force=True)
    assert pentad.read_game(tmp_path / "game.sgf").moves == [(0, 1)]


def test_the_tree_is_walked_and_extended():
    game = pickle.loads(pickle.dumps(pentad.read_game(STUDY.encode())))
    assert (game.black, game.white, game.tag("EV"), game.winner) == ("黑", None, "Cup", None)
    (first,) = game.root.children
    direct, indirect = first.children
    assert (first.color, first.point, first.labels) == ("black", (7, 7), {(0, 0): "x"})
    assert (game.root.comment, direct.comment, direct.parent) == ("Start", "Direct", first)
    assert indirect.children[0].position() == game.position(variation=2)
    assert game.position(1) == first.position() == Position("h8")
    assert first.add("h7") == direct
    first.add("a1").comment = "Far]"
    assert Game.parse(game.to_sgf()).root.children[0].children[2].comment == "Far]"
    with pytest.raises(pentad.IllegalMoveError, match="h8 is occupied"):
        direct.add("h8")


def test_a_bad_game_is_named():
    file = b"(;B[hh]) (;B[h]) (;B[ii])"
    with pytest.raises(pentad.RecordError, match="game 2"):
        pentad.read_games(file)
    with pytest.warns(UserWarning, match="game 2"):
        assert len(pentad.read_games(file, skip_bad=True)) == 2
    with pytest.raises(FileNotFoundError, match="missing"):
        pentad.read_game("missing.sgf")


def test_books_and_openings():
    book = pentad.Book(b"(;RE[B+];B[hh];W[ig];B[jj])")
    assert book.moves(Position()) == [pentad.BookMove((7, 7), None, None, 1, 1, 0)]
    assert [it.point for it in book.moves(Position("h8 g7"))] in (
        [(5, 9)],
        [(9, 5)],
        [(5, 9), (9, 5)],
    )
    assert pentad.read_openings(b"0,0, 1,-1\n", rule="renju") == [Position("h8 i7", rule="renju")]


@pytest.mark.parametrize("board", ["15", "infinite"])
def test_self_play_gives_arrays_with_targets(native, tmp_path, board):
    path = tmp_path / "run.games"
    report = native("selfplay", "--games", 4, "--nodes", 200, "--board", board, "--out", path)
    data = pentad.read_selfplay(path)
    side = 15 if board == "15" else 31
    assert data.planes.shape == (report["positions"], 3, side, side)
    # The first game, by the layout in docs/formats.md.
    game = path.read_bytes()[49:]
    index, stones, turns, winner = struct.unpack_from("<IBBB", game)
    position = Position(struct.iter_unpack("bb", game[8 : 8 + 2 * stones]), board=board)
    for row in range(turns):
        x, y, *best, score = struct.unpack_from("<bbbbh", game, 8 + 2 * stones + 6 * row)
        result = float(position.to_move == ["black", "white"][winner - 1]) if winner else 0.5
        assert (data.planes[row] == position.planes()).all()
        assert list(position.from_action(data.policy[row])) == best
        assert (data.score[row], data.result[row], data.game[row]) == (score, result, index)
        position.push((x, y))
    assert ((data.value >= 0) & (data.value <= 1)).all()
    assert set(data.value[data.score > 10_000]) == {1} or set(data.value[data.score < -10_000]) == {
        0
    }
    batches = list(pentad.iter_selfplay(path, 7))
    assert {len(it) for it in batches[:-1]} == {7}
    assert (np.concatenate([it.planes for it in batches]) == data.planes).all()


def test_old_and_damaged_self_play(samples, tmp_path):
    old = samples / "v1" / "selfplay.games"
    assert set(pentad.read_selfplay(old).result) <= {0, 0.5, 1}
    new = pentad.read_selfplay(samples / "v2" / "selfplay.games")
    assert set(new.game[np.isnan(new.result)]) <= {2, 3}
    assert np.isnan(new.result).any()
    damaged = bytearray(old.read_bytes())
    damaged[60] ^= 1
    (tmp_path / "damaged.games").write_bytes(damaged)
    with pytest.raises(pentad.RecordError, match="byte 49 is damaged"):
        pentad.read_selfplay(tmp_path / "damaged.games")

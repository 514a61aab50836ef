import math
import pickle
import signal
import threading

import pytest

import pentad
from pentad import Engine, Opponent, Position

OPEN_THREE = "h8 a1 i8 a15 j8 o1"
LOST_GAME = "h8 h9 i8 i7 j8 a1 k8 l8 g8"


@pytest.mark.parametrize("options", [(), ("--rule", "renju", "--nodes", 2000)])
def test_the_bench_gives_the_native_scores_and_nodes(native, options):
    engine = Engine()
    for expected in native("bench", *options)["positions"]:
        limit = {"nodes": 2000} if options else {"depth": expected["depth"]}
        engine.clear()
        found = engine.search(Position.parse(expected.pop("position")), **limit)
        assert expected == {
            "best": list(found.best),
            "score": found.score,
            "depth": found.depth,
            "nodes": found.nodes,
        }


def test_a_search_takes_lines_and_exclusions_and_shows_its_depths():
    position, seen = Position("h8 i9 j7"), []
    found = Engine().search(position, depth=4, lines=3, on_depth=seen.append)
    assert [it.depth for it in seen] == [1, 2, 3, 4]
    assert len({line.pv[0] for line in found.lines}) == 3
    assert pickle.loads(pickle.dumps(found)) == found
    assert Engine().search(position, depth=4, exclude=[found.best]).best != found.best
    won = Engine().search(Position(OPEN_THREE), nodes=2000)
    assert (won.win_in, won.score, won.win_chance) == (3, 29997, 1)


def test_other_weights_give_other_scores(samples):
    position, other = Position("h8 i9 j7"), Engine(weights=samples / "v1" / "weights.toml")
    assert other.search(position, depth=3) != Engine().search(position, depth=3)
    with pytest.raises(FileNotFoundError, match="missing"):
        Engine(weights="missing.toml")


ENDLESS = {
    "search": lambda **it: Engine().search(Position("h8 i9"), time=math.inf, **it),
    "threads": lambda **it: Engine(threads=2).search(Position("h8 i9"), time=math.inf, **it),
    "review": lambda **it: Engine().review(Position("h8 i9"), time=math.inf, **it),
    "solve": lambda **it: pentad.solve(Position(board=8), method="exact", time=math.inf, **it),
}


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_stops_it_and_other_threads_run_meanwhile(work):
    # A shell's background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    assert work(stop=stop) is not None


def test_an_exception_in_a_listener_ends_the_search_and_spares_the_engine():
    engine, position = Engine(), Position("h8 i9")
    with pytest.raises(RuntimeError, match="already searching"):
        engine.search(position, time=math.inf, on_depth=lambda _: engine.clear())
    assert position.is_legal(engine.search(position, nodes=100).best)


def test_levels_are_seeded_and_ordered():
    def play(black, white):
        position = Position(rule="renju")
        while not position.is_over:
            position.push((black if position.to_move == "black" else white).choose(position))
        return position

    game = play(Opponent(1, seed=1), Opponent(4, seed=1))
    assert game == play(Opponent(1, seed=1), Opponent(4, seed=1))
    assert game != play(Opponent(1, seed=2), Opponent(4, seed=2))
    assert game.winner == "white"


def test_the_solver_proves_and_its_proof_is_checked():
    solution = pentad.solve(Position(OPEN_THREE))
    assert (solution.result, len(solution.line), solution.best.y) == ("win", 3, 7)
    pentad.verify_proof(solution.proof)
    with pytest.raises(pentad.ProofError):
        pentad.verify_proof(solution.proof.replace("[ih]", "[ii]"))
    assert pentad.solve(Position(board=3)).result == "draw"
    assert pentad.solve(Position("h8 i9"), method="vcf").result == "none"
    found = pentad.defences(Position("h8 a1 i8 a15 j8"), nodes=100_000)
    assert len(found.threat) == 3
    assert set(found.holding + found.undecided) <= {(5, 7), (6, 7), (10, 7), (11, 7)}


def test_a_review_is_that_of_the_command_line(native):
    expected, seen = native("review", "--moves", LOST_GAME, "--nodes", 2000), []
    review = Engine().review(pentad.Game.parse(LOST_GAME), nodes=2000, on_move=seen.append)
    assert [it.faults for it in review.moves] == [it["faults"] for it in expected["moves"]]
    assert review.losing_move == expected["losing_move"] == 6
    assert [it.number for it in seen] == list(range(9, 0, -1))
    assert "allows a forced win" in review.annotated.to_sgf()
    assert pickle.loads(pickle.dumps(review)) == review
    assert Engine().review(Position(LOST_GAME), nodes=2000, first=8).moves[0].number == 8


@pytest.mark.parametrize(
    ("attempt", "error", "message"),
    [
        (lambda: Engine().search(Position(LOST_GAME)), pentad.SearchError, "already over"),
        (lambda: Opponent().choose(Position(LOST_GAME)), pentad.SearchError, "already over"),
        (lambda: Engine().search(Position(), time=-1), pentad.Error, "time"),
        (lambda: Opponent(-1), pentad.Error, "levels are 1 to 7"),
        (lambda: pentad.solve(Position(), method="exact"), pentad.SearchError, "64 empty"),
        (lambda: pentad.solve(Position(), method="guess"), pentad.Error, "vcf, vct"),
    ],
)
def test_an_error_names_its_cause(attempt, error, message):
    with pytest.raises(error, match=message):
        attempt()

#!/usr/bin/env python3
"""Measures how an engine keeps to a manager's limits on time and memory. Run it on an idle machine.
Exits with 1 if a limit is passed."""

import argparse
import itertools
import random
import statistics
import sys
import time

from driver import INFINITE, RULES, Engine, Fault, board, milliseconds_since, scatter
from referee import Game

PROMPT_MS = 50
SIZES = [(15, 15), (20, 20), INFINITE]
VARIANTS = list(itertools.product(RULES, SIZES))
# Nearly even, and so searched for as long as the limits allow.
OPENINGS = [
    [(7, 7), (8, 8)],
    [(2, 2), (4, 3), (1, 5)],
    [(12, 3), (10, 4), (13, 6), (9, 8)],
    [(7, 1), (7, 3), (10, 0)],
]


def launch(command):
    """From starting the process to its first move, at timeout_turn 0."""
    for rule, code in RULES.items():
        times = []
        for size, opening in itertools.product(SIZES, OPENINGS):
            began = time.perf_counter()
            with Engine(command) as engine:
                engine.start(size)
                engine.set(rule=code, timeout_turn=0)
                engine.move(board(opening))
                times.append(milliseconds_since(began))
        yield f"launch to first move, {rule}", times, PROMPT_MS, "ms"


def turn(command):
    """The opening moves of a game in each variant, each in a new process."""
    for limit, moves in [(20, 20), (50, 10), (200, 4)]:
        times = []
        for (rule, size), opening in zip(VARIANTS, itertools.cycle(OPENINGS)):
            game = Game(size, rule, opening)
            with Engine(command) as engine:
                engine.set(rule=RULES[rule], timeout_turn=limit)
                engine.start(size)
                while not game.is_over and len(game.moves) < len(opening) + moves:
                    point, took = engine.move(board(game.moves))
                    game.play(point)
                    times.append(took)
        yield f"a move at timeout_turn {limit}", times, limit, "ms"


def swap2(command):
    """Each of the three decisions, which share one turn between many searches."""
    offers = [[], OPENINGS[1], OPENINGS[3], [*OPENINGS[2], (5, 10)]]
    for limit in [20, 200]:
        times = []
        for rule, stones in itertools.product(RULES, offers):
            with Engine(command) as engine:
                engine.set(rule=RULES[rule], timeout_turn=limit)
                engine.start(SIZES[0])
                began = time.perf_counter()
                engine.send("SWAP2BOARD", *(f"{x},{y}" for x, y in stones), "DONE")
                engine.expect(r"SWAP|[\d, ]+")
                times.append(milliseconds_since(began))
        yield f"Swap2 at timeout_turn {limit}", times, limit, "ms"


def clock(command):
    """Whole games with a game clock alone."""
    for limit, variants in [(300, VARIANTS), (2000, VARIANTS[::4])]:
        totals = []
        for (rule, size), opening in zip(variants, itertools.cycle(OPENINGS)):
            game, spent = Game(size, rule, opening), [0, 0]
            with Engine(command) as black, Engine(command) as white:
                for engine in (black, white):
                    engine.set(rule=RULES[rule], timeout_turn=30_000, timeout_match=limit)
                    engine.start(size)
                while not game.is_over:
                    color = len(game.moves) % 2
                    left = f"INFO time_left {int(limit - spent[color])}"
                    point, took = (black, white)[color].move(left, board(game.moves))
                    game.play(point)
                    spent[color] += took
            totals += spent
        yield f"a game at timeout_match {limit}", totals, limit, "ms"


def stop(command):
    """From the order to stop to the move."""
    for order, threads in itertools.product(["YXSTOP", "INFO timeout_turn 0"], [1, 2]):
        times = []
        with Engine(command) as engine:
            for (rule, size), opening in zip(VARIANTS, itertools.cycle(OPENINGS)):
                engine.start(size)
                engine.set(rule=RULES[rule], timeout_turn=30_000, thread_num=threads)
                engine.send(board(opening))
                time.sleep(0.1)
                times.append(engine.move(order)[1])
        yield f"{order} to move, thread_num {threads}", times, PROMPT_MS, "ms"


def ponder(command):
    """From a command that changes the game, sent while the engine ponders, to its answer."""
    times = []
    with Engine(command) as engine:
        for (rule, size), opening in zip(VARIANTS, itertools.cycle(OPENINGS)):
            engine.start(size)
            engine.set(rule=RULES[rule], timeout_turn=20, pondering=1)
            (x, y), _ = engine.move(board(opening))
            time.sleep(0.1)
            began = time.perf_counter()
            engine.send(f"TAKEBACK {x},{y}")
            engine.expect("OK")
            times.append(milliseconds_since(began))
    yield "TAKEBACK to OK, while pondering", times, PROMPT_MS, "ms"


def memory(command):
    """The peak resident size over searches under each rule in turn, on one thread and on two."""
    rng = random.Random(0)
    large, unbounded = ((32, 32), OPENINGS[0]), (INFINITE, OPENINGS[0])
    islands = (INFINITE, scatter(rng, 400, 400, 400))
    crowd = (INFINITE, scatter(rng, 9000, 10**5, 10**5))
    far_apart = (INFINITE, crowd[1][:200])
    series = [
        (16, "32x32", [large]),
        (16, "unbounded", [unbounded]),
        (16, "unbounded and 32x32", [unbounded, large]),
        (16, "400 stones", [islands]),
        (16, "200 stones far apart", [far_apart]),
        (16, "9,000 stones", [crowd]),
        (32, "9,000 stones and 32x32", [crowd, large]),
    ]
    for limit, name, boards in series:
        peaks = []
        for threads in [1, 2]:
            with Engine(command) as engine:
                engine.set(max_memory=limit << 20, timeout_turn=300, thread_num=threads)
                for rule, (size, stones) in itertools.product(RULES, boards):
                    engine.start(size)
                    engine.set(rule=RULES[rule])
                    engine.move(board(stones))
                peaks.append(engine.resident_mib(peak=True))
        yield f"memory, {name}", peaks, limit, "MiB"


CHECKS = [launch, turn, swap2, clock, stop, ponder, memory]


def main():
    checks = {check.__name__: check for check in CHECKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the engine's command line")
    parser.add_argument("--only", nargs="+", choices=checks, default=checks)
    args = parser.parse_args()

    failed = False
    print(f"{'':48}{'samples':>8}{'median':>8}{'worst':>8}{'limit':>8}{'':4}{'over':>5}")
    for check in args.only:
        for name, values, limit, unit in checks[check](args.engine):
            over = sum(value > limit for value in values)
            figures = f"{len(values):8}{statistics.median(values):8.1f}{max(values):8.1f}"
            print(f"{name:48}{figures}{limit:8} {unit:3}{over:5}", flush=True)
            failed |= over > 0
    return failed


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Fault, OSError) as fault:
        sys.exit(f"error: {fault}")

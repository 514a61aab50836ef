#!/usr/bin/env python3
"""Plays many fast games between two long-lived processes of an engine, across every rule and many
boards. Exits with 1 on a crash, a hang, a refusal, an illegal move, an avoidable foul, or memory
that grows in the second half of the games."""

import argparse
import itertools
import random
import sys
from collections import Counter

from driver import INFINITE, RULES, Engine, Fault, board, scatter
from referee import Game

SIZES = [(15, 15), (20, 20), (32, 32), (5, 5), (6, 6), (9, 9), (20, 15), (7, 24), INFINITE]
VARIANTS = list(itertools.product(SIZES, RULES))
FAULTS = ["crash", "hang", "refusal", "illegal move", "avoidable foul"]
REPORTS = 10
# A small table fills early, so any later growth is a leak.
TABLE_KIB = 1024
MOST_GROWTH_MIB = 1


def opening(rng, size):
    """Up to six stones, close together, anywhere on the board."""
    corner = [rng.randint(0, side - 5) for side in size] if size else rng.choices([-10**8, 0], k=2)
    return scatter(rng, rng.randint(0, 6), 5, 5, corner)


def play(game, engines, rng, nodes):
    for engine in engines:
        engine.start(game.size)
        max_node = rng.randint(nodes // 2 + 1, nodes * 3 // 2)
        engine.set(rule=RULES[game.rule], max_node=max_node, hash_size=TABLE_KIB)
    for turn in itertools.count():
        request = board(game.moves) if turn < 2 else "TURN {},{}".format(*game.moves[-1])
        game.play(engines[turn % 2].move(request)[0])
        if game.is_over:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the engine's command line")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--nodes", type=int, default=400, help="the mean for a move")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if min(args.games, args.nodes) < 1:
        parser.error("--games and --nodes must be at least 1")

    rng, faults, moves = random.Random(args.seed), Counter(), 0
    engines = [Engine(args.engine), Engine(args.engine)]
    resident = []
    for number, (size, rule) in zip(range(1, args.games + 1), itertools.cycle(VARIANTS)):
        game = Game(size, rule, opening(rng, size))
        try:
            play(game, engines, rng, args.nodes)
        except Fault as fault:
            faults[str(fault).split(":")[0]] += 1
            stones = " ".join(f"{x},{y}" for x, y in game.moves)
            print(f"game {number}, {rule} on {size or 'infinite'}: {fault} after {stones}")
            for engine in engines:
                engine.close()
            engines = [Engine(args.engine), Engine(args.engine)]
        moves += len(game.moves)
        resident.append(max(engine.resident_mib() for engine in engines))
        if number % max(args.games // REPORTS, 1) == 0:
            print(f"{number} games, {moves} stones: {resident[-1]:.1f} MiB resident", flush=True)
    for engine in engines:
        engine.close()
    growth = resident[-1] - resident[len(resident) // 2]
    print(", ".join(f"{kind}: {faults[kind]}" for kind in FAULTS))
    print(f"memory growth in the second half: {growth:.1f} MiB")
    return bool(faults) or growth > MOST_GROWTH_MIB


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"error: {error}")

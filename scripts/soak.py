#!/usr/bin/env python3
"""Plays many fast games between two long-lived processes of an engine, across every rule and many
boards. Exits with 1 on a crash, a hang, a refusal, an illegal move or an avoidable foul."""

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


def opening(rng, size):
    """Up to six stones, close together, anywhere on the board."""
    corner = [rng.randint(0, side - 5) for side in size] if size else rng.choices([-10**8, 0], k=2)
    return scatter(rng, rng.randint(0, 6), 5, 5, corner)


def play(game, engines, rng, nodes):
    for engine in engines:
        engine.start(game.size)
        engine.set(rule=RULES[game.rule], max_node=rng.randint(nodes // 2 + 1, nodes * 3 // 2))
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

    rng, faults, moves = random.Random(args.seed), Counter(), 0
    engines = [Engine(args.engine), Engine(args.engine)]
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
        if number == len(VARIANTS) or number % max(args.games // REPORTS, 1) == 0:
            memory = " and ".join(f"{engine.resident_mib():.1f}" for engine in engines)
            print(f"{number} games, {moves} stones: {memory} MiB resident", flush=True)
    for engine in engines:
        engine.close()
    print(", ".join(f"{kind}: {faults[kind]}" for kind in FAULTS))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

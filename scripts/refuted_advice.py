#!/usr/bin/env python3
"""Counts the moves that `engine review` recommends and `engine solve` refutes with more nodes."""

import argparse
import json
import subprocess
from pathlib import Path


def report(engine, *arguments):
    command = [engine, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("games", nargs="+", type=Path)
    parser.add_argument("--rule", help="for records that name none")
    parser.add_argument("--nodes", type=int, default=2000, help="for the review")
    parser.add_argument("--factor", type=int, default=10, help="the solver gets this many times more")
    args = parser.parse_args()

    rule = ["--rule", args.rule] if args.rule else []
    recommended = refuted = 0
    for game in args.games:
        for move in report(args.engine, "review", game, *rule, "--nodes", args.nodes)["moves"]:
            if not move["better"]:
                continue
            point = "{},{}".format(*move["better"]["pv"][0])
            position = ["--file", game, *rule, "--ply", move["number"] - 1, f"--moves={point}"]
            answer = report(args.engine, "solve", *position, "--nodes", args.nodes * args.factor)
            recommended += 1
            if answer["result"] == "win":
                refuted += 1
                print(f"{game.name}: {point} for move {move['number']} loses", flush=True)
    print(f"{refuted} of {recommended} recommended moves refuted, in {len(args.games)} games")


if __name__ == "__main__":
    main()

"""Compares the positions a second of Python and of `engine analyze --batch` with the library's.

`engine bench` stands for the library, since it is a bare loop of searches. The three take turns on
its positions, and are timed by processor time, so other work on the machine matters little.
"""

import argparse
import json
import os
import statistics
import subprocess

import pentad

NODES = 2_000


def processor_seconds() -> float:
    return sum(os.times()[:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="a release build of the program")
    parser.add_argument("--repeat", type=int, default=100, help="of the positions, in each round")
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    def output(*words: str, stdin: str = "") -> str:
        command = [args.engine, *words, f"--nodes={NODES}", f"--rule={args.rule}", "--json"]
        return subprocess.check_output(command, input=stdin, text=True)

    bench = json.loads(output("bench"))["positions"]
    games = [it["position"].split(": ")[1] for it in bench] * args.repeat
    requests = [json.dumps({"id": index, "moves": it}) for index, it in enumerate(games)]

    def library() -> int:
        return int(json.loads(output("bench", f"--repeat={args.repeat}"))["nodes"])

    def python() -> int:
        engine, nodes = pentad.Engine(), 0
        for moves in games:
            engine.clear()
            nodes += engine.search(pentad.Position(moves, rule=args.rule), nodes=NODES).nodes
        return nodes

    def batch() -> int:
        answers = output("analyze", "--batch", stdin="\n".join(requests))
        return sum(json.loads(line)["nodes"] for line in answers.splitlines())

    speeds: dict[str, list[float]] = {"library": [], "python": [], "batch": []}
    node_counts = set()
    for _ in range(args.rounds):
        for way in library, python, batch:
            start = processor_seconds()
            node_counts.add(way())
            speeds[way.__name__].append(len(games) / (processor_seconds() - start))
    if len(node_counts) > 1:
        raise SystemExit(f"they did not search the same nodes: {node_counts}")
    for name, rounds in speeds.items():
        shares = [own / other for own, other in zip(rounds, speeds["library"], strict=True)]
        speed, share = statistics.median(rounds), statistics.median(shares)
        spread = f"{min(shares):.0%} to {max(shares):.0%}"
        print(f"{name:8}{speed:5.0f} positions a second, {share:.0%} of the library ({spread})")


if __name__ == "__main__":
    main()

"""Rates an agent against Pentad's levels. Put your own in place of `agent`."""

import argparse
import math
import random

import pentad

rng = random.Random(0)


def agent(position: pentad.Position) -> pentad.Point | None:
    """Plays a win by fours, meets a threat, and otherwise stays near its own stones."""
    if win := pentad.solve(position, method="vcf", nodes=1_000).best:
        return win
    answers = pentad.defences(position, nodes=5_000)
    moves = answers.holding or answers.undecided or position.legal_moves
    own = [at for at, color in position.stones.items() if color == position.to_move] or moves
    return min(moves, key=lambda move: math.dist(move, rng.choice(own)), default=None)


def play(level: int, game: int, rule: str) -> float:
    """The agent's points in one game. It is black in every other."""
    position, opponent = pentad.Position(rule=rule), pentad.Opponent(level, seed=game)
    color = "white" if game % 2 else "black"
    while not position.is_over:
        position.push(agent(position) if position.to_move == color else opponent.choose(position))
    return 0.5 if position.winner == "draw" else float(position.winner == color)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="against each level")
    parser.add_argument("--rule", default="freestyle")
    args = parser.parse_args()
    for level in range(1, 8):
        points = sum(play(level, game, args.rule) for game in range(args.games))
        # Half a point more for each side keeps a clean sweep finite.
        elo = 400 * math.log10((points + 0.5) / (args.games - points + 0.5))
        print(f"level {level}: {points:g} of {args.games}, about {elo:+.0f} Elo")
        if points < args.games / 4:
            break


if __name__ == "__main__":
    main()

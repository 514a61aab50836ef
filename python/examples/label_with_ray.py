"""Labels every position of some game files with a search, on all the cores that Ray has."""

import argparse
import os
import site
import tempfile
from pathlib import Path

import numpy as np

import pentad


def label(game: pentad.Game, nodes: int) -> list[tuple[pentad.Position, pentad.Analysis]]:
    engine = pentad.Engine()
    positions = [game.position(ply) for ply in range(len(game.moves))]
    return [(it, engine.search(it, nodes=nodes)) for it in positions if not it.is_over]


def keep_ray_local(home: str) -> None:
    """Keeps Ray on loopback, and stops it from calling other hosts. Leave this out on a cluster."""
    os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
    # Even so it asks cloud providers where it runs, unless its home holds this file.
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home, USERPROFILE=home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="games on one board, in any format")
    parser.add_argument("--out", default="labels.npz")
    parser.add_argument("--nodes", type=int, default=2_000)
    args = parser.parse_args()

    games = [game for path in args.files for game in pentad.read_games(path, skip_bad=True)]
    if len({game.position(0).size for game in games}) != 1:
        parser.error("the games must all be on one board, to fit in one array")
    with tempfile.TemporaryDirectory() as home:
        keep_ray_local(home)
        import ray  # It reads those settings as it is imported.

        ray.init("local", include_dashboard=False)
        try:
            task = ray.remote(label)
            labelled = ray.get([task.remote(game, args.nodes) for game in games])
        finally:
            ray.shutdown()

    rows = [row for game in labelled for row in game]
    np.savez_compressed(
        args.out,
        planes=[position.planes() for position, _ in rows],
        value=[analysis.win_chance for _, analysis in rows],
        policy=[position.to_action(analysis.best) for position, analysis in rows],
    )
    print(f"{args.out}: {len(rows)} positions of {len(games)} games")


if __name__ == "__main__":
    main()

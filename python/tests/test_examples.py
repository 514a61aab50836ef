"""The examples and the manual, run as their readers would run them."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

import pentad

PYTHON = Path(__file__).resolve().parents[1]


def run(example, *arguments):
    command = [sys.executable, PYTHON / "examples" / example, *arguments]
    return subprocess.check_output(command, text=True, timeout=600)


def test_an_agent_is_rated():
    assert re.match(r"level 1: [\d.]+ of 2, about [+-]\d+ Elo", run("rate_agent.py", "--games=2"))


def test_ray_labels_as_one_engine_does(samples, tmp_path):
    file, out = samples / "records" / "game.psq", tmp_path / "labels.npz"
    run("label_with_ray.py", file, "--nodes=500", f"--out={out}")
    game, engine, labels = pentad.read_game(file), pentad.Engine(), np.load(out)
    assert len(labels["value"]) == len(game.moves)
    for ply, value in enumerate(labels["value"]):
        assert engine.search(game.position(ply), nodes=500).win_chance == value


def test_the_docstrings_run():
    for module in [pentad, pentad.point]:
        failed, attempted = doctest.testmod(module)
        assert (failed, attempted > 0) == (0, True)


def test_the_manual_runs(samples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(samples / "records" / "game.psq", ".")
    shutil.copy(samples / "records" / "playok.txt", ".")
    shutil.copy(samples / "v1" / "selfplay.games", "run.games")
    names = {}
    for page in ["../README.md", "README.md", "../docs/python.md"]:
        blocks = re.findall(r"```python\n(.*?)```", (PYTHON / page).read_text("utf-8"), re.DOTALL)
        assert blocks
        exec("\n".join(blocks), names)

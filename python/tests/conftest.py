import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def samples():
    return ROOT / "tests" / "samples"


@pytest.fixture(scope="session")
def native():
    """Runs the program `engine`, which PENTAD_ENGINE names, and gives its JSON."""
    program = os.environ.get("PENTAD_ENGINE", ROOT / "target" / "debug" / "engine")

    def run(*arguments):
        command = [program, *map(str, arguments), "--json"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    return run

"""Talks to one engine process, for latency.py and soak.py. Memory figures need Linux."""

import os
import re
import select
import shlex
import subprocess
import time
from pathlib import Path

RULES = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9, "caro-overline": 8}
INFINITE = None
PATIENCE_SECONDS = 10


class Fault(Exception):
    """A crash, a hang, a refusal or a bad move."""


class Engine:
    def __init__(self, command):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, bufsize=0)
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.process.kill()
        self.process.communicate()

    def send(self, *lines):
        try:
            self.process.stdin.write("".join(line + "\n" for line in lines).encode())
        except BrokenPipeError:
            raise Fault("crash") from None

    def set(self, **settings):
        self.send(*(f"INFO {key} {value}" for key, value in settings.items()))

    def start(self, size):
        """Starts a game on `size`: a width and a height, or INFINITE."""
        self.send("RECTSTART {},{}".format(*size) if size else "START infinite")
        self.expect("OK")

    def move(self, *request):
        """Sends `request`. Returns the move, and the milliseconds that it took."""
        began = time.perf_counter()
        self.send(*request)
        x, y = self.expect(r"(-?\d+),(-?\d+)").groups()
        return (int(x), int(y)), milliseconds_since(began)

    def expect(self, pattern):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (line := self.read_line(deadline)).startswith("MESSAGE"):
            pass
        if match := re.fullmatch(pattern, line):
            return match
        raise Fault(f"refusal: {line}")

    def read_line(self, deadline):
        output = self.process.stdout
        while b"\n" not in self.unread:
            if not select.select([output], [], [], max(deadline - time.monotonic(), 0))[0]:
                raise Fault("hang")
            if not (chunk := os.read(output.fileno(), 65536)):
                raise Fault("crash")
            self.unread += chunk
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode().strip()

    def resident_mib(self, peak=False):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        key = "VmHWM" if peak else "VmRSS"
        return int(re.search(key + r":\s*(\d+)", status)[1]) / 1024


def board(moves):
    """The request for a move after `moves`, black's first."""
    owners = (1 + (len(moves) - ply) % 2 for ply in range(len(moves)))
    return "\n".join(["BOARD", *(f"{x},{y},{o}" for (x, y), o in zip(moves, owners)), "DONE"])


def scatter(rng, count, width, height, corner=(0, 0)):
    """Distinct random points of a rectangle."""
    numbers = rng.sample(range(width * height), count)
    return [(corner[0] + number % width, corner[1] + number // width) for number in numbers]


def milliseconds_since(began):
    return (time.perf_counter() - began) * 1000

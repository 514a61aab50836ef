"""The rules, sharing no code with the engine, for latency.py and soak.py."""

from contextlib import contextmanager

from driver import Fault

BLACK, WHITE = 0, 1
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
LONGEST_UNBOUNDED_GAME = 400


class Game:
    def __init__(self, size, rule, opening):
        self.size, self.rule = size, rule
        self.moves = list(opening)
        self.stones = {point: ply % 2 for ply, point in enumerate(opening)}
        self.is_over = False

    def play(self, point):
        """Raises a Fault for an illegal move, or for a foul that black did not have to make."""
        color = len(self.moves) % 2
        if not self.is_empty(point):
            raise Fault(f"illegal move: {point}")
        is_foul = self.rule == "renju" and color == BLACK and self.is_foul(point)
        if is_foul and self.has_legal_point():
            raise Fault(f"avoidable foul: {point}")
        self.moves.append(point)
        self.stones[point] = color
        longest = self.size[0] * self.size[1] if self.size else LONGEST_UNBOUNDED_GAME
        self.is_over = is_foul or self.wins(point, color) or len(self.moves) == longest

    def is_empty(self, point):
        is_inside = not self.size or all(0 <= n < side for n, side in zip(point, self.size))
        return is_inside and point not in self.stones

    def has_legal_point(self):
        if not self.size:
            return True
        points = ((x, y) for x in range(self.size[0]) for y in range(self.size[1]))
        return any(self.is_empty(point) and not self.is_foul(point) for point in points)

    def run(self, point, direction, color=BLACK):
        """The length of the run through `point`, and the two points past its ends."""
        length, ends = 1, []
        for dx, dy in (direction, (-direction[0], -direction[1])):
            x, y = point[0] + dx, point[1] + dy
            while self.stones.get((x, y)) == color:
                x, y, length = x + dx, y + dy, length + 1
            ends.append((x, y))
        return length, ends

    def wins(self, point, color):
        is_exact = self.rule in ("standard", "caro") or (self.rule, color) == ("renju", BLACK)
        for direction in DIRECTIONS:
            length, ends = self.run(point, direction, color)
            is_enclosed = all(self.stones.get(end) == 1 - color for end in ends)
            if length == 5 and not (is_enclosed and self.rule.startswith("caro")):
                return True
            if length > 5 and not is_exact:
                return True
        return False

    def is_foul(self, point):
        if self.wins(point, BLACK):
            return False
        with self.black_on(point):
            return (
                any(self.run(point, line)[0] > 5 for line in DIRECTIONS)
                or sum(self.fours(point, line) for line in DIRECTIONS) > 1
                or sum(self.has_three(point, line) for line in DIRECTIONS) > 1
            )

    def fours(self, point, line):
        return 1 if self.is_straight_four(point, line) else self.five_points(point, line)

    def is_straight_four(self, point, line):
        return self.run(point, line)[0] == 4 and self.five_points(point, line) == 2

    def five_points(self, point, line):
        return sum(self.run(gap, line)[0] == 5 for gap in self.gaps(point, line))

    def has_three(self, point, line):
        for gap in self.gaps(point, line):
            with self.black_on(gap):
                makes_four = self.is_straight_four(point, line)
            if makes_four and not self.wins(gap, BLACK) and not self.is_foul(gap):
                return True
        return False

    def gaps(self, point, line):
        return filter(self.is_empty, self.run(point, line)[1])

    @contextmanager
    def black_on(self, point):
        self.stones[point] = BLACK
        yield
        del self.stones[point]

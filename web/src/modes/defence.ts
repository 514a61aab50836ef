// What to do about a threat. The solver knows which moves stop it, and the search which are good.

import type { Point, ScoredLine, Threat } from "pentad/binding";

/** More doubtful defences than this say nothing, and would hide the board. */
const MOST_UNDECIDED = 12;
const MOST_NAMED = 3;

export interface Defence {
  /** The name of its message. */
  kind: "winFirst" | "block" | "forbiddenBlock" | "lost" | "unstoppable" | "defend" | "try";
  /** The moves that the message names. */
  points: Point[];
  /** The moves that stop the threat, and those that may. The search has refuted none of them. */
  stopping: Point[];
  undecided: Point[];
}

const isLost = (line?: ScoredLine) => (line?.winIn ?? 0) < 0;
const isAmong = (points: (Point | undefined)[], point: Point) =>
  points.some((it) => it?.join() === point.join());

/** `lines` are the search's best, from the first. */
export function defenceTo(threat: Threat, lines: ScoredLine[], forbidden: Point[]): Defence {
  const [best, { line = [] }] = [lines[0], threat];
  const first = best?.moves.slice(0, 1) ?? [];
  const only = (kind: Defence["kind"], points: Point[]) => ({
    kind,
    points,
    stopping: [],
    undecided: [],
  });
  if ((best?.winIn ?? 0) > 0) return only("winFirst", first);

  const unrefuted = [...threat.defences, ...threat.undecided];
  if (line.length === 1) {
    if (line.some((it) => isAmong(forbidden, it))) return only("forbiddenBlock", line);
    if (best?.winIn === -2) return only("unstoppable", []);
    // In caro a four can have several blocks. Whatever follows, any other move loses at once.
    const blocks = unrefuted.length > 0 && unrefuted.length <= MOST_NAMED ? unrefuted : line;
    return { ...only("block", blocks), stopping: blocks };
  }
  if (isLost(best)) return only("lost", first);
  if (unrefuted.length === 0) return only("unstoppable", []);

  // If the worst of the best lines is lost, so is every move that begins none of them.
  const firstMoves = (lost: boolean) =>
    lines.filter((it) => isLost(it) === lost).map((it) => it.moves[0]);
  const stands = (point: Point) =>
    isLost(lines.at(-1)) ? isAmong(firstMoves(false), point) : !isAmong(firstMoves(true), point);
  const [stopping, doubtful] = [threat.defences.filter(stands), threat.undecided.filter(stands)];
  const undecided = doubtful.length > MOST_UNDECIDED ? [] : doubtful;
  const chosen = lines
    .flatMap(({ moves }) => moves.slice(0, 1))
    .find((it) => isAmong([...stopping, ...doubtful], it));
  if (!chosen) {
    // The search has not begun, or does not see the threat yet.
    const points = [...stopping, ...doubtful].slice(0, MOST_NAMED);
    return { kind: "try", points: points.length > 0 ? points : first, stopping, undecided };
  }
  const kind = isAmong(stopping, chosen) ? "defend" : "try";
  return { kind, points: [chosen], stopping, undecided };
}

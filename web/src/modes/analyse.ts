// The engine's view of the position, as the player walks the tree.

import { computed, signal } from "@preact/signals";
import type { Lesson, SearchResult, Point } from "pentad/binding";
import { lineScene, lineStones, marked, positionScene } from "../board/scene";
import type { Mark, Scene } from "../board/scene";
import { attempt } from "../state/notices";
import { answering } from "../state/questions";
import { settings } from "../state/settings";
import { mode, perform, view } from "../state/study";
import { other } from "../words";
import * as engine from "../workers/engine";
import { caption, withBookMarks } from "./book-marks";
import { defenceTo } from "./defence";
import { keep, recall } from "./kept";
import { hasTable } from "./opening-step";
import { draft } from "./setup";

/** The engine rests after this long, to spare the battery, unless it is told to go on. */
export const MILLISECONDS = { usual: 20_000, long: 3_600_000, threat: 1500 };
/** The solver waits for the player to stop stepping, and leaves the first moments to the search. */
const THREAT_DELAY = 200;
/** From then on each depth is kept, so stepping through a game stores nothing. */
const SECONDS_WORTH_KEEPING = 0.3;

/** The position on which the player wants a long thought. */
export const deepened = signal<string>();
/** The line that is pointed at: one of the best by its rank, or the threat. */
export const pointed = signal<number | "threat">();

function position(): string | undefined {
  const isOn = mode.value === "analyse" && settings.value.isEngineOn && !draft.value;
  return isOn && !view.value.outcome ? view.value.position : undefined;
}

export const analysis = answering(
  () => {
    const asked = position();
    if (asked === undefined || hasTable.value) return undefined;
    const milliseconds = deepened.value === asked ? MILLISECONDS.long : MILLISECONDS.usual;
    return { position: asked, lines: settings.value.lines, milliseconds };
  },
  async ({ position, lines, milliseconds }, signal, tell: (soFar: SearchResult) => void) => {
    const rule = view.value.line.rule;
    const listener = ({ result, knowledge }: Lesson) => {
      tell(result);
      if (result.seconds >= SECONDS_WORTH_KEEPING) attempt(keep(position, knowledge));
    };
    const [order, known] = [{ signal, listener, rule }, await recall(position, signal)];
    const lesson = await engine.study(order, position, lines, known, { milliseconds });
    attempt(keep(position, lesson.knowledge));
    return lesson.result;
  },
);

export const threat = answering(position, async (position, signal) => {
  await new Promise((resolve) => setTimeout(resolve, THREAT_DELAY));
  return engine.findThreat(signal, position, { milliseconds: MILLISECONDS.threat });
});

export const defence = computed(() => {
  const [found, lines = []] = [threat.value?.value, analysis.value?.value.lines];
  return found?.line && defenceTo(found, lines, view.value.forbidden);
});

export function play(point?: Point): void {
  perform({ kind: "play", point }, { mode: "analyse" });
}

function pointedStones() {
  const [line, { toMove }] = [pointed.value, view.value];
  if (line === undefined) return undefined;
  const isThreat = line === "threat";
  const moves = isThreat ? threat.value?.value.line : analysis.value?.value.lines[line]?.moves;
  return moves && lineStones(moves, isThreat ? other(toMove) : toMove);
}

function candidates(): Mark[] {
  return (analysis.value?.value.lines ?? []).flatMap((line, rank) => {
    const text = caption(line);
    return marked(rank ? "candidate" : "best", [line.moves[0]]).map((it) => ({ ...it, text }));
  });
}

export const scene = computed((): Scene => {
  const line = pointedStones();
  if (line) return { ...lineScene(view.value, line), hand: view.value.toMove, press: play };

  const stage = positionScene(view.value);
  const { stopping = [], undecided = [] } = defence.value ?? {};
  const marks = [
    ...stage.marks,
    ...marked("answer", view.value.answers),
    ...marked("defence", stopping),
    ...marked("undecided", undecided),
    ...candidates(),
    ...view.value.labels.map(([point, text]): Mark => ({ point, text, kind: "label" })),
  ];
  return { ...stage, marks: withBookMarks(marks), press: play };
});

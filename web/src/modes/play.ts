// A game against the engine.

import { computed, effect, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Point, Scoresheet, Seat, GameText } from "pentad/binding";
import { loadWeights } from "pentad/workers";
import { isSame, marked, positionScene, type Scene } from "../board/scene";
import { Complaint, t } from "../language";
import { attempt, clearNotices } from "../state/notices";
import { answering, whenever } from "../state/questions";
import { settings } from "../state/settings";
import { apply, create, mode, opened, perform, replaceBoard, slot, view } from "../state/study";
import { Slot } from "../storage/slot";
import { LEVELS } from "../words";
import { inStudyWorker } from "../workers/study";
import type { StudyWorker } from "../workers/study.worker";
import { decide } from "../workers/engine";
import { collectedStep } from "./explorer";
import { keptStep } from "./kept";

const TITLE = { kind: "game" } as const;
export const FULL_STRENGTH = LEVELS.length;
/** An answer that comes at once is hard to see. */
const LEAST_MILLISECONDS = 300;

/** The rule that an opening rule is played by, if it leaves no choice. */
export const ruleImpliedBy = async (openingRule?: string) =>
  openingRule && inStudyWorker((worker) => worker.impliedRule(openingRule));

export async function newGame(gameText: GameText, seat: Seat, openingRule?: string): Promise<void> {
  const rule = (await ruleImpliedBy(openingRule)) ?? gameText.rule;
  const sheet = { openingRule, seat, level: settings.value.level, steps: [], resigned: false };
  return create(TITLE, "play", { ...gameText, rule }, sheet);
}

/** A new game from the position on the board, with the player to move. */
export function playOn(): void {
  const open = (worker: Remote<StudyWorker>) => worker.playOn(settings.value.level);
  attempt(replaceBoard(open, () => new Slot(TITLE), "play"));
}

/** Changes whenever the game does. */
const moment = computed(() => {
  const game = opened.value?.view.game;
  return game && `${slot.value.key} ${game.turn ?? ""} ${game.sheet.steps.join(" ")}`;
});

/** These last only while the game stands as it is. */
export const wantsHint = signal(false);
export const picked = signal<Point[]>();
let thisMoment = new AbortController();

effect(() => {
  if (!moment.value) return undefined;
  [wantsHint.value, picked.value] = [false, undefined];
  const controller = (thisMoment = new AbortController());
  return () => controller.abort();
});

// A game's weights load while the player thinks. If that fails, the engine's turn tries again.
effect(() => {
  const shown = opened.value?.view;
  if (shown?.game && mode.value === "play") void Promise.allSettled([loadWeights(shown.line.rule)]);
});

function question(turn: "player" | "engine") {
  const { game, line } = view.value;
  if (mode.value !== "play" || game?.turn !== turn) return undefined;
  return { moment: moment.value, start: line, sheet: game.sheet };
}

/** A move from the kept analysis, or else from the explorer's collection. */
async function bookStep(start: GameText, sheet: Scoresheet): Promise<string | undefined> {
  if (!settings.value.playsFromBook) return undefined;
  return (await keptStep(view.value.position, start, sheet)) ?? collectedStep(start, sheet);
}

export const hasEngineFailed = whenever(
  () => question("engine"),
  async ({ start, sheet }, signal) => {
    const budget = { milliseconds: 1000 * settings.value.seconds };
    const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
    const step = await bookStep(start, sheet);
    const reply = step ? { steps: [step] } : decide(signal, "reply", start, sheet, budget);
    const [{ steps }] = await Promise.all([reply, pause]);
    await apply({ kind: "take", steps }, { signal });
  },
);

export const hint = answering(
  () => (wantsHint.value ? question("player") : undefined),
  ({ start, sheet }, signal) => decide(signal, "hint", start, sheet, {}),
);

/** Takes a step for the player. A second click, made before the first has shown, is dropped. */
export function take(step: string): void {
  perform({ kind: "take", steps: [step] }, { signal: thisMoment.signal });
}

/** The fifth moves that the player has picked so far, while picking. */
export const offering = computed(() => {
  const game = view.value.game;
  if (game?.turn !== "player" || !game.choices.offer) return undefined;
  return picked.value ?? (game.choices.place ? undefined : []);
});

async function pick(point: Point, most: number): Promise<void> {
  await inStudyWorker(async (worker) => {
    const before = offering.value ?? [];
    const others = before.filter((it) => !isSame(it, point));
    if (others.length === most) throw new Complaint(t("openings.tooManyOffers"));
    const next = others.length < before.length ? others : [...before, point];
    await worker.checkOffers(next);
    clearNotices("position");
    picked.value = next;
  });
}

export const scene = computed((): Scene => {
  const { game } = view.value;
  const stage = positionScene(view.value);
  if (game?.turn !== "player") return { ...stage, hand: undefined, press: () => undefined };

  const { choices, offers } = game;
  const fifthMoves = (offering.value ?? offers).map((point, index) => {
    return { point, color: "black", text: String(index + 1), isGhost: true } as const;
  });
  const press = (point: Point) => {
    if (offering.value) attempt(pick(point, choices.offer ?? 0));
    else take(offers.length > 0 ? `keep=${point.join()}` : point.join());
  };
  return {
    ...stage,
    stones: [...stage.stones, ...fifthMoves],
    marks: [...stage.marks, ...marked("hint", hint.value?.value.points ?? [])],
    focus: hint.value?.value.points ?? offers,
    square: offering.value ? undefined : choices.square,
    hand: choices.declare ? undefined : stage.hand,
    press,
  };
});

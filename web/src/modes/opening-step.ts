// Analysis under an opening rule: the table of fifth moves, or else the step that Pentad would take.

import { computed, signal } from "@preact/signals";
import type { TableView, Trial } from "pentad/binding";
import { answering } from "../state/questions";
import { settings } from "../state/settings";
import { mode, view } from "../state/study";
import { gameOf, inNotebookWorker } from "../workers/books";
import { pool } from "../workers/engine";
import { keep, withNotebook } from "./kept";
import { draft } from "./setup";

/** No rule asks for a step after more stones. */
const MOST_STONES = 5;
const MILLISECONDS = { table: 20_000, longTable: 3_600_000, step: 3000 };

/** The player's choice, which is empty for no rule. Until there is one, the game's own holds. */
export const chosenRule = signal<string>();
export const openingRule = computed(
  () => chosenRule.value ?? view.value.game?.sheet.openingRule ?? "",
);
export const isInOpening = computed(() => view.value.stones.length <= MOST_STONES);
/** The position whose table the player wants more of. */
export const deepenedTable = signal<string>();

function question() {
  const isOn = mode.value === "analyse" && settings.value.isEngineOn && !draft.value;
  if (!isOn || !isInOpening.value || !openingRule.value) return undefined;
  return { position: view.value.position, name: openingRule.value, rule: view.value.line.rule };
}

export const stage = answering(question, ({ position, name }, signal) =>
  inNotebookWorker((books) => books.openingStage(position, name), signal),
);

/** The ordinary search leaves the cores to the table. */
export const hasTable = computed(() => stage.value?.value === "fifthMoves");

export const advice = answering(
  () => (stage.value?.value === "otherStep" ? question() : undefined),
  ({ position, name, rule }, signal) =>
    pool.run({ signal, rule }, (jobs) =>
      jobs.adviseStep(position, name, { milliseconds: MILLISECONDS.step }),
    ),
);

export const table = answering(
  () => {
    const asked = hasTable.value ? question() : undefined;
    return asked && { ...asked, isLong: deepenedTable.value === asked.position };
  },
  async ({ position, name, rule, isLong }, signal, tell: (soFar: TableView) => void) => {
    const [order, game] = [{ signal, rule }, gameOf(position)];
    const weights = await pool.run(order, (jobs) => jobs.weightsChecksum(position));
    // The first round gives every move a score, however slow the device.
    let end = Infinity;
    let soFar = await withNotebook(
      game,
      (books) => books.beginTable(game, position, name, weights),
      signal,
    );
    tell(soFar);

    async function run(trial: Trial): Promise<void> {
      const found = await pool.run(order, async (jobs) => {
        const budget = { nodes: trial.nodes, milliseconds: end - performance.now() };
        return budget.milliseconds > 0 ? jobs.examine(trial.position, budget) : undefined;
      });
      if (!found) return;
      const taken = await inNotebookWorker((books) => books.takeTrial(trial, found), signal);
      tell((soFar = taken.view));
      if (taken.isWorthKeeping) await keep(trial.position, found);
    }

    while (performance.now() < end) {
      const due = await inNotebookWorker((books) => books.dueTrials(), signal);
      if (due.length === 0) break;
      await Promise.all(due.map(run));
      end = Math.min(end, performance.now() + MILLISECONDS[isLong ? "longTable" : "table"]);
    }
    return soFar;
  },
);

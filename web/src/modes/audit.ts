// An audit of the labels in the tree on the board.

import { computed, signal } from "@preact/signals";
import type { AuditView, FindingView } from "pentad/binding";
import { Complaint, t } from "../language";
import { whenever } from "../state/questions";
import { download } from "../state/saving-files";
import { apply, slot, view } from "../state/study";
import { titleText } from "../storage/card";
import { pointName, worth } from "../words";
import { inLibraryWorker } from "../workers/books";
import { pool } from "../workers/engine";
import { inStudyWorker } from "../workers/study";

const NODES = 20_000;
/** The findings are shown anew no more often. */
const MILLISECONDS_BETWEEN_VIEWS = 500;

/** An audit is of one board under one rule. */
const subject = () => `${slot.value.key} ${view.value.line.rule}`;
const wanted = signal<string>();
const latest = signal<AuditView & { subject: string }>();

export const isAuditing = computed(() => wanted.value === subject() && !hasFailed.value);
export const audit = computed(() =>
  latest.value?.subject === subject() ? latest.value : undefined,
);

export const beginAudit = () => (wanted.value = subject());
export const stopAudit = () => (wanted.value = undefined);

const hasFailed = whenever(
  () => (wanted.value === subject() ? wanted.value : undefined),
  async (subject, signal) => {
    const order = { signal, rule: view.value.line.rule };
    const tree = await inStudyWorker((worker) => worker.tree());
    await inLibraryWorker((books) => books.beginAudit(tree), signal);
    let [next, shownAt] = [0, 0];

    async function show(): Promise<void> {
      shownAt = performance.now();
      latest.value = { subject, ...(await inLibraryWorker((books) => books.auditView())) };
    }
    async function work(): Promise<void> {
      for (;;) {
        const check = await inLibraryWorker((books) => books.labelCheck(next++), signal);
        if (!check) return;
        const checked = await pool.run(order, (jobs) => jobs.check(check, { nodes: NODES }));
        await inLibraryWorker((books) => books.takeCheck(checked), signal);
        if (performance.now() > shownAt + MILLISECONDS_BETWEEN_VIEWS) await show();
      }
    }

    await show();
    await Promise.all(Array.from({ length: pool.size }, work)).finally(show);
    stopAudit();
  },
);

export function findingText({ flaw, moves, tried, line }: FindingView): string {
  const name = (point?: FindingView["tried"]["point"]) => pointName(view.value.grid, point);
  const what = t(`prepare.audit.flaw.${flaw}`, {
    point: name(tried.point),
    win: name(moves.at(-1)),
  });
  if (flaw === "foul") return what;
  const verdict = t(tried.isProved ? "prepare.audit.proved" : "prepare.audit.estimated", {
    worth: worth(tried),
    line: [tried.point, ...line].map(name).join(" "),
  });
  return `${what} ${verdict}`;
}

/** Goes to the label of a finding. */
export async function showFinding({ flaw, moves, path }: FindingView): Promise<void> {
  await apply({ kind: "go", path });
  const lastMove = moves.at(flaw === "unanswered_defence" ? -2 : -1);
  if (view.value.lastMove?.join() !== lastMove?.join()) {
    throw new Complaint(t("prepare.audit.changed"));
  }
}

export async function saveMarkedCopy(): Promise<void> {
  const sgf = await inLibraryWorker(async (books) => {
    const { findings } = await books.auditView();
    return books.markedCopy(findings.map(findingText));
  });
  download(sgf, "sgf", `${titleText(slot.value.title.value).replace(/\.\w{2,4}$/, "")}-audit`);
}

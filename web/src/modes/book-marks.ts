// What the table, the kept analysis and the collection show on the board.

import type { AssessedMove } from "pentad/binding";
import { isSame, type Mark } from "../board/scene";
import { t } from "../language";
import { percent, rounded } from "../words";
import { exploration } from "./explorer";
import { kept } from "./kept";
import { table } from "./opening-step";

/** Its win chance, or a letter for a forced result. */
export const caption = (move: Pick<AssessedMove, "chance" | "winIn">) =>
  move.winIn === undefined ? String(percent(move)) : t(move.winIn > 0 ? "board.won" : "board.lost");

/** The `others`, and one mark more for each point on which they write nothing. */
export function withBookMarks(others: Mark[]): Mark[] {
  const { labels = [], moves = [] } = exploration.value?.value ?? {};
  const marks = [
    ...(table.value?.value.rows ?? []).map(({ offer }, rank): Mark => {
      return { point: offer.point, kind: rank ? "candidate" : "best", text: caption(offer) };
    }),
    ...(kept.value?.moves ?? []).map((it): Mark => {
      return { point: it.point, kind: it.isProved ? "proved" : "kept", text: caption(it) };
    }),
    ...labels.map(([point, text]): Mark => ({ point, text, kind: "label" })),
    ...moves.map(([point, { games }]): Mark => {
      return games ? { point, kind: "played", text: rounded(games) } : { point, kind: "answer" };
    }),
  ];
  const all = [...others];
  for (const mark of marks) {
    const hides = (it: Mark) => isSame(it.point, mark.point) && (it.text ?? it.kind === mark.kind);
    if (!all.some(hides)) all.push(mark);
  }
  return all;
}

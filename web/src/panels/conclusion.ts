// Where a game was lost, in the player's language.

import type { Conclusion, Grid, Judgement } from "pentad/binding";
import { t } from "../language";
import { percent, pointName, sideName } from "../words";

export function conclusionText(conclusion: Conclusion, moves: Judgement[], grid: Grid): string {
  const about = (key: "costliest" | "losing" | "earlier", number?: number, side?: string) => {
    const judged = moves.find((it) => it.number === number);
    if (!judged) return undefined;
    const { point, played, better = played } = judged;
    return t(`review.conclusion.${key}`, {
      side,
      number,
      point: pointName(grid, point),
      better: pointName(grid, better.moves[0]),
      best: `${percent(better)}%`,
      played: `${percent(played)}%`,
    });
  };
  if (!("loser" in conclusion)) return t(`review.conclusion.${conclusion.kind}`);
  const side = sideName(conclusion.loser);
  const sentences =
    conclusion.kind === "stated"
      ? [
          t(`review.conclusion.${conclusion.resigned ? "resigned" : "stated"}`, { side }),
          about("costliest", conclusion.costliest),
        ]
      : [
          about("losing", conclusion.losing, side) ?? t("review.conclusion.tooLate", { side }),
          about("earlier", conclusion.earlier),
        ];
  return sentences.join(" ").trim();
}

// Black's win chance after each move.

import type { Judgement } from "pentad/binding";
import { t } from "../language";
import { blacksChance, goToMove } from "../modes/review";
import { view } from "../state/study";

const [WIDTH, HEIGHT] = [360, 116];

export function Graph({ moves }: { moves: Judgement[] }) {
  const { plies, ply } = view.value;
  const x = (number: number) => (WIDTH * (number - 0.5)) / plies;
  const y = (judged: Judgement) => 5 + (HEIGHT - 10) * (1 - blacksChance(judged).chance);
  const [first, last] = [moves[0], moves.at(-1)];
  const from = x((first?.number ?? 0) - 0.5);
  const curve = moves.map((judged) => `L${x(judged.number)} ${y(judged)}`).join("");

  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t("review.graph", { judged: moves.length, plies })}
      onClick={({ currentTarget, clientX }) => {
        const box = currentTarget.getBoundingClientRect();
        goToMove(Math.ceil((plies * (clientX - box.x)) / box.width));
      }}
    >
      {first && last && (
        <>
          <rect class="whites" x={from} width={WIDTH - from} height={HEIGHT} />
          <path class="blacks" d={`M${from} ${HEIGHT}V${y(first)}${curve}H${WIDTH}V${HEIGHT}Z`} />
        </>
      )}
      <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
      <path class="here" d={`M${x(ply)} 0V${HEIGHT}`} />
      {moves.map(
        (judged) =>
          judged.better && (
            <circle
              key={judged.number}
              class={judged.faults[0]}
              cx={x(judged.number)}
              cy={y(judged)}
              r={4}
            />
          ),
      )}
    </svg>
  );
}

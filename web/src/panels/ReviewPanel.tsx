import { Eye, Search } from "lucide-preact";
import type { Judgement } from "pentad/binding";
import { t } from "../language";
import { EFFORTS, effort, explore, goToMove, report, showsBetter } from "../modes/review";
import { Stepper } from "../parts/Stepper";
import { Button, Card, Select, Spinner } from "../parts/controls";
import { useInSight } from "../parts/useInSight";
import { attempt } from "../state/notices";
import { view } from "../state/study";
import { lineName, percent, pointName } from "../words";
import { Graph } from "./Graph";
import { PlayerReviewCard } from "./PlayerReviewCard";
import { conclusionText } from "./conclusion";

export const ReviewPanel = () => (
  <>
    <GameReview />
    <PlayerReviewCard />
  </>
);

function GameReview() {
  const { plies, grid, comment } = view.value;
  if (plies === 0) {
    return (
      <Card title={t("page.mode.review")}>
        <h3>{t("review.empty")}</h3>
        <p class="quiet">{t("review.invitation")}</p>
      </Card>
    );
  }
  const { moves = [], conclusionFacts } = report.value?.value ?? {};
  const faulty = moves.filter(({ better }) => better);
  return (
    <>
      <Stepper />
      {comment && <p class="card comment">{comment}</p>}
      <Card title={t("review.chances")}>
        <div class="row spread">
          <b>{t("review.chances")}</b>
          <Select
            isBare
            label={t("review.effort.label")}
            value={effort.value}
            options={(["quick", "normal", "deep"] as const).map(
              (it) => [EFFORTS[it], t(`review.effort.${it}`)] as const,
            )}
            onChange={(nodes) => (effort.value = nodes)}
          />
        </div>
        <Graph moves={moves} />
        {conclusionFacts ? (
          <p role="status">{conclusionText(conclusionFacts, moves, grid)}</p>
        ) : (
          <p class="row quiet">
            {!report.hasFailed.value && <Spinner />}
            {t("review.progress", { judged: moves.length, plies })}
          </p>
        )}
      </Card>
      {faulty.length > 0 && (
        <ol class="card turning-points" aria-label={t("review.turningPoints")}>
          {faulty.map((judged) => (
            <TurningPoint key={judged.number} judged={judged} />
          ))}
        </ol>
      )}
    </>
  );
}

function TurningPoint({ judged }: { judged: Judgement }) {
  const { grid, ply } = view.value;
  const { number, color, point, faults, played, better = played } = judged;
  const isHere = ply === number;
  const item = useInSight<HTMLLIElement>(isHere);
  return (
    <li ref={item} aria-current={isHere}>
      <button class="row" onClick={() => goToMove(number)}>
        <span class={`chip ${color}`}>{number}</span>
        <b>{pointName(grid, point)}</b>
        <span class={`fault ${faults[0] ?? ""}`}>
          {faults.map((it) => t(`review.fault.${it}`)).join(", ")}
        </span>
        <span class="quiet">
          {percent(better)}% → {percent(played)}%
        </span>
      </button>
      <p class={isHere ? "better" : "better brief"}>
        {t("review.better", { moves: lineName(grid, better.moves) })}
      </p>
      {isHere && (
        <div class="row">
          <Button
            icon={Eye}
            label={t(showsBetter.value ? "review.showGame" : "review.showBetter")}
            onClick={() => (showsBetter.value = !showsBetter.value)}
          />
          <Button
            icon={Search}
            label={t("review.explore")}
            onClick={() => attempt(explore(judged))}
          />
        </div>
      )}
    </li>
  );
}

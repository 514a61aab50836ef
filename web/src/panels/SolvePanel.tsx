import { Download, GitBranchPlus, PencilRuler, Shield, Square, Undo2, X } from "lucide-preact";
import type { Solution } from "pentad/binding";
import { t } from "../language";
import { beginSetup } from "../modes/setup";
import {
  SECONDS,
  addToTree,
  ask,
  endTrial,
  method,
  solution,
  trial,
  tryDefences,
  winner,
  type Search,
} from "../modes/solve";
import { Stepper } from "../parts/Stepper";
import { Button, Card, IconButton, Spinner } from "../parts/controls";
import { useInSight } from "../parts/useInSight";
import { download } from "../state/saving-files";
import { view } from "../state/study";
import { lineName, movesCounted, pointName, rounded, sideName } from "../words";

export function SolvePanel() {
  const { toMove, outcome } = view.value;
  const button = (asked: Search) => (
    <Button
      isPrimary={!method.value}
      label={asked === "full" ? t("solve.prove") : t("solve.find", { method: asked.toUpperCase() })}
      disabled={outcome !== undefined}
      onClick={() => ask(asked)}
    />
  );
  return (
    <>
      <Stepper />
      <Card title={t("solve.solver")}>
        <h3>{t(`solve.question.${toMove}`)}</h3>
        <p class="quiet">{t("solve.about")}</p>
        <div class="row">
          {button("vcf")}
          {button("vct")}
          {button("full")}
          <Button icon={PencilRuler} label={t("analyse.setup.begin")} onClick={beginSetup} />
        </div>
      </Card>
      {method.value && !solution.hasFailed.value && (
        <Card title={t("solve.solution")}>
          {solution.value ? (
            <Result found={solution.value.value} asked={method.value} />
          ) : (
            <div class="row spread">
              <span class="row">
                <Spinner /> {t("solve.searching", { seconds: SECONDS })}
              </span>
              <Button icon={Square} label={t("solve.stop")} onClick={() => ask()} />
            </div>
          )}
        </Card>
      )}
    </>
  );
}

function Result({ found, asked }: { found: Solution; asked: Search }) {
  const { verdict, line, proof, isShortest, nodes, seconds } = found;
  const [side, moves] = [sideName(winner.value), movesCounted(Math.ceil(line.length / 2))];
  const headline = useInSight<HTMLDivElement>(found);
  const verdicts: Partial<Record<typeof verdict, string>> = {
    win: t(`solve.win.${asked}`, { side }),
    loss: t("solve.win.full", { side }),
    draw: t("terms.draw"),
    none: asked === "full" ? undefined : t(`solve.none.${asked}`, { side }),
  };
  return (
    <>
      <div ref={headline} class="solution" role="status">
        <h3>{verdicts[verdict] ?? t("solve.undecided")}</h3>
        <IconButton icon={X} label={t("page.close")} onClick={() => ask()} />
      </div>
      {proof && trial.value && <Trial />}
      {proof && !trial.value && (
        <>
          <div class="row">
            <Button
              isPrimary
              icon={Shield}
              label={t("solve.defend")}
              onClick={() => tryDefences([])}
            />
            <Button
              icon={GitBranchPlus}
              label={t("solve.addToTree")}
              onClick={() => addToTree(line)}
            />
            <Button
              icon={Download}
              label={t("solve.saveProof")}
              onClick={() => download(proof, "sgf", t("solve.proof"))}
            />
          </div>
          <p>{lineName(view.value.grid, line)}</p>
        </>
      )}
      <p class="quiet small">
        {proof && `${t(isShortest ? "solve.shortest" : "solve.mainLine", { moves })} `}
        {t("solve.effort", { nodes: rounded(nodes), seconds: seconds.toFixed(2) })}
      </p>
    </>
  );
}

function Trial() {
  const { moves = [], defences = [], winningRow = [] } = trial.value ?? {};
  const { grid } = view.value;
  return (
    <>
      <p class="advice" role="status">
        {moves.length === 0
          ? t("solve.trialBegins")
          : t(winningRow.length > 0 ? "solve.trialWon" : "solve.trialGoesOn", {
              side: sideName(winner.value),
              point: pointName(grid, moves.at(-1)),
            })}
      </p>
      <div class="row">
        <Button
          icon={Undo2}
          label={t("play.takeBack")}
          disabled={defences.length === 0}
          onClick={() => tryDefences(defences.slice(0, -1))}
        />
        <Button label={t("solve.showSolution")} onClick={endTrial} />
      </div>
    </>
  );
}

import { Download, PencilRuler, Shield, Square, Undo2 } from "lucide-preact";
import type { Method, Solution } from "pentad/binding";
import { beginSetup } from "../modes/setup";
import { SECONDS, endTrial, method, solution, trial, tryDefences } from "../modes/solve";
import { Stepper } from "../parts/Stepper";
import { Button, Card, Spinner } from "../parts/controls";
import { download } from "../state/saving-files";
import { view } from "../state/study";
import { capitalized, counted, lineName, other, pointName, rounded } from "../words";

const MANNERS: Record<Method, string> = { vcf: "by continuous fours", vct: "by threats" };

export function SolvePanel() {
  const { toMove, outcome } = view.value;
  const ask = (asked: Method) => (
    <Button
      isPrimary={!method.value}
      label={`Find a ${asked.toUpperCase()}`}
      disabled={outcome !== undefined}
      onClick={() => {
        endTrial();
        method.value = asked;
      }}
    />
  );
  return (
    <>
      <Stepper />
      <Card title="Solver">
        <h3>Can {toMove} force a win?</h3>
        <p class="quiet">A VCF wins by fours alone. A VCT may use threes and other threats too.</p>
        <div class="row">
          {ask("vcf")}
          {ask("vct")}
          <Button icon={PencilRuler} label="Set up" onClick={beginSetup} />
        </div>
      </Card>
      {method.value && (
        <Card title="Solution">
          {solution.value ? (
            <Result found={solution.value.value} manner={MANNERS[method.value]} />
          ) : (
            <div class="row spread">
              <span class="row">
                <Spinner /> Searching, for up to {SECONDS} seconds
              </span>
              <Button icon={Square} label="Stop" onClick={() => (method.value = undefined)} />
            </div>
          )}
        </Card>
      )}
    </>
  );
}

function Result({ found, manner }: { found: Solution; manner: string }) {
  const { verdict, line, proof, isShortest, nodes, seconds } = found;
  const side = capitalized(view.value.toMove);
  const moves = Math.ceil(line.length / 2);
  const verdicts: Partial<Record<typeof verdict, string>> = {
    win: `${side} wins ${manner}`,
    none: `${side} has no win ${manner}`,
  };
  return (
    <>
      <div class="solution" role="status">
        <h3>{verdicts[verdict] ?? "Undecided within the limits"}</h3>
      </div>
      <p class="quiet small">
        {proof &&
          `${isShortest ? "The shortest win" : "The main line"} takes ${counted(moves, "move")}. `}
        {rounded(nodes)} nodes in {seconds.toFixed(2)} s.
      </p>
      {proof && trial.value && <Trial />}
      {proof && !trial.value && (
        <>
          <p>{lineName(view.value.grid, line)}</p>
          <div class="row">
            <Button isPrimary icon={Shield} label="Try to defend" onClick={() => tryDefences([])} />
            <Button
              icon={Download}
              label="Save the proof"
              onClick={() => download(proof, "sgf", "Proof")}
            />
          </div>
        </>
      )}
    </>
  );
}

function Trial() {
  const { moves = [], defences = [], winningRow = [] } = trial.value ?? {};
  const { grid, toMove } = view.value;
  return (
    <>
      <p class="advice" role="status">
        {capitalized(toMove)} plays {pointName(grid, moves.at(-1))}
        {winningRow.length > 0 ? ", and wins." : `. Defend for ${other(toMove)}, on any point.`}
      </p>
      <div class="row">
        <Button
          icon={Undo2}
          label="Take back"
          disabled={defences.length === 0}
          onClick={() => tryDefences(defences.slice(0, -1))}
        />
        <Button label="Show the solution" onClick={endTrial} />
      </div>
    </>
  );
}

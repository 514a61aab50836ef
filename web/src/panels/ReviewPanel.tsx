import { Eye, Search } from "lucide-preact";
import type { Fault, Judgement } from "pentad/binding";
import { EFFORTS, effort, explore, goToMove, replaced, report } from "../modes/review";
import { Stepper } from "../parts/Stepper";
import { Button, Card, Select, Spinner } from "../parts/controls";
import { attempt } from "../state/notices";
import { view } from "../state/study";
import { lineName, percent, pointName } from "../words";
import { Graph } from "./Graph";

const FAULTS: Record<Fault, string> = {
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
  missed_win: "Misses a win",
  allowed_win: "Loses by force",
};

export function ReviewPanel() {
  const { plies } = view.value;
  if (plies === 0) {
    return (
      <Card title="Review">
        <h3>Nothing to review yet</h3>
        <p class="quiet">Play a game or open one, and Pentad shows where it was won and lost.</p>
      </Card>
    );
  }
  const { moves = [], conclusion } = report.value?.value ?? {};
  const faulty = moves.filter(({ better }) => better);
  return (
    <>
      <Stepper />
      <Card title="Win chances">
        <div class="row spread">
          <b>Win chances</b>
          <Select
            isBare
            label="Effort"
            value={effort.value}
            options={Object.entries(EFFORTS).map(([name, nodes]) => [nodes, name] as const)}
            onChange={(nodes) => (effort.value = nodes)}
          />
        </div>
        <Graph moves={moves} />
        {report.value?.isFinal ? (
          <p role="status">{conclusion}</p>
        ) : (
          <p class="row quiet">
            <Spinner /> Judged {moves.length} of {plies} moves, from the last
          </p>
        )}
      </Card>
      {faulty.length > 0 && (
        <ol class="card turning-points" aria-label="Turning points">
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
  const [isHere, isReplaced] = [ply === number, replaced.value === number];
  return (
    <li aria-current={isHere}>
      <button class="row" onClick={() => goToMove(number)}>
        <span class={`chip ${color}`}>{number}</span>
        <b>{pointName(grid, point)}</b>
        <span class={`fault ${faults[0] ?? ""}`}>{faults.map((it) => FAULTS[it]).join(", ")}</span>
        <span class="quiet">
          {percent(better)}% → {percent(played)}%
        </span>
      </button>
      <p class={isHere ? "better" : "better brief"}>Better: {lineName(grid, better.moves)}</p>
      {isHere && (
        <div class="row">
          <Button
            icon={Eye}
            label={isReplaced ? "Show the game" : "Show the better line"}
            onClick={() => (replaced.value = isReplaced ? undefined : number)}
          />
          <Button icon={Search} label="Explore" onClick={() => attempt(explore(judged))} />
        </div>
      )}
    </li>
  );
}

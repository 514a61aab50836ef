import { ArrowUpToLine, PencilRuler, SkipForward, Swords, Trash2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Point } from "pentad/binding";
import { isSame } from "../board/scene";
import { t } from "../language";
import { MILLISECONDS, analysis, deepened, defence, play, pointed, threat } from "../modes/analyse";
import { hasTable } from "../modes/opening-step";
import { playOn } from "../modes/play";
import { beginSetup } from "../modes/setup";
import { Stepper } from "../parts/Stepper";
import { Button, Card, IconButton, Spinner, Switch } from "../parts/controls";
import { attempt, notify } from "../state/notices";
import { changeSettings, settings } from "../state/settings";
import { edit, view } from "../state/study";
import {
  lineName,
  listed,
  movesCounted,
  other,
  pointName,
  rounded,
  sideName,
  worth,
} from "../words";
import { AuditCard } from "./AuditCard";
import { Comment } from "./Comment";
import { ExplorerCard } from "./ExplorerCard";
import { KeptCard } from "./KeptCard";
import { OpeningCard } from "./OpeningCard";
import { Tree } from "./Tree";

export function AnalysePanel() {
  const { isEngineOn } = settings.value;
  return (
    <>
      <Stepper />
      <Card title={t("analyse.engine")}>
        <div class="row spread">
          <Switch
            label={t("analyse.engine")}
            value={isEngineOn}
            onChange={(isEngineOn) => changeSettings({ isEngineOn })}
          />
          <Effort />
        </div>
        {isEngineOn && !view.value.outcome && (
          <>
            {!hasTable.value && <Lines />}
            <Threat />
          </>
        )}
      </Card>
      <section class="card variations" aria-label={t("analyse.variations")}>
        <Tree />
        <Edits />
      </section>
      <OpeningCard />
      <Comment />
      <KeptCard />
      <ExplorerCard />
      <AuditCard />
    </>
  );
}

function Effort() {
  if (!analysis.value) return null;
  const { value, isFinal } = analysis.value;
  const { position } = view.value;
  const mayDeepen =
    isFinal && 1000 * value.seconds > 0.95 * MILLISECONDS.usual && deepened.value !== position;
  return (
    <span class="row quiet small">
      {t("analyse.effort", { depth: value.depth, nodes: rounded(value.nodes) })}
      {!isFinal && !analysis.hasFailed.value && <Spinner />}
      {mayDeepen && (
        <Button label={t("analyse.goOn")} onClick={() => (deepened.value = position)} />
      )}
    </span>
  );
}

/** A line, whose stones are on the board while it is pointed at. */
function Line({ line, moves }: { line: number | "threat"; moves: Point[] }) {
  const point = () => (pointed.value = line);
  const leave = () => (pointed.value = undefined);
  useLayoutEffect(() => leave, [view.value.position]);
  return (
    <button
      class="line"
      title={t("analyse.showLine")}
      onPointerEnter={point}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && leave()}
      onFocus={point}
      onBlur={leave}
    >
      {lineName(view.value.grid, moves)}
    </button>
  );
}

function Lines() {
  const lines = analysis.value?.value.lines ?? [];
  return (
    <ol
      class="lines"
      aria-label={t("analyse.bestMoves")}
      style={{ "--rows": settings.value.lines }}
    >
      {lines.map((line, rank) => (
        <li key={rank}>
          <button class="first" onClick={() => play(line.moves[0])} title={t("analyse.playMove")}>
            <b>{pointName(view.value.grid, line.moves[0])}</b> <span>{worth(line)}</span>
          </button>
          <Line line={rank} moves={line.moves} />
        </li>
      ))}
    </ol>
  );
}

function Threat() {
  const { grid, toMove } = view.value;
  const [found, side] = [threat.value?.value, sideName(other(toMove))];
  if (!found?.line || !defence.value) {
    const key = !found ? "looking" : found.isDecided ? "none" : "notFound";
    return (
      <div class="threat quiet">
        {!threat.hasFailed.value && t(`analyse.threat.${key}`, { side })}
      </div>
    );
  }
  const { kind, points, stopping } = defence.value;
  const named = listed(
    points.map((point) => pointName(grid, point)),
    "disjunction",
  );
  const others = stopping.filter((point) => !points.some((it) => isSame(it, point)));
  return (
    <div class="threat found">
      <div class="row">
        <b>{t("analyse.threat.threatens", { side })}</b>
        <Line line="threat" moves={found.line} />
      </div>
      <p>
        {t(`analyse.threat.${kind}`, { points: named })}{" "}
        {points.length > 0 && others.length > 0 && (
          <span class="quiet">
            {t("analyse.threat.others", { points: lineName(grid, others) })}
          </span>
        )}
      </p>
    </div>
  );
}

async function prune(): Promise<void> {
  const before = view.value.moveCount;
  await edit({ kind: "prune" });
  const count = before - view.value.moveCount;
  if (count > 0) notify(t("analyse.pruned", { moves: movesCounted(count) }));
}

function Edits() {
  const { path, outcome, canPromote } = view.value;
  return (
    <div class="row edits">
      <IconButton
        icon={ArrowUpToLine}
        label={t("analyse.promote")}
        disabled={!canPromote}
        onClick={() => attempt(edit({ kind: "promote" }))}
      />
      <IconButton
        icon={Trash2}
        label={t("analyse.prune")}
        disabled={path.length === 0}
        onClick={() => attempt(prune())}
      />
      <IconButton
        icon={SkipForward}
        label={t("play.pass")}
        disabled={!!outcome}
        onClick={() => play()}
      />
      <Button icon={PencilRuler} label={t("analyse.setup.begin")} onClick={beginSetup} />
      <Button icon={Swords} label={t("analyse.playOn")} disabled={!!outcome} onClick={playOn} />
    </div>
  );
}

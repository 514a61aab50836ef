import { ArrowUpToLine, PencilRuler, SkipForward, Swords, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "pentad/binding";
import {
  MILLISECONDS,
  MOST_UNDECIDED,
  deepened,
  analysis,
  play,
  pointed,
  threat,
} from "../modes/analyse";
import { playOn } from "../modes/play";
import { beginSetup } from "../modes/setup";
import { Stepper } from "../parts/Stepper";
import { Button, Card, IconButton, Spinner, Switch } from "../parts/controls";
import { attempt, notify } from "../state/notices";
import { changeSettings, settings } from "../state/settings";
import { apply, perform, slot, view } from "../state/study";
import { capitalized, counted, lineName, other, pointName, rounded, worth } from "../words";
import { Tree } from "./Tree";

export function AnalysePanel() {
  const { isEngineOn } = settings.value;
  return (
    <>
      <Stepper />
      <Card title="Engine">
        <div class="row spread">
          <Switch
            label="Engine"
            value={isEngineOn}
            onChange={(isEngineOn) => changeSettings({ isEngineOn })}
          />
          <Effort />
        </div>
        {isEngineOn && !view.value.outcome && (
          <>
            <Lines />
            <Threat />
          </>
        )}
      </Card>
      <section class="card variations" aria-label="Variations">
        <Tree />
        <Edits />
        <Comment key={`${slot.value.id} ${view.value.path.join()} ${view.value.position}`} />
      </section>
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
      Depth {value.depth} · {rounded(value.nodes)} nodes
      {!isFinal && <Spinner />}
      {mayDeepen && <Button label="Go on" onClick={() => (deepened.value = position)} />}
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
      title="Show these moves on the board"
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
    <ol class="lines" aria-label="Best moves" style={{ "--rows": settings.value.lines }}>
      {lines.map((line, rank) => (
        <li key={rank}>
          <button class="first" onClick={() => play(line.moves[0])} title="Play this move">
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
  const [found, rival] = [threat.value?.value, capitalized(other(toMove))];
  if (!found?.line) {
    const text = found?.isDecided ? `${rival} threatens no forced win.` : "No threat was found.";
    return <div class="threat quiet">{found ? text : "Looking for a threat…"}</div>;
  }
  const { line, defences, undecided } = found;
  const doubtful =
    undecided.length > MOST_UNDECIDED ? `${undecided.length} moves` : lineName(grid, undecided);
  return (
    <div class="threat found">
      <div class="row">
        <b>{rival} threatens</b>
        <Line line="threat" moves={line} />
      </div>
      <p>
        {defences.length > 0 && `Stopped by ${lineName(grid, defences)}. `}
        {doubtful && `Undecided: ${doubtful}.`}
        {defences.length === 0 && !doubtful && "No move stops it."}
      </p>
    </div>
  );
}

async function prune(): Promise<void> {
  const before = view.value.moveCount;
  await apply({ kind: "prune" });
  const count = before - view.value.moveCount;
  const undo = { label: "Undo", run: () => apply({ kind: "unprune" }) };
  notify(`Deleted ${counted(count, "move")}.`, undo);
}

function Edits() {
  const { path, outcome } = view.value;
  return (
    <div class="row edits">
      <IconButton
        icon={ArrowUpToLine}
        label="Make this the main line"
        disabled={path.every((branch) => branch === 0)}
        onClick={() => perform({ kind: "promote" })}
      />
      <IconButton
        icon={Trash2}
        label="Delete from here"
        disabled={path.length === 0}
        onClick={() => attempt(prune())}
      />
      <IconButton icon={SkipForward} label="Pass" disabled={!!outcome} onClick={() => play()} />
      <Button icon={PencilRuler} label="Set up" onClick={beginSetup} />
      <Button icon={Swords} label="Play on" disabled={!!outcome} onClick={playOn} />
    </div>
  );
}

/** It is filled once, so that typing never waits for the worker. */
function Comment() {
  const { current: initial } = useRef(view.value.comment);
  return (
    <textarea
      aria-label="Comment"
      placeholder="Comment on this position"
      rows={2}
      defaultValue={initial}
      onInput={({ currentTarget }) => perform({ kind: "comment", text: currentTarget.value })}
    />
  );
}

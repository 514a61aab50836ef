// A scene, as SVG.

import type { Color, Grid, Point } from "pentad/binding";
import { Labels, EmptyBoard, Zone } from "./EmptyBoard";
import { frame as frameOf, isTicTacToe, shows, type Camera } from "./camera";
import { MarkFigure, NoughtOrCross, Paints, StoneFigure } from "./pieces";
import { isSame, type Scene } from "./scene";

/** The point that the player is about to choose. */
export interface Aim {
  point: Point;
  by: "mouse" | "finger" | "keys";
}

interface Props {
  grid: Grid;
  camera: Camera;
  scene: Scene;
  toMove: Color;
  aim?: Aim;
}

export function Drawing({ grid, camera, scene, toMove, aim }: Props) {
  const frame = frameOf(grid, camera);
  // From the frame's corner, since SVG's numbers are too coarse far out on the unbounded board.
  const place = ([x, y]: Point) => `${x - frame.left} ${y - frame.top}`;
  const at = (point: Point) => `translate(${place(point)})`;
  const isInSight = ({ point }: { point: Point }) => shows(frame, point);
  const stones = scene.stones.filter(isInSight);
  const stoneAt = (point: Point) => stones.find((stone) => isSame(stone.point, point));
  const last = scene.marks.find(({ kind }) => kind === "last")?.point;
  const marks = scene.marks.filter((it) => !isTicTacToe(grid) || it.kind !== "last");
  const Figure = isTicTacToe(grid) ? NoughtOrCross : StoneFigure;

  return (
    <svg id="drawing" viewBox={`0 0 ${frame.width} ${frame.height}`} aria-hidden="true">
      <Paints />
      <EmptyBoard {...{ grid, camera, frame }} />
      {scene.square && <Zone square={scene.square} frame={frame} />}
      {stones.map(({ point, ...stone }) => (
        <g
          key={`${point.join()} ${stone.color}`}
          transform={at(point)}
          class={isSame(point, last) ? "newest" : undefined}
          data-point={point.join()}
        >
          <Figure {...stone} />
        </g>
      ))}
      {rowsOf(scene.winningRow).map((ends) => (
        <path key={ends.join()} class="winning-row" d={`M${ends.map(place).join("L")}`} />
      ))}
      {scene.foul?.lines.map((line) => (
        <path key={line.join()} class="foul-line" d={`M${line.map(place).join("L")}`} />
      ))}
      {marks.filter(isInSight).map(({ point, ...mark }) => (
        <g key={`${mark.kind} ${point.join()}`} transform={at(point)} data-point={point.join()}>
          <MarkFigure {...mark} under={stoneAt(point)} toMove={toMove} />
        </g>
      ))}
      {aim && (
        <g class={`aim by-${aim.by}`} transform={at(aim.point)}>
          {aim.by === "finger" && <path class="hairs" d="M-99 0H99M0-99V99" />}
          {scene.hand && !stoneAt(aim.point) && <Figure color={scene.hand} isGhost />}
          {aim.by !== "mouse" && <rect x={-0.5} y={-0.5} width={1} height={1} rx={0.2} />}
        </g>
      )}
      <Labels {...{ grid, camera, frame }} />
    </svg>
  );
}

/** The two ends of each row among `points`. One stone can finish two. */
function rowsOf(points: Point[]): [Point, Point][] {
  const has = (x: number, y: number) => points.some((point) => isSame(point, [x, y]));
  const directions: Point[] = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ];
  const runs = directions.flatMap(([dx, dy]) =>
    points
      .filter(([x, y]) => !has(x - dx, y - dy))
      .map(([x, y]) => {
        let steps = 0;
        while (has(x + (steps + 1) * dx, y + (steps + 1) * dy)) steps += 1;
        const ends: [Point, Point] = [
          [x, y],
          [x + steps * dx, y + steps * dy],
        ];
        return { steps, ends };
      }),
  );
  return runs.filter(({ steps }) => steps >= 2).map(({ ends }) => ends);
}

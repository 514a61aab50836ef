// The empty board: its wood, its lines and their labels.

import type { Grid, Square } from "pentad/binding";
import { Text } from "./Text";
import { canPan, isBounded, isTicTacToe, type Camera, type Frame } from "./camera";

/** Wavy strokes on a board of 100 by 100, spread by the golden ratio so that no pattern shows. */
const GRAIN = Array.from({ length: 46 }, (_, index) => {
  const [a, b] = [(index * 0.618) % 1, (index * 0.382 * index) % 1];
  const path = `M${100 * a} 0c${3 * b - 1} 30 ${2 - 4 * a} 65 ${2 * b - 0.6} 100`;
  return (
    <path key={index} d={path} stroke-width={0.08 + 1.3 * b ** 4} opacity={0.085 - 0.055 * b} />
  );
});

/** The lines in sight, of `count` or of endlessly many. */
function inSight(from: number, length: number, count: number): number[] {
  const all = Array.from({ length: Math.ceil(length) }, (_, index) => Math.ceil(from) + index);
  return all.filter((at) => count === 0 || (at >= 0 && at < count));
}

function starLines(count: number): number[] {
  const corner = count < 13 ? 2 : 3;
  return count < 9 ? [] : [corner, count - 1 - corner];
}

interface Props {
  grid: Grid;
  camera: Camera;
  frame: Frame;
}

export function EmptyBoard({ grid, frame: { left, top, width, height } }: Props) {
  const [columns, rows] = [grid.columns.length, grid.rows.length];
  const [x0, x1] = columns ? [-left, columns - 1 - left] : [0, width];
  const [y0, y1] = rows ? [-top, rows - 1 - top] : [0, height];
  const lines = [
    ...inSight(left, width, columns).map((x) => `M${x - left} ${y0}V${y1}`),
    ...inSight(top, height, rows).map((y) => `M${x0} ${y - top}H${x1}`),
  ];
  const stars = starLines(columns).flatMap((x) => starLines(rows).map((y) => [x, y]));
  if (!isBounded(grid)) stars.push([0, 0]);
  if (columns % 2 && rows % 2) stars.push([(columns - 1) / 2, (rows - 1) / 2]);

  return (
    <>
      <rect width={width} height={height} fill="url(#wood)" />
      <g class="grain" transform={`scale(${width / 100} ${height / 100})`}>
        {GRAIN}
      </g>
      {isTicTacToe(grid) ? (
        <path
          class="squares"
          transform={`translate(${x0} ${y0})`}
          d="M.5-.42v2.84M1.5-.42v2.84M-.42.5h2.84M-.42 1.5h2.84"
        />
      ) : (
        <>
          <path class="lines" d={lines.join("")} />
          {isBounded(grid) && <path class="lines edge" d={`M${x0} ${y0}H${x1}V${y1}H${x0}Z`} />}
          {stars.map(([x = 0, y = 0]) => (
            <circle key={`${x} ${y}`} class="star" cx={x - left} cy={y - top} r={0.09} />
          ))}
        </>
      )}
    </>
  );
}

/** They keep to the left and the bottom of what is in sight. */
export function Labels({ grid, camera, frame: { left, top, width, height } }: Props) {
  if (isTicTacToe(grid)) return null;
  const size = Math.min(Math.max(0.023 * width, 0.2), isBounded(grid) ? 0.42 : Infinity);
  const [inset, rim] = [0.9 * size, 1.8 * size];
  // Long numbers need room, and leave out their neighbours.
  const digits = isBounded(grid) ? 1 : String(-Math.round(Math.abs(left) + width)).length;
  const isNamed = (at: number, room: number) => at % Math.ceil(room * size) === 0;
  const columns = inSight(left, width, grid.columns.length).filter(
    (x) => x - left > rim && isNamed(x, 0.7 * digits),
  );
  const rows = inSight(top, height, grid.rows.length).filter(
    (y) => y - top < height - rim && isNamed(y, 1.3),
  );
  return (
    <g class="labels">
      {canPan(grid, camera) && <path d={`M0 0H${rim}V${height - rim}H${width}V${height}H0Z`} />}
      {columns.map((x) => (
        <Text size={size} key={x} x={x - left} y={height - inset}>
          {grid.columns[x] ?? x}
        </Text>
      ))}
      {rows.map((y) => (
        <Text size={size} key={y} x={Math.max(inset, 0.3 * size * String(y).length)} y={y - top}>
          {grid.rows[y] ?? y}
        </Text>
      ))}
    </g>
  );
}

/** Shades where the next stone may not go. */
export function Zone({ square, frame }: { square: Square; frame: Frame }) {
  const { center, side, isBarred } = square;
  const [x, y] = [center[0] - side / 2 - frame.left, center[1] - side / 2 - frame.top];
  const outline = `M${x} ${y}h${side}v${side}h${-side}Z`;
  const all = `M0 0H${frame.width}V${frame.height}H0Z`;
  return (
    <g class="zone">
      <path class="shade" d={isBarred ? outline : all + outline} />
      <path class="outline" d={outline} />
    </g>
  );
}

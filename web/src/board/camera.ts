// Which part of the board is in sight. All lengths are in cells.

import type { Grid, Point } from "pentad/binding";

/** From the outer lines to the rim, which holds the labels. */
const MARGIN = 1.05;
const MARGIN_AROUND_SQUARES = 0.72;
const UNBOUNDED = { usual: 17.1, widest: 61, limit: 1e9 };
const NARROWEST = 7;

export interface Camera {
  /** The centre. */
  x: number;
  y: number;
  width: number;
}

export const isBounded = (grid: Grid) => grid.columns.length > 0;

/** Tic-Tac-Toe is played in the squares, and not where lines cross. */
export const isTicTacToe = (grid: Grid) => grid.columns.length === 3 && grid.rows.length === 3;

function whole(grid: Grid) {
  const margin = isTicTacToe(grid) ? MARGIN_AROUND_SQUARES : MARGIN;
  const [right, bottom] = [grid.columns.length - 1, grid.rows.length - 1];
  return { x: right / 2, y: bottom / 2, width: right + 2 * margin, height: bottom + 2 * margin };
}

/** Width over height. */
export function aspect(grid: Grid): number {
  return isBounded(grid) ? whole(grid).width / whole(grid).height : 1;
}

/** All of a bounded board, or the unbounded one around `focus`. */
export function home(grid: Grid, [x, y]: Point = [0, 0]): Camera {
  return isBounded(grid) ? whole(grid) : { x, y, width: UNBOUNDED.usual };
}

export const canPan = (grid: Grid, camera: Camera) =>
  !isBounded(grid) || camera.width < whole(grid).width;

export function frame(grid: Grid, { x, y, width }: Camera) {
  const height = width / aspect(grid);
  return { left: x - width / 2, top: y - height / 2, width, height };
}
export type Frame = ReturnType<typeof frame>;

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

/** Moved by `dx` and `dy`, but not off the board. */
export function panned(grid: Grid, camera: Camera, dx: number, dy: number): Camera {
  const board = whole(grid);
  const within = (value: number, middle: number, slack: number) =>
    isBounded(grid)
      ? clamp(value, middle - slack, middle + slack)
      : clamp(value, -UNBOUNDED.limit, UNBOUNDED.limit);
  const slack = (board.width - camera.width) / 2;
  return {
    x: within(camera.x + dx, board.x, slack),
    y: within(camera.y + dy, board.y, slack / aspect(grid)),
    width: camera.width,
  };
}

/** Magnified by `factor`, about a place that stays where it is. */
export function zoomed(
  grid: Grid,
  camera: Camera,
  factor: number,
  [x, y]: Point = [camera.x, camera.y],
): Camera {
  const widest = isBounded(grid) ? whole(grid).width : UNBOUNDED.widest;
  const width = clamp(camera.width / factor, NARROWEST, widest);
  const pull = 1 - width / camera.width;
  return panned(grid, { ...camera, width }, pull * (x - camera.x), pull * (y - camera.y));
}

/** Whether `point` lies at least `inset` inside the frame. */
export function shows({ left, top, width, height }: Frame, [x, y]: Point, inset = -0.5): boolean {
  const isWithin = (value: number, length: number) => value >= inset && value <= length - inset;
  return isWithin(x - left, width) && isWithin(y - top, height);
}

/** As it is if it shows the points well, and else centred on them, and wider if they need that. */
export function following(grid: Grid, camera: Camera, points: Point[]): Camera {
  if (points.every((point) => shows(frame(grid, camera), point, 1))) return camera;
  const [across, down] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const middle = (all: number[]) => (Math.min(...all) + Math.max(...all)) / 2;
  const span = (all: number[]) => Math.max(...all) - Math.min(...all) + 4 * MARGIN;
  const needed = Math.max(span(across), span(down) * aspect(grid), camera.width);
  const wide = zoomed(grid, camera, camera.width / needed);
  return panned(grid, wide, middle(across) - wide.x, middle(down) - wide.y);
}

export function isOnBoard(grid: Grid, [x, y]: Point): boolean {
  if (!isBounded(grid)) return Math.max(Math.abs(x), Math.abs(y)) <= UNBOUNDED.limit;
  return x in grid.columns && y in grid.rows;
}

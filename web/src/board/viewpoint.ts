// The part of the open board that is in sight.

import { computed, signal } from "@preact/signals";
import type { Point } from "pentad/binding";
import { slot, view } from "../state/study";
import * as lens from "./camera";

export const ZOOM_STEP = 1.3;

const chosen = signal<{ board: string; camera: lens.Camera }>();

function home(): lens.Camera {
  const { grid, lastMove, stones } = view.value;
  return lens.home(grid, lastMove ?? stones.at(-1)?.point);
}

export const camera = computed(() =>
  chosen.value?.board === slot.value.key ? chosen.value.camera : home(),
);

export function look(camera = home()): void {
  chosen.value = { board: slot.value.key, camera };
}

export function zoom(factor: number, about?: Point): void {
  look(lens.zoomed(view.value.grid, camera.value, factor, about));
}

/** Moves only if one of the points is out of sight. */
export function bringIntoView(points: Point[]): void {
  look(lens.following(view.value.grid, camera.value, points));
}

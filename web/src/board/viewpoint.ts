// The part of the open board that is in sight.

import { computed, signal } from "@preact/signals";
import type { Point, View } from "pentad/binding";
import { slot, view } from "../state/study";
import * as lens from "./camera";

export const ZOOM_STEP = 1.3;

/** A position that is shown in place of the open board's, with a key for its board. */
export const standIn = signal<{ key: string; view: View }>();
export const onBoard = computed(() => standIn.value ?? { key: slot.value.key, view: view.value });

const chosen = signal<{ board: string; camera: lens.Camera }>();

function home(): lens.Camera {
  const { grid, lastMove, stones } = onBoard.value.view;
  return lens.home(grid, lastMove ?? stones.at(-1)?.point);
}

export const camera = computed(() =>
  chosen.value?.board === onBoard.value.key ? chosen.value.camera : home(),
);

export function look(camera = home()): void {
  chosen.value = { board: onBoard.value.key, camera };
}

export function zoom(factor: number, about?: Point): void {
  look(lens.zoomed(onBoard.value.view.grid, camera.value, factor, about));
}

/** Moves only if one of the points is out of sight. */
export function bringIntoView(points: Point[]): void {
  look(lens.following(onBoard.value.view.grid, camera.value, points));
}

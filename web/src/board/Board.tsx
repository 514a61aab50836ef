// The board, under the mouse, the fingers and the keys.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Grid, Point } from "pentad/binding";
import { isSecondClick } from "../input/double-clicks";
import { t } from "../language";
import { refusedFoul } from "../state/notices";
import { settings } from "../state/settings";
import { pointName } from "../words";
import { Drawing, type Aim } from "./Drawing";
import * as lens from "./camera";
import { Gestures, type Place } from "./gestures";
import { isSame, type Scene } from "./scene";
import { ZOOM_STEP, bringIntoView, camera, look, onBoard, zoom } from "./viewpoint";

/** In pixels: on smaller cells a finger aims with one tap, and plays with a second. */
const FINGER = 40;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Board({ scene }: { scene: Scene }) {
  const { grid, stones, toMove, position } = onBoard.value.view;
  const newest = scene.marks.find(({ kind }) => kind === "last")?.point ?? stones.at(-1)?.point;
  const focus = scene.focus?.length ? scene.focus : newest ? [newest] : [];
  const foul = refusedFoul.value ?? scene.foul;
  const aim = useSignal<Aim>();
  const gestures = useMemo(() => new Gestures(), []);

  useLayoutEffect(() => {
    bringIntoView(focus);
    if (aim.value?.by === "finger") aim.value = undefined;
  }, [position, focus.join()]);

  function press(point: Point) {
    const isTaken = scene.stones.some((it) => !it.isGhost && isSame(it.point, point));
    if (scene.isEditable ?? !isTaken) scene.press(point);
  }

  /** The place on the board, between the lines too, and the size of a cell in pixels. */
  function locate(board: Element, { clientX, clientY }: Place) {
    const [box, frame] = [board.getBoundingClientRect(), lens.frame(grid, camera.value)];
    const cell = box.width / frame.width;
    const [x, y] = [frame.left + (clientX - box.x) / cell, frame.top + (clientY - box.y) / cell];
    // Adding zero turns minus zero into zero.
    const point: Point = [Math.round(x) + 0, Math.round(y) + 0];
    return { exact: [x, y] as const, cell, point: lens.isOnBoard(grid, point) ? point : undefined };
  }

  function onPointerMove(event: PointerEvent & { currentTarget: Element }) {
    const gesture = gestures.move(event);
    if (gesture?.kind === "drag") {
      const { exact, cell } = locate(event.currentTarget, gesture.centre);
      look(lens.panned(grid, camera.value, -gesture.dx / cell, -gesture.dy / cell));
      zoom(gesture.factor, exact);
    } else if (gesture && event.pointerType !== "touch") {
      const { point } = locate(event.currentTarget, event);
      if (!point || !isSame(point, aim.value?.point)) aim.value = point && { point, by: "mouse" };
    }
  }

  function onPointerUp(event: PointerEvent & { currentTarget: Element }) {
    const tap = gestures.up(event);
    if (!tap || isSecondClick()) return;
    const { point, cell } = locate(event.currentTarget, tap);
    const needsAim = event.pointerType === "touch" && cell < FINGER && settings.value.confirmsTaps;
    if (point && needsAim && !isSame(point, aim.value?.point)) {
      aim.value = { point, by: "finger" };
      return;
    }
    if (event.pointerType === "touch") aim.value = undefined;
    if (point) press(point);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [here, arrow] = [aim.value?.point ?? middle(), ARROWS[event.key]];
    if (arrow) {
      const point: Point = [here[0] + arrow[0], here[1] + arrow[1]];
      if (lens.isOnBoard(grid, point)) aimByKeys(point);
    } else if (event.key === "Enter" || event.key === " ") press(here);
    else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  }

  const middle = (): Point => [Math.round(camera.value.x), Math.round(camera.value.y)];

  function aimByKeys(point: Point) {
    aim.value = { point, by: "keys" };
    bringIntoView([point]);
  }

  const canPan = lens.canPan(grid, camera.value);
  return (
    <div class="board-frame">
      <div
        class={`board${canPan ? " pans" : ""}${scene.hand ? " takes-stones" : ""}`}
        role="application"
        aria-label={t("board.label")}
        tabIndex={0}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          gestures.down(event);
        }}
        onMouseDown={(event) => {
          // After a click the arrow keys should step through the game, so it takes no focus.
          event.preventDefault();
          if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
        }}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={onPointerUp}
        onPointerLeave={() => aim.value?.by === "mouse" && (aim.value = undefined)}
        onWheel={(event) => {
          if (!canPan && !event.ctrlKey) return;
          event.preventDefault();
          zoom(Math.exp(-event.deltaY / 500), locate(event.currentTarget, event).exact);
        }}
        onFocus={() => aimByKeys(newest ?? middle())}
        onBlur={() => (aim.value = undefined)}
        onKeyDown={onKeyDown}
      >
        <Drawing
          {...{ grid, toMove }}
          scene={{ ...scene, foul }}
          camera={camera.value}
          aim={aim.value}
        />
      </div>
      <p class="for-readers" role="status" aria-label={t("board.point")}>
        {aim.value && aim.value.by !== "mouse" && describe(grid, scene, aim.value.point)}
      </p>
    </div>
  );
}

/** Such as `h8, black 3, last`. */
function describe(grid: Grid, scene: Scene, point: Point): string {
  const stone = scene.stones.find((it) => isSame(it.point, point));
  const marks = scene.marks.filter((it) => isSame(it.point, point));
  const parts = [
    [t(`board.stone.${stone?.color ?? "empty"}`), stone?.text],
    ...marks.map((it) => [t(`board.mark.${it.kind}`), it.text]),
  ];
  return [pointName(grid, point), ...parts.map((words) => words.join(" ").trim())].join(", ");
}

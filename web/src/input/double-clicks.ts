// Makes a double click or a double tap one action. The first click often changes what lies under
// the pointer, and the second would act on that. What may be clicked in haste has `data-repeats`.

/** A browser counts a mouse's clicks as the player's system does, but not a finger's. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

let isFinger = false;
let isSecond = false;
/** Whether the first of the mouse's present run of clicks did something. */
let hasMouseActed = false;
let lastTap: MouseEvent | undefined;

/** Whether the latest press is the second of a pair. */
export const isSecondClick = () => isSecond;

function actsOnce({ target }: Event, actors: string): boolean {
  return target instanceof Element && !!target.closest(actors) && !target.closest("[data-repeats]");
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function onPointerDown(event: PointerEvent): void {
  isFinger = event.pointerType !== "mouse";
  isSecond =
    isFinger &&
    lastTap !== undefined &&
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.pixels;
}

function onMouseDown(event: MouseEvent): void {
  if (!isFinger) {
    const isOnBackdrop = event.target instanceof HTMLDialogElement;
    if (event.detail === 1) hasMouseActed = isOnBackdrop || actsOnce(event, "button, svg, .switch");
    isSecond = event.detail > 1 && hasMouseActed;
  }
  if (isSecond) swallow(event);
}

function onClick(event: MouseEvent): void {
  // A key or a script makes a click that has no count.
  if (event.detail === 0) return;
  if (isSecond) swallow(event);
  // The board is left out, since a finger aims and plays there with two taps.
  else lastTap = isFinger && actsOnce(event, "button, .tree") ? event : undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter" && actsOnce(event, "button, .board")) swallow(event);
}

export function guardAgainstDoubleClicks(): void {
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
}

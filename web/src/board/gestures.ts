// Tells taps from drags and pinches, so that moving the board never puts a stone down.

/** In pixels: a press that strays further is no tap. */
const SLOP = 9;

export interface Place {
  clientX: number;
  clientY: number;
}

export type Gesture =
  | { kind: "hover" }
  /** In pixels. With two fingers, `factor` is how much further apart they now are. */
  | { kind: "drag"; dx: number; dy: number; factor: number; centre: Place };

const distance = (a: Place, b: Place) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Gestures {
  readonly #pointers = new Map<number, Place>();
  /** Where the one pointer went down, while this may still be a tap. */
  #tap: Place | undefined;

  down({ pointerId, clientX, clientY }: PointerEvent): void {
    this.#tap = this.#pointers.size === 0 ? { clientX, clientY } : undefined;
    this.#pointers.set(pointerId, { clientX, clientY });
  }

  move({ pointerId, clientX, clientY }: PointerEvent): Gesture | undefined {
    const [before, now] = [this.#pointers.get(pointerId), { clientX, clientY }];
    if (!before) return { kind: "hover" };
    if (this.#tap && distance(this.#tap, now) <= SLOP) return undefined;
    this.#tap = undefined;
    this.#pointers.set(pointerId, now);

    const [dx, dy] = [clientX - before.clientX, clientY - before.clientY];
    const pivot = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!pivot) return { kind: "drag", dx, dy, factor: 1, centre: now };
    const factor = Math.max(distance(now, pivot), 1) / Math.max(distance(before, pivot), 1);
    const centre = {
      clientX: (clientX + pivot.clientX) / 2,
      clientY: (clientY + pivot.clientY) / 2,
    };
    return { kind: "drag", dx: dx / 2, dy: dy / 2, factor, centre };
  }

  /** Gives the place of the tap, if this ends one. */
  up({ pointerId, type }: PointerEvent): Place | undefined {
    const tap = this.#pointers.delete(pointerId) && type === "pointerup" ? this.#tap : undefined;
    this.#tap = undefined;
    return tap;
  }
}

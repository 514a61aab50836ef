import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import type { Command } from "pentad/binding";
import { draft } from "../modes/setup";
import { dialog } from "../state/dialog";
import { mode, perform, view } from "../state/study";
import { capitalized } from "../words";
import { Chip, IconButton } from "./controls";

const step = (plies: number): Command => ({ kind: "step", plies });
const [START, BACK, FORWARD, END] = [step(-1e6), step(-1), step(1), step(1e6)];

const KEYS: Record<string, Command> = {
  Home: START,
  ArrowLeft: BACK,
  PageUp: BACK,
  ArrowRight: FORWARD,
  PageDown: FORWARD,
  End: END,
};
const KEYS_IN_TREE: Record<string, Command> = {
  ...KEYS,
  ArrowUp: { kind: "sidestep", by: -1 },
  ArrowDown: { kind: "sidestep", by: 1 },
};

export const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("input:not([role=switch]), textarea, select");

export function stepByKey(event: KeyboardEvent): void {
  const command = (mode.value === "analyse" ? KEYS_IN_TREE : KEYS)[event.key];
  const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
  const isFree = !event.defaultPrevented && !isTyping(event) && !dialog.value && !draft.value;
  if (command && isPlain && isFree && mode.value !== "play") {
    event.preventDefault();
    perform(command);
  }
}

export function Stepper() {
  const { path, ply, plies, isAtEnd, toMove } = view.value;
  const button = (icon: typeof ChevronLeft, label: string, command: Command, disabled: boolean) => (
    <IconButton {...{ icon, label, disabled }} onClick={() => perform(command)} />
  );
  return (
    <div class="stepper">
      {button(ChevronFirst, "To the start", START, path.length === 0)}
      {button(ChevronLeft, "Back", BACK, path.length === 0)}
      <span data-testid="ply" title={`${capitalized(toMove)} to move`}>
        <Chip color={toMove} />
        {ply} / {plies}
      </span>
      {button(ChevronRight, "Forward", FORWARD, isAtEnd)}
      {button(ChevronLast, "To the end", END, isAtEnd)}
    </div>
  );
}

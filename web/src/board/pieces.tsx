// Stones and marks, each drawn around its own point.

import type { Color } from "pentad/binding";
import { Text } from "./Text";
import type { Mark, Stone } from "./scene";

const RADIUS = 0.465;

export function Paints() {
  return (
    <defs>
      <linearGradient id="wood" x2="1" y2="1">
        <stop class="lit" />
        <stop class="shaded" offset="1" />
      </linearGradient>
      <radialGradient id="black" cx=".36" cy=".3" r=".72">
        <stop stop-color="#6b6d74" />
        <stop stop-color="#2a2b30" offset=".38" />
        <stop stop-color="#0b0b0d" offset="1" />
      </radialGradient>
      <radialGradient id="white" cx=".38" cy=".3" r=".78">
        <stop stop-color="#fff" />
        <stop stop-color="#f3f1ec" offset=".5" />
        <stop stop-color="#bfbcb4" offset="1" />
      </radialGradient>
      <radialGradient id="shadow">
        <stop stop-color="#281400" stop-opacity=".55" offset=".7" />
        <stop stop-color="#281400" stop-opacity="0" offset="1" />
      </radialGradient>
    </defs>
  );
}

/** As large as fits on a stone. */
function Caption({ text }: { text: string }) {
  // Characters beyond the alphabets take twice the room.
  const room = text.length + (text.match(/[\u2e80-\uffff]/g)?.length ?? 0);
  return <Text size={Math.min(0.44, Math.max(1.2 / room, 0.22))}>{text.slice(0, 8)}</Text>;
}

export function StoneFigure({ text, color, isGhost }: Omit<Stone, "point">) {
  return (
    <g class={`stone ${color}${isGhost ? " ghost" : ""}`}>
      {!isGhost && <circle cx={0.04} cy={0.06} r={0.53} fill="url(#shadow)" />}
      <circle class="body" r={RADIUS} fill={`url(#${color})`} />
      {text && <Caption text={text} />}
    </g>
  );
}

/** Black plays the crosses. */
export function NoughtOrCross({ text, color, isGhost }: Omit<Stone, "point">) {
  return (
    <g class={`token ${color}${isGhost ? " ghost" : ""}`}>
      {color === "black" ? <path d="M-.24-.24l.48.48m0-.48-.48.48" /> : <circle r={0.26} />}
      {text && (
        <Text x={0.37} y={0.37} size={0.15}>
          {text}
        </Text>
      )}
    </g>
  );
}

const RADII = {
  last: 0.13,
  answer: 0.15,
  label: 0.4,
  best: 0.44,
  candidate: 0.44,
  kept: 0.4,
  proved: 0.4,
  played: 0.36,
  defence: 0.47,
  undecided: 0.47,
  hint: 0.38,
  fault: 0.5,
};

interface MarkProps extends Omit<Mark, "point"> {
  /** The stone that it lies on. */
  under?: Stone;
  toMove: Color;
}

export function MarkFigure({ kind, text, under, toMove }: MarkProps) {
  if (kind === "forbidden") {
    return <path class="mark forbidden" d="M-.19-.19l.38.38m0-.38-.38.38" />;
  }
  // A dot would hide the stone's number.
  const radius = kind === "last" && under?.text ? RADIUS - 0.03 : RADII[kind];
  return (
    <g class={`mark ${kind} for-${toMove}${under?.text ? " ring" : ""}`}>
      <circle r={radius} />
      {text && <Caption text={text} />}
    </g>
  );
}

// The variations as a graph: a column for each move, and the main line on top.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { OutlineNode } from "pentad/binding";
import { t } from "../language";
import { perform, view } from "../state/study";
import { pointName } from "../words";

/** In pixels. */
const [COLUMN, ROW, RADIUS] = [34, 32, 13];

/** The row of each node. A variation takes the highest row that is free under all its moves. */
function arrange(nodes: OutlineNode[]): number[] {
  const [rows, free] = [[] as number[], [] as number[]];
  // Depth first, so a run of first answers lies together, and later forks come before earlier ones.
  for (let start = 0, end = 1; start < nodes.length; start = end, end += 1) {
    while (nodes[end]?.parent === end - 1) end += 1;
    const { ply = 0, parent } = nodes[start] ?? {};
    const [from, to] = [Math.max(ply - 1, 0), ply + end - start];
    const below = parent === undefined ? 0 : (rows[parent] ?? 0) + 1;
    const row = free.slice(ply, to).reduce((a, b) => Math.max(a, b), below);
    for (let index = start; index < end; index++) rows[index] = row;
    for (let column = from; column < to; column++) {
      free[column] = Math.max(free[column] ?? 0, column < ply ? row : row + 1);
    }
  }
  return rows;
}

function pathTo(nodes: OutlineNode[], index: number): number[] {
  const path = [];
  for (let node = nodes[index]; node?.parent !== undefined; node = nodes[node.parent]) {
    path.push(node.branch);
  }
  return path.reverse();
}

export function Tree() {
  const { outline, grid, path } = view.value;
  const rows = useMemo(() => arrange(outline), [outline]);
  const x = (index: number) => ((outline[index]?.ply ?? 0) + 0.5) * COLUMN;
  const y = (index: number) => ((rows[index] ?? 0) + 0.5) * ROW + 4;
  const here = outline.findIndex(({ ply, isOnLine }) => isOnLine && ply === path.length);
  const most = (measure: typeof x) => outline.reduce((a, _, at) => Math.max(a, measure(at)), 0);
  const links = (isOnLine: boolean) =>
    outline.map(({ parent, ...node }, index) => {
      if (parent === undefined || node.isOnLine !== isOnLine) return "";
      const bend = Math.max(y(index) - ROW, y(parent));
      return `M${x(parent)} ${y(parent)}V${bend}L${x(index)} ${y(index)}`;
    });

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = scroller.current;
    box?.scrollTo(x(here) - box.clientWidth / 2, y(here) - box.clientHeight / 2);
  }, [x(here), y(here)]);

  const answers = outline.filter(({ parent }) => parent === here);
  const summary =
    answers.map(({ point }) => pointName(grid, point)).join(", ") || t("analyse.noMoves");
  return (
    <div
      class="tree"
      ref={scroller}
      tabIndex={0}
      role="group"
      aria-label={t("analyse.tree", { moves: summary })}
    >
      <svg width={most(x) + COLUMN} height={most(y) + ROW / 2 + 4} aria-hidden="true">
        <path class="links" d={links(false).join("")} />
        <path class="links on-line" d={links(true).join("")} />
        {outline.map((node, index) => (
          <g
            key={index}
            class={`tree-node ${node.ply ? node.color : "root"}${index === here ? " here" : ""}`}
            transform={`translate(${x(index)} ${y(index)})`}
            onClick={() => perform({ kind: "go", path: pathTo(outline, index) })}
          >
            {node.isFolded && <path class="links" d="M0 0l17 15" />}
            <circle r={node.ply ? RADIUS : 7} />
            {node.ply > 0 && <text>{node.point ? pointName(grid, node.point) : "–"}</text>}
            {node.hasComment && <circle class="note" cx={10} cy={-10} r={4} />}
          </g>
        ))}
      </svg>
    </div>
  );
}

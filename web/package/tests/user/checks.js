// A user's program, which is run outside the checkout: in Node.js, and bundled in each browser.

import { DownloadError, Engine, Position } from "pentad";

/** @param {string[]} positions @param {number} limit */
export async function bench(positions, limit) {
  const engine = new Engine();
  const found = [];
  for (const text of positions) {
    const position = new Position(text);
    engine.clear();
    const { best, score, depth, nodes } = await engine.search(position, { nodes: limit });
    found.push({ position: text, best: position.pointOf(best), score, depth, nodes });
  }
  return found;
}

/** Ends an endless search in both ways, and says whether the engine's tables lived through it. */
export async function interrupt() {
  const [engine, position] = [new Engine(), new Position("h8 i9 j7")];
  const cold = await engine.search(position, { depth: 8 });
  const controller = new AbortController();
  const ending = await engine
    .search(position, {
      milliseconds: Infinity,
      signal: controller.signal,
      onProgress: () => controller.abort(),
    })
    .catch((/** @type {unknown} */ error) => error instanceof Error && error.name);
  const { best } = await engine.search(position, {
    milliseconds: Infinity,
    onProgress: () => engine.stop(),
  });
  const again = await engine.search(position, { depth: 8 });
  engine.close();
  return { ending, hasMove: position.isLegal(best), keptTables: again.nodes !== cold.nodes };
}

const player = new Engine();

/** @param {import("pentad").RuleName} rule */
export async function attempt(rule) {
  try {
    await player.search(new Position({ rule }), { nodes: 100 });
    return "found";
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    return [error.rule, error.status];
  }
}

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { PROJECT } from "./pentad";

/** The native build of the same sources. */
const ENGINE =
  process.env.PENTAD_ENGINE ??
  resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug/engine");

export function native(...args: string[]): unknown {
  return JSON.parse(execFileSync(ENGINE, [...args, "--json"], { encoding: "utf8", stdio: "pipe" }));
}

export interface Bench {
  nodes: number;
  nps: number;
  positions: {
    position: string;
    best: [number, number];
    nodes: number;
    depth: number;
    score: number;
  }[];
}

export const nativeBench = (rule: string, nodes: number) =>
  native("bench", "--rule", rule, "--nodes", String(nodes)) as Bench;

/// <reference lib="esnext.disposable" preserve="true" />

import "#start";

export { GameRecord, Position } from "../generated/pentad.js";
export type {
  Color,
  Fault,
  FileOptions,
  GameOptions,
  MoveInput,
  PlacedStone,
  Point,
  RecordPlace,
  RuleName,
  Solver,
  StoneColor,
  Verdict,
} from "../generated/pentad.js";
export { DownloadError } from "./download.js";
export * from "./engine.js";
export * from "./files.js";
export type { Analysis, JudgedMove, Line, Review, Solution, Threat } from "./results.js";

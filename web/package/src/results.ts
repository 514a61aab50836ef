// What an `Engine` answers. Points are named as the position that was asked about names them.

import type * as binding from "../generated/pentad.js";

/** A move's worth to the side that plays it. */
export interface Line {
  /** The move, and the play that is expected after it. */
  moves: string[];
  /** As the command line gives it: 0 is even, and 200 is a win chance of 73%. */
  score: number;
  /** From 0 to 1. */
  winChance: number;
  /** The plies to the end of a forced game, negative if it is lost. */
  winIn?: number;
}

export interface Analysis extends Line {
  best: string;
  /** As many as were asked for, the best first. Of moves that are symmetric, only one is listed. */
  lines: Line[];
  depth: number;
  nodes: number;
  milliseconds: number;
}

export interface Solution {
  /** For the side to move. "none" is no win of the kind asked for, and "unknown" a limit reached. */
  verdict: binding.Verdict;
  /** Both sides' moves to the end, if the game is decided. */
  moves: string[];
  isShortest: boolean;
  /** What answers every defence, as SGF. The exact method gives none. */
  proof?: string;
  nodes: number;
  milliseconds: number;
}

export interface Threat {
  /** How the opponent would win if the side to move passed, where that was found. */
  moves?: string[];
  /** False if a limit was reached before the threat was found or ruled out. */
  isDecided: boolean;
  defences: string[];
  /** The moves that were neither refuted nor shown to stop it. */
  undecided: string[];
}

export interface JudgedMove {
  /** Counted from 1. */
  number: number;
  color: binding.Color;
  move: string;
  played: Line;
  faults: binding.Fault[];
  /** What should have been played, if the move is at fault. */
  better?: Line;
}

export interface Review {
  moves: JudgedMove[];
  /** The number of the move that lost by force, if one did. */
  losingMove?: number;
}

export function line(position: binding.Position, found: binding.ScoredLine): Line {
  const { moves, score, chance, winIn } = found;
  return { moves: names(position, moves), score, winChance: chance, winIn };
}

export function analysis(position: binding.Position, found: binding.SearchResult): Analysis {
  const lines = found.lines.map((it) => line(position, it));
  const [first, { depth, nodes, seconds }] = [lines[0], found];
  if (!first?.moves[0]) throw new Error("the search found no move");
  return { best: first.moves[0], ...first, lines, depth, nodes, milliseconds: 1000 * seconds };
}

export function solution(position: binding.Position, found: binding.Solution): Solution {
  const { verdict, isShortest, proof, nodes, seconds } = found;
  const moves = names(position, found.line);
  return { verdict, moves, isShortest, proof, nodes, milliseconds: 1000 * seconds };
}

export function threat(position: binding.Position, found: binding.Threat): Threat {
  return {
    moves: found.line && names(position, found.line),
    isDecided: found.isDecided,
    defences: names(position, found.defences),
    undecided: names(position, found.undecided),
  };
}

export function judgedMove(position: binding.Position, found: binding.Judgement): JudgedMove {
  const { number, color, point, played, faults, better } = found;
  return {
    number,
    color,
    move: position.nameOf(point ?? "pass"),
    played: line(position, played),
    faults,
    better: better && line(position, better),
  };
}

function names(position: binding.Position, points: binding.Point[]): string[] {
  return points.map((point) => position.nameOf(point));
}

import { GameRecord, RecordWriter, readRecords } from "../generated/pentad.js";
import type { FileOptions, GameOptions, Position } from "../generated/pentad.js";

/** A file's bytes, or its text. */
export type FileContents = Uint8Array | ArrayBuffer | string;

export interface WrittenFile {
  bytes: Uint8Array<ArrayBuffer>;
  /** What the format cannot hold, such as "comments". */
  dropped: string[];
}

/** Every game of a file in any format that Pentad reads. Each option overrides the file. */
export function readGames(
  file: FileContents,
  options: GameOptions & FileOptions = {},
): GameRecord[] {
  // The byte order mark says that text is decoded already, whatever encoding it declares.
  const bytes =
    typeof file === "string"
      ? new TextEncoder().encode(file.replace(/^\ufeff?/, "\ufeff"))
      : new Uint8Array(file);
  return readRecords(bytes, options);
}

/** The first game of a file, or the one that `options.game` names. */
export function readGame(file: FileContents, options: GameOptions & FileOptions = {}): GameRecord {
  const [game] = readGames(file, { ...options, game: options.game ?? 1 });
  if (!game) throw new Error("the file holds no game");
  return game;
}

/** Writes SGF, a RenLib library, a position, a Piskvork game or lists of moves. */
export function writeGames(
  games: Iterable<GameRecord | Position>,
  format: "sgf" | "lib" | "pos" | "psq" | "txt" = "sgf",
  /** Of a library's text. */
  { encoding = "utf-8" }: { encoding?: string } = {},
): WrittenFile {
  const writer = new RecordWriter(format, encoding);
  for (const game of games) writer.add(game instanceof GameRecord ? game : game.toRecord());
  const [bytes, dropped] = writer.finish();
  return { bytes, dropped };
}

// Opening what the player chooses, drops or pastes.

import { signal } from "@preact/signals";
import { ENCODINGS, boardName, capitalized } from "../words";
import { inStudyWorker } from "../workers/study";
import { dialog } from "./dialog";
import { isLink, openLink } from "./link";
import { attempt, complain, notify } from "./notices";
import { changeSettings, settings } from "./settings";
import { StorageSlot } from "./storage";
import { replaceBoard, view } from "./study";

/** As on the command line. */
const MOST_MEBIBYTES = 256;

interface Source {
  file: File;
  /** In place of the one that the file names, or of 15x15. */
  board?: string;
}

/** The file that the study worker holds. */
export const source = signal<Source & { games: number }>();
export const isReading = signal(false);

/** An encoding that is chosen for this very file overrides the one that it declares. */
async function read({ file, board }: Source, isEncodingChosen = false): Promise<number> {
  if (file.size > MOST_MEBIBYTES * 2 ** 20) {
    throw new Error(`the file is larger than ${MOST_MEBIBYTES} MiB`);
  }
  isReading.value = true;
  const reading = inStudyWorker((worker) =>
    worker.readFile(file, settings.value.encoding, board, isEncodingChosen),
  );
  const games = await reading.finally(() => (isReading.value = false));
  source.value = { file, board, games };
  return games;
}

export function openFile(file: File, board?: string): void {
  const open = async () => {
    if ((await read({ file, board })) > 1) dialog.value = "games";
    else await openGame({ file, board }, 1);
  };
  open().catch((error: unknown) => refuse(error, file));
}

export function openText(text: string): void {
  if (isLink(text)) attempt(openLink(text), "The link cannot be opened");
  else openFile(new File(["\ufeff", text], "Pasted text"));
}

export function chooseGame(from: Source, number: number): void {
  openGame(from, number).catch((error: unknown) => refuse(error, from.file));
}

function refuse(error: unknown, file: File): void {
  const isOffBoard = String(error).includes("off the board");
  const boards = [...new Set(["20x20", view.value.line.board])].filter((it) => it !== "15x15");
  const remedies = (isOffBoard ? boards : []).map((board) => ({
    label: `Read on ${boardName(board)}`,
    run: () => openFile(file, board),
  }));
  complain(error, `${file.name} cannot be opened`, ...remedies);
}

async function openGame(from: Source, number: number, isAgain = false): Promise<void> {
  const game = await replaceBoard(
    (worker) => worker.openGame(number),
    ({ title }) => new StorageSlot(title ?? from.file.name),
    "analyse",
    isAgain ? ({ edits }) => edits === 0 : undefined,
  );
  if (game.notes.length > 0) notify(game.notes.map((it) => `${capitalized(it)}.`).join(" "));
  if (game.isGarbled) {
    const others = Object.entries(ENCODINGS).filter(([name]) => name !== settings.value.encoding);
    const remedies = others.map(([encoding, label]) => ({
      label,
      run: async () => {
        changeSettings({ encoding });
        await read(from, true);
        await openGame(from, number, true);
      },
    }));
    notify("Some of its text is in another encoding. Read it as:", ...remedies);
  }
}

// Taking work out of the page.

import { boardPicture } from "../board/picture";
import { inStudyWorker } from "../workers/study";
import { linkTo } from "./link";
import { notify } from "./notices";
import { settings } from "./settings";
import { slot } from "./study";

export function download(content: BlobPart, extension: string, title = slot.value.title): void {
  const link = document.createElement("a");
  link.download = `${title.replace(/\.\w{2,4}$/, "")}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function saveSgf(): Promise<void> {
  download(await inStudyWorker((worker) => worker.sgf()), "sgf");
}

export async function saveLibrary(): Promise<void> {
  const { bytes, dropped } = await inStudyWorker((worker) =>
    worker.library(settings.value.encoding),
  );
  download(Uint8Array.from(bytes), "lib");
  if (dropped.length > 0) notify(`A RenLib file does not hold: ${dropped.join("; ")}.`);
}

export async function savePicture(): Promise<void> {
  download(await boardPicture(), "png");
}

/** The moves up to here, and a link to them. */
export async function shareable(): Promise<{ moves: string; link: string }> {
  const gameText = await inStudyWorker((worker) => worker.gameText());
  return { moves: gameText.moves ?? "", link: linkTo(gameText) };
}

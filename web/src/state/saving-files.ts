// Taking work out of the page.

import type { Loss } from "pentad/binding";
import { boardPicture } from "../board/picture";
import { t } from "../language";
import { exportBoards } from "../storage/backup";
import { titleText } from "../storage/card";
import { listed } from "../words";
import { inStudyWorker } from "../workers/study";
import { linkTo } from "./link";
import { offer } from "./notices";
import { slot } from "./study";

export function download(content: BlobPart, extension: string, title?: string): void {
  const link = document.createElement("a");
  const name = title ?? titleText(slot.value.title.value);
  link.download = `${name.replace(/\.\w{2,4}$/, "")}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function saveSgf(): Promise<void> {
  download(await inStudyWorker((worker) => worker.sgf()), "sgf");
}

function lossName(loss: Exclude<Loss, "rule">): string {
  if (typeof loss === "string") return t(`files.loss.${loss}`);
  return t("files.loss.property", { name: loss.property });
}

export async function saveLibrary(encoding: string): Promise<void> {
  const { bytes, dropped } = await inStudyWorker((worker) => worker.library(encoding));
  download(Uint8Array.from(bytes), "lib");
  const others = dropped.filter((loss) => loss !== "rule").map(lossName);
  const sentences = [
    ...(dropped.includes("rule") ? [t("files.save.noRule")] : []),
    ...(others.length > 0 ? [t("files.save.dropped", { losses: listed(others) })] : []),
  ];
  if (sentences.length > 0) offer("position", sentences.join(" "));
}

export async function savePicture(): Promise<void> {
  download(await boardPicture(), "png");
}

export async function saveDiagram(): Promise<void> {
  download(await inStudyWorker((worker) => worker.diagram()), "svg");
}

export async function saveAllBoards(): Promise<void> {
  const day = new Date().toISOString().slice(0, "2000-01-01".length);
  download(await exportBoards(), "json", `pentad-boards-${day}`);
}

/** The moves up to here, and a link to them. */
export async function shareable(): Promise<{ moves: string; link: string }> {
  const gameText = await inStudyWorker((worker) => worker.gameText());
  return { moves: gameText.moves ?? "", link: linkTo(gameText) };
}

// What the page opens with.

import { speak, t } from "../language";
import { newGame } from "../modes/play";
import { lastOpen } from "../storage/slot";
import { dialog } from "./dialog";
import { isLink, openLink } from "./link";
import { attempt, complain } from "./notices";
import { offerEncodings } from "./opening-files";
import { pendingChanges } from "./pending";
import { settings } from "./settings";
import { mode, opened, openStored, unreadable } from "./study";

async function followLink(): Promise<void> {
  if (!isLink(location.hash)) return;
  await openLink(location.hash);
  // Else a reload would put the link in place of what the player has made of it.
  history.replaceState(null, "", location.pathname + location.search);
}

async function takeUpWork(): Promise<void> {
  const { last, problem } = await lastOpen();
  if (last) await openStored(last, mode.value).then(offerEncodings);
  if (problem) throw unreadable(problem);
}

export async function start(): Promise<void> {
  // A new board clears the notices, so these wait for it.
  const complaints: (() => void)[] = [];
  await speak(settings.value.language).catch((error: unknown) => {
    complaints.push(() => complain(error));
  });
  await followLink().catch((error: unknown) => {
    complaints.push(() => complain(error, t("errors.cannot.openLink")));
  });
  if (!opened.value) {
    const remedy = { label: t("files.recent.show"), run: () => (dialog.value = "recent") };
    await takeUpWork().catch((error: unknown) => {
      complaints.push(() => complain(error, t("errors.cannot.openStored"), remedy));
    });
  }
  if (!opened.value) await newGame({ board: "15", rule: "freestyle" }, "first");
  for (const complaint of complaints) complaint();

  addEventListener("hashchange", () => attempt(followLink(), t("errors.cannot.openLink")));
  addEventListener("beforeunload", (event) => {
    if (pendingChanges.value > 0 || opened.value?.slot.isBehind) event.preventDefault();
  });
}

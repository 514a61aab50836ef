// What the page opens with.

import { newGame } from "../modes/play";
import { dialog } from "./dialog";
import { isLink, openLink } from "./link";
import { attempt, complain } from "./notices";
import { pendingChanges } from "./pending";
import { lastOpen } from "./storage";
import { mode, opened, openStored } from "./study";

async function followLink(): Promise<void> {
  if (!isLink(location.hash)) return;
  await openLink(location.hash);
  // Else a reload would put the link in place of what the player has made of it.
  history.replaceState(null, "", location.pathname + location.search);
}

async function takeUpWork(): Promise<void> {
  const { last, unreadable } = await lastOpen();
  if (last) await openStored(last, mode.value);
  if (unreadable > 0) throw new Error("it is damaged, or of a newer version of Pentad");
}

export async function start(): Promise<void> {
  // A new board clears the notices, so these wait for it.
  const complaints: (() => void)[] = [];
  await followLink().catch((error: unknown) => {
    complaints.push(() => complain(error, "The link cannot be opened"));
  });
  if (!opened.value) {
    const remedy = { label: "Show Recent", run: () => (dialog.value = "recent") };
    await takeUpWork().catch((error: unknown) => {
      complaints.push(() => complain(error, "A stored board cannot be opened", remedy));
    });
  }
  if (!opened.value) await newGame({ board: "15", rule: "freestyle" }, "first");
  for (const complaint of complaints) complaint();

  addEventListener("hashchange", () => attempt(followLink(), "The link cannot be opened"));
  addEventListener("beforeunload", (event) => {
    if (pendingChanges.value > 0 || opened.value?.slot.isBehind) event.preventDefault();
  });
}

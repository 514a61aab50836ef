// Links to a position: `#v=1&board=15x15&rule=renju&moves=h8+i9`.

import type { GameText } from "pentad/binding";
import { Complaint, t } from "../language";
import { create } from "./study";

const VERSION = "1";

export function linkTo(gameText: GameText): string {
  const known = Object.entries(gameText).filter(([, value]) => value !== undefined);
  const url = new URL(location.pathname, location.href);
  url.hash = new URLSearchParams([["v", VERSION], ...(known as [string, string][])]).toString();
  return url.href;
}

/** Whichever site it points to. */
export function isLink(text: string): boolean {
  return /^\S*#v=\S*$/.test(text.trim());
}

export async function openLink(link: string): Promise<void> {
  const fields = Object.fromEntries(new URLSearchParams(link.trim().replace(/^.*?#/, "")));
  if (fields.v !== VERSION) throw new Complaint(t("errors.newerVersion"));
  await create({ kind: "shared" }, "analyse", { board: "15", rule: "freestyle", ...fields });
}

// What is pasted or dropped.

import { openProblems } from "../drill/problems";
import { closeDialog } from "../state/dialog";
import { openFile, openText } from "../state/opening-files";
import { mode } from "../state/study";
import { isTyping } from "./keys";

export function openTransfer(event: Event, transfer: DataTransfer | null): void {
  const [file, text] = [transfer?.files[0], transfer?.getData("text/plain").trim()];
  if (!file && (!text || isTyping(event))) return;
  event.preventDefault();
  closeDialog();
  if (file) (mode.value === "drill" ? openProblems : openFile)(file);
  else if (text) openText(text);
}

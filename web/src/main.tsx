import "@fontsource-variable/inter";
import { render } from "preact";
import { App } from "./App";
import { isTyping, stepByKey } from "./parts/Stepper";
import { closeDialog } from "./state/dialog";
import { causeOf } from "./state/notices";
import { openFile, openText } from "./state/opening-files";
import { start } from "./state/start";
import "./style/board.css";
import "./style/controls.css";
import "./style/layout.css";
import "./style/panels.css";
import "./style/theme.css";
import { bench } from "./workers/engine";

declare global {
  interface Window {
    /** For holding this build to the native one; see docs/web.md. */
    pentadBench: typeof bench;
  }
}
window.pentadBench = bench;

function openTransfer(event: Event, transfer: DataTransfer | null): void {
  const [file, text] = [transfer?.files[0], transfer?.getData("text/plain").trim()];
  if (!file && (!text || isTyping(event))) return;
  event.preventDefault();
  closeDialog();
  if (file) openFile(file);
  else if (text) openText(text);
}

const root = document.getElementById("app") ?? document.body;
try {
  await start();
  root.replaceChildren();
  render(<App />, root);
  addEventListener("keydown", stepByKey);
  addEventListener("paste", (event) => openTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => openTransfer(event, event.dataTransfer));
} catch (error) {
  root.replaceChildren();
  const text = `Pentad cannot start: ${causeOf(error)}. It needs WebAssembly with SIMD.`;
  render(<p class="splash">{text}</p>, root);
}

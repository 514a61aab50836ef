import "@fontsource-variable/inter";
import { render } from "preact";
import { App } from "./App";
import { explain } from "./errors";
import { guardAgainstDoubleClicks } from "./input/double-clicks";
import { obeyKey } from "./input/keys";
import { openTransfer } from "./input/transfers";
import { t } from "./language";
import { Notices } from "./parts/Notices";
import { Button } from "./parts/controls";
import { keepForOffline } from "./state/offline";
import { start } from "./state/start";
import "./style/board.css";
import "./style/controls.css";
import "./style/dialogs.css";
import "./style/layout.css";
import "./style/panels.css";
import "./style/preparation.css";
import "./style/theme.css";
// It overrides the others.
import "./style/phone.css";
import { bench } from "./workers/engine";

declare global {
  interface Window {
    /** For holding this build to the native one; see docs/web.md. */
    pentadBench: typeof bench;
  }
}
window.pentadBench = bench;

const root = document.getElementById("app") ?? document.body;
try {
  await start();
  root.replaceChildren();
  render(<App />, root);
  guardAgainstDoubleClicks();
  addEventListener("keydown", obeyKey);
  addEventListener("paste", (event) => openTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => openTransfer(event, event.dataTransfer));
} catch (error) {
  root.replaceChildren();
  render(
    <div class="splash">
      <p role="alert">{explain(error, t("errors.cannot.start"))}</p>
      <Button label={t("page.retry")} onClick={() => location.reload()} />
      <Notices />
    </div>,
    root,
  );
}
keepForOffline();

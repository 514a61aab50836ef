// The service worker, which keeps one build of the page for use offline, and finds the next.

import { registerSW } from "virtual:pwa-register";
import { t } from "../language";
import { offer } from "./notices";
import { allStored } from "./pending";

/** On a first visit the service worker starts late, and can keep only what it sees requested. */
function requestAgain(): void {
  const requested = new Set<string>();
  new PerformanceObserver((list) => {
    for (const { name, workerStart } of list.getEntries() as PerformanceResourceTiming[]) {
      if (workerStart > 0 || !/\/(weights|languages)\/[^/]+$|\.woff2$/.test(name)) continue;
      if (requested.has(name)) continue;
      requested.add(name);
      void Promise.allSettled([fetch(name).then((response) => response.blob())]);
    }
  }).observe({ type: "resource", buffered: true });
}

export function keepForOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.addEventListener("controllerchange", requestAgain, { once: true });
  const update = registerSW({
    onNeedRefresh() {
      const run = () => allStored().then(() => update());
      offer("page", t("page.newBuild"), { label: t("page.update"), run });
    },
    // An installed page may stay open for weeks.
    onRegisteredSW(_, registration) {
      addEventListener("focus", () => void Promise.allSettled([registration?.update()]));
    },
  });
}

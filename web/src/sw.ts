// The service worker. It keeps one build of the page, and each part that has been used.

import { hasRelaxedSimd } from "pentad/simd";
import { clientsClaim } from "workbox-core";
import { ExpirationPlugin } from "workbox-expiration";
import { addPlugins, cleanupOutdatedCaches, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";

declare const self: Window & {
  /** The build's files, which the bundler fills in. */
  __WB_MANIFEST: { url: string; revision: string | null }[];
  skipWaiting(): Promise<void>;
};

/** With these a page may share memory with its workers, and so stop a search at no cost. */
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

function isolate({ response }: { response: Response }): Promise<Response> {
  const isolated = new Response(response.body, response);
  for (const [name, value] of Object.entries(ISOLATION)) isolated.headers.set(name, value);
  return Promise.resolve(isolated);
}

// A build has two modules, of which a browser needs one.
const files = self.__WB_MANIFEST;
const modules = files.filter(({ url }) => url.endsWith(".wasm"));
const needed = modules.find(({ url }) => url.includes("relaxed") === hasRelaxedSimd());
const kept = files.filter((file) => !modules.includes(file) || file === (needed ?? modules[0]));

addPlugins([{ handlerWillRespond: isolate }]);
precacheAndRoute(kept, { ignoreURLParametersMatching: [/.*/] });
cleanupOutdatedCaches();

// A part may have been kept from a plain request, and then be asked for as a script or a font.
const matchOptions = { ignoreVary: true };
registerRoute(
  /\/(weights|languages)\/[^/]+$/,
  new NetworkFirst({ cacheName: "pentad-parts", networkTimeoutSeconds: 4, matchOptions }),
);
const plugins = [new ExpirationPlugin({ maxEntries: 12, matchOptions })];
registerRoute(/\.woff2$/, new CacheFirst({ cacheName: "pentad-on-demand", plugins, matchOptions }));

clientsClaim();
addEventListener("message", ({ data }: MessageEvent<{ type?: string } | null>) => {
  if (data?.type === "SKIP_WAITING") void self.skipWaiting();
});

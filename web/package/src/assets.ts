// The module and each rule's weights load once, when they are first needed. A failure is not kept.

import { platform } from "#platform";
import { DownloadError } from "./download.js";
import { moduleUrl, weightsUrl } from "./locations.js";

let module: Promise<WebAssembly.Module> | undefined;
const weights = new Map<string, Promise<Uint8Array>>();

/** Compiled once, for all workers. */
export function loadModule(): Promise<WebAssembly.Module> {
  return (module ??= platform
    .read(moduleUrl())
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error: unknown) => {
      module = undefined;
      throw error;
    }));
}

export function loadWeights(rule: string): Promise<Uint8Array> {
  const url = weightsUrl(rule);
  const loading =
    weights.get(url.href) ??
    platform.read(url, rule).catch((error: unknown) => {
      weights.delete(url.href);
      throw error;
    });
  weights.set(url.href, loading);
  return loading;
}

/** For what came in place of the weights, such as a network's page for signing in. */
export function rejectWeights(rule: string, cause: unknown): DownloadError {
  const { href } = weightsUrl(rule);
  weights.delete(href);
  return new DownloadError(href, cause, { rule });
}

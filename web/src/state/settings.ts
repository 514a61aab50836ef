// The player's preferences.

import { effect, signal } from "@preact/signals";
import * as v from "valibot";
import { LANGUAGES, type Language } from "../language";

/** Each version has a key of its own, so none overwrites another's. */
const KEY = "pentad.settings.1";

const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

const Settings = v.object({
  mode: v.fallback(v.picklist(["play", "analyse", "review", "solve", "drill"]), "play"),
  /** With none, the browser's. */
  language: v.fallback(v.optional(v.picklist(Object.keys(LANGUAGES) as Language[])), undefined),
  theme: v.fallback(v.picklist(["system", "light", "dark"]), "system"),
  showsNumbers: v.fallback(v.boolean(), false),
  confirmsTaps: v.fallback(v.boolean(), true),
  encoding: v.fallback(v.string(), "utf-8"),
  isEngineOn: v.fallback(v.boolean(), true),
  playsFromBook: v.fallback(v.boolean(), false),
  lines: v.fallback(whole(1, 8), 3),
  level: v.fallback(whole(1, 7), 4),
  /** For a move at full strength. */
  seconds: v.fallback(whole(1, 60), 2),
});
export type Settings = v.InferOutput<typeof Settings>;
export type Mode = Settings["mode"];

function load(): Settings {
  try {
    return v.parse(Settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    return v.parse(Settings, {});
  }
}

export const settings = signal(load());

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...change };
  try {
    // What another tab has changed meanwhile stays.
    localStorage.setItem(KEY, JSON.stringify({ ...load(), ...change }));
  } catch {
    // The shelf tells the player that this browser stores nothing.
  }
}

effect(() => {
  document.documentElement.dataset.theme = settings.value.theme;
});

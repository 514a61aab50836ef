// The language of the page. Its messages are in `locales`.

import { signal } from "@preact/signals";
import i18next from "i18next";
import * as english from "./locales/en";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

/** Each by its own name. */
export const LANGUAGES = {
  en: "English",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
  ja: "日本語",
  ko: "한국어",
  ru: "Русский",
  vi: "Tiếng Việt",
};
export type Language = keyof typeof LANGUAGES;

const CATALOGUES = import.meta.glob<Record<string, object>>(
  ["./locales/*/index.ts", "!./locales/en/*"],
  { import: "default" },
);

void i18next.init({
  lng: "en",
  fallbackLng: "en",
  resources: { en: { translation: { ...english } } },
  // Preact shows every message as text, and a player's own text must not be read as a message.
  interpolation: { escapeValue: false, skipOnVariables: true },
});

export const language = signal<Language>("en");

/** The message under `key`. Whatever has called it is drawn again when the language changes. */
export const t = new Proxy(i18next.t, {
  apply: (translate, _, [key, values]: [never, object?]): unknown =>
    translate(key, { ...values, lng: language.value }),
});

/** The first of the browser's languages that the page has. */
function browsersLanguage(): Language {
  const isKnown = (tag: string): tag is Language => tag in LANGUAGES;
  const tags = navigator.languages.flatMap((tag) => {
    const { language, script = "" } = new Intl.Locale(tag).maximize();
    return [`${language}-${script}`, language];
  });
  return tags.find(isKnown) ?? "en";
}

/** An error whose message is in the player's language already. */
export class Complaint extends Error {}

let wanted: Language | undefined;

/** Downloads the language if need be, and then shows the page in it. */
export async function speak(chosen = browsersLanguage()): Promise<void> {
  wanted = chosen;
  const load = CATALOGUES[`./locales/${chosen}/index.ts`] ?? (() => Promise.resolve({}));
  const files: Record<string, object> = await load().catch(() => {
    throw new Complaint(t("errors.cannot.loadLanguage"));
  });
  for (const [path, messages] of Object.entries(files)) {
    const area = path.slice("./".length, -".json".length);
    i18next.addResourceBundle(chosen, "translation", { [area]: messages });
  }
  if (wanted === chosen) document.documentElement.lang = language.value = chosen;
}

// Fails unless each language has every English message, with its plural forms and placeholders.

import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

const LOCALES = join(import.meta.dirname, "src/locales");

function flatten(key: string, value: unknown): [key: string, message: string][] {
  if (typeof value === "string") return [[key, value]];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => flatten(`${key}.${name}`, inner));
}

function catalogue(language: string): Map<string, string> {
  const files = readdirSync(join(LOCALES, language)).filter((name) => name.endsWith(".json"));
  return new Map(
    files.flatMap((name) => {
      const text = readFileSync(join(LOCALES, language, name), "utf8");
      return flatten(basename(name, ".json"), JSON.parse(text));
    }),
  );
}

const placeholders = (message: string) =>
  [...new Set(message.match(/(?<={{)\w+/g))].sort().join(", ");

function faultsOf(language: string): string[] {
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  const expected = new Map<string, string>();
  for (const [key, message] of catalogue("en")) {
    const stem = /^(.*)_(one|other)$/.exec(key)?.[1];
    for (const name of stem ? forms.map((form) => `${stem}_${form}`) : [key]) {
      expected.set(name, placeholders(message));
    }
  }
  const found = catalogue(language);
  const unknown = [...found.keys()].filter((key) => !expected.has(key));
  const wrong = [...expected].flatMap(([key, names]) => {
    const message = found.get(key);
    if (!message?.trim()) return `${key} is missing`;
    return placeholders(message) === names ? [] : `${key} must have the placeholders: ${names}`;
  });
  return [...wrong, ...unknown.map((key) => `${key} is no English message`)];
}

for (const language of readdirSync(LOCALES)) {
  for (const fault of faultsOf(language)) {
    console.error(`${language}: ${fault}`);
    process.exitCode = 1;
  }
}

import { useSignal } from "@preact/signals";
import { explain } from "../errors";
import { LANGUAGES, speak, t, type Language } from "../language";
import { Dialog } from "../parts/Dialog";
import { Segments, Select, Switch } from "../parts/controls";
import { clearNotices } from "../state/notices";
import { changeSettings, settings } from "../state/settings";
import { encodingOptions } from "../words";

const KEYS = [
  ["← →", "step"],
  ["↑ ↓", "sidestep"],
  ["Home End", "ends"],
  ["Ctrl+Z Ctrl+Y", "undo"],
  ["Tab", "board"],
] as const;

function LanguageSelect() {
  const refusal = useSignal("");
  async function choose(language?: Language) {
    await speak(language);
    changeSettings({ language });
    refusal.value = "";
    clearNotices("position");
  }
  return (
    <>
      <Select<Language | undefined>
        label={t("page.settings.language")}
        value={settings.value.language}
        options={[
          [undefined, t("page.settings.automatic")],
          ...(Object.entries(LANGUAGES) as [Language, string][]),
        ]}
        onChange={(it) =>
          void choose(it).catch((error: unknown) => (refusal.value = explain(error)))
        }
      />
      {refusal.value && <p role="alert">{refusal}</p>}
    </>
  );
}

export function SettingsDialog() {
  const { theme, showsNumbers, confirmsTaps, lines, encoding } = settings.value;
  return (
    <Dialog title={t("page.settings.title")}>
      <LanguageSelect />
      <Segments<typeof theme>
        label={t("page.settings.theme")}
        value={theme}
        options={[
          ["system", t("page.settings.automatic")],
          ["light", t("page.settings.light")],
          ["dark", t("page.settings.dark")],
        ]}
        onChange={(theme) => changeSettings({ theme })}
      />
      <Segments
        label={t("page.settings.lines")}
        value={lines}
        options={[1, 2, 3, 5, 8].map((count) => [count, String(count)] as const)}
        onChange={(lines) => changeSettings({ lines })}
      />
      <Switch
        label={t("page.settings.numbers")}
        value={showsNumbers}
        onChange={(showsNumbers) => changeSettings({ showsNumbers })}
      />
      <Switch
        label={t("page.settings.confirmsTaps")}
        value={confirmsTaps}
        onChange={(confirmsTaps) => changeSettings({ confirmsTaps })}
      />
      <Select<string>
        label={t("page.settings.encoding")}
        value={encoding}
        options={encodingOptions()}
        onChange={(encoding) => changeSettings({ encoding })}
      />
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{t(`page.keys.${meaning}`)}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

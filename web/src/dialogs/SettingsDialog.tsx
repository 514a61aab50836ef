import { Dialog } from "../parts/Dialog";
import { Segments, Select, Switch } from "../parts/controls";
import { changeSettings, settings } from "../state/settings";
import { ENCODINGS } from "../words";

const KEYS = {
  "← →": "Back and forward",
  "↑ ↓": "The other variations",
  "Home End": "The start and the end",
  Tab: "Onto the board, where the arrows aim and Enter plays",
};

export function SettingsDialog() {
  const { theme, showsNumbers, confirmsTaps, lines, encoding } = settings.value;
  return (
    <Dialog title="Settings">
      <Segments<typeof theme>
        label="Theme"
        value={theme}
        options={[
          ["system", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={(theme) => changeSettings({ theme })}
      />
      <Segments
        label="Best moves to show"
        value={lines}
        options={[1, 2, 3, 5, 8].map((count) => [count, String(count)] as const)}
        onChange={(lines) => changeSettings({ lines })}
      />
      <Switch
        label="Number the stones"
        value={showsNumbers}
        onChange={(showsNumbers) => changeSettings({ showsNumbers })}
      />
      <Switch
        label="On a small board, tap once to aim and again to play"
        value={confirmsTaps}
        onChange={(confirmsTaps) => changeSettings({ confirmsTaps })}
      />
      <Select
        label="Text in RenLib and other older files"
        value={encoding}
        options={Object.entries(ENCODINGS)}
        onChange={(encoding) => changeSettings({ encoding })}
      />
      <dl class="keys">
        {Object.entries(KEYS).map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

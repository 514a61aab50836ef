import { Check, Eraser } from "lucide-preact";
import type { Color } from "pentad/binding";
import { changeDraft, draft, finishSetup } from "../modes/setup";
import { Button, Card, Segments } from "../parts/controls";
import { attempt } from "../state/notices";

const COLORS: [Color, string][] = [
  ["black", "Black"],
  ["white", "White"],
];

export function SetupPanel() {
  const now = draft.value;
  if (!now) return null;
  return (
    <Card title="Set up">
      <h3>Set up a position</h3>
      <p class="quiet">Choose a point to put a stone there, or a stone to remove it.</p>
      <Segments
        label="Put down"
        value={now.hand}
        options={COLORS}
        onChange={(hand) => changeDraft({ hand })}
      />
      <Segments
        label="To move"
        value={now.first}
        options={COLORS}
        onChange={(first) => changeDraft({ first })}
      />
      <div class="row">
        <Button isPrimary icon={Check} label="Done" onClick={() => attempt(finishSetup(now))} />
        <Button icon={Eraser} label="Clear" onClick={() => changeDraft({ stones: [] })} />
        <Button label="Cancel" onClick={() => (draft.value = undefined)} />
      </div>
    </Card>
  );
}

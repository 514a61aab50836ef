import { Check, Eraser } from "lucide-preact";
import { t } from "../language";
import { cancelSetup, changeDraft, draft, finishSetup } from "../modes/setup";
import { Button, Card, Segments } from "../parts/controls";
import { attempt } from "../state/notices";
import { sideName } from "../words";

export function SetupPanel() {
  const now = draft.value;
  if (!now) return null;
  const colors = (["black", "white"] as const).map((it) => [it, sideName(it)] as const);
  return (
    <Card title={t("analyse.setup.begin")}>
      <h3>{t("analyse.setup.title")}</h3>
      <p class="quiet">{t("analyse.setup.about")}</p>
      <div class="pair">
        <Segments
          label={t("analyse.setup.hand")}
          value={now.hand}
          options={colors}
          onChange={(hand) => changeDraft({ hand })}
        />
        <Segments
          label={t("analyse.setup.first")}
          value={now.first}
          options={colors}
          onChange={(first) => changeDraft({ first })}
        />
      </div>
      <div class="row">
        <Button
          isPrimary
          icon={Check}
          label={t("analyse.setup.done")}
          onClick={() => attempt(finishSetup(now))}
        />
        <Button
          icon={Eraser}
          label={t("analyse.setup.clear")}
          onClick={() => changeDraft({ stones: [] })}
        />
        <Button label={t("page.cancel")} onClick={cancelSetup} />
      </div>
    </Card>
  );
}

import { useSignal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import { t } from "../language";
import { Dialog } from "../parts/Dialog";
import { Button } from "../parts/controls";
import { closeDialog } from "../state/dialog";
import { openFile, openText } from "../state/opening-files";

export function OpenDialog() {
  const text = useSignal("");
  return (
    <Dialog title={t("page.open")}>
      <label class="drop">
        <input
          type="file"
          class="for-readers"
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            closeDialog();
            if (file) openFile(file);
          }}
        />
        <FileUp aria-hidden />
        <b>{t("files.choose")}</b>
        <small>{t("files.drop")}</small>
      </label>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          closeDialog();
          openText(text.value);
        }}
      >
        <label class="field">
          <span>{t("files.paste")}</span>
          <textarea
            rows={3}
            placeholder="h8 i9 j7"
            onInput={({ currentTarget }) => (text.value = currentTarget.value)}
          />
        </label>
        <div class="row">
          <Button isPrimary label={t("files.openText")} disabled={text.value.trim() === ""} />
        </div>
      </form>
    </Dialog>
  );
}

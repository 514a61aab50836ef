import { useSignal } from "@preact/signals";
import { Check, Copy, Download, Grid3x3, Image, Library } from "lucide-preact";
import { t } from "../language";
import { Dialog } from "../parts/Dialog";
import { Button, IconButton, Select } from "../parts/controls";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { attempt } from "../state/notices";
import { saveDiagram, saveLibrary, savePicture, saveSgf, shareable } from "../state/saving-files";
import { settings } from "../state/settings";
import { encodingOptions } from "../words";

export function SaveDialog() {
  const shared = useLoaded(shareable);
  const encoding = useSignal(settings.value.encoding);
  const saving = (save: () => Promise<void>) => () => {
    closeDialog();
    attempt(save(), t("errors.cannot.save"));
  };
  return (
    <Dialog title={t("files.save.title")}>
      <div class="row actions">
        <Button icon={Download} label={t("files.save.sgf")} onClick={saving(saveSgf)} />
        <Button
          icon={Library}
          label={t("files.save.library")}
          onClick={saving(() => saveLibrary(encoding.value))}
        />
        <Button icon={Image} label={t("files.save.picture")} onClick={saving(savePicture)} />
        <Button icon={Grid3x3} label={t("files.save.diagram")} onClick={saving(saveDiagram)} />
      </div>
      <Copyable
        label={t("files.save.link")}
        action={t("files.save.copyLink")}
        text={shared?.link}
      />
      <Copyable label={t("play.moves")} action={t("files.save.copyMoves")} text={shared?.moves} />
      <Select<string>
        label={t("files.save.libraryEncoding")}
        value={encoding.value}
        options={encodingOptions()}
        onChange={(chosen) => (encoding.value = chosen)}
      />
    </Dialog>
  );
}

function Copyable({ label, action, text }: { label: string; action: string; text?: string }) {
  const isCopied = useSignal(false);
  const copy = async () => {
    await navigator.clipboard.writeText(text ?? "");
    isCopied.value = true;
  };
  return (
    <div class="copyable">
      <label class="field">
        <span>{label}</span>
        <input readOnly value={text ?? ""} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {/* Only a secure page has a clipboard. Elsewhere the field can be copied by hand. */}
      {isSecureContext && (
        <IconButton
          icon={isCopied.value ? Check : Copy}
          label={isCopied.value ? t("files.save.copied") : action}
          disabled={!text}
          onClick={() => attempt(copy(), t("errors.cannot.copy"))}
        />
      )}
    </div>
  );
}

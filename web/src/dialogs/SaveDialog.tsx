import { useSignal } from "@preact/signals";
import { Check, Copy, Download, Image, Library } from "lucide-preact";
import { Dialog } from "../parts/Dialog";
import { Button, IconButton } from "../parts/controls";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { attempt } from "../state/notices";
import { saveLibrary, savePicture, saveSgf, shareable } from "../state/saving-files";

export function SaveDialog() {
  const shared = useLoaded(shareable);
  const saving = (save: () => Promise<void>) => () => {
    closeDialog();
    attempt(save(), "It cannot be saved");
  };
  return (
    <Dialog title="Save and share">
      <div class="row actions">
        <Button icon={Download} label="SGF file" onClick={saving(saveSgf)} />
        <Button icon={Library} label="RenLib file" onClick={saving(saveLibrary)} />
        <Button icon={Image} label="Picture" onClick={saving(savePicture)} />
      </div>
      <Copyable label="Link to this position" action="Copy the link" text={shared?.link} />
      <Copyable label="Moves" action="Copy the moves" text={shared?.moves} />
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
          label={isCopied.value ? "Copied" : action}
          disabled={!text}
          onClick={() => attempt(copy(), "It cannot be copied")}
        />
      )}
    </div>
  );
}

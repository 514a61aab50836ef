import { useSignal } from "@preact/signals";
import { Download, Trash2, Upload } from "lucide-preact";
import { explain } from "../errors";
import { language, t } from "../language";
import { Dialog } from "../parts/Dialog";
import { Button, IconButton } from "../parts/controls";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { attempt } from "../state/notices";
import { offerEncodings } from "../state/opening-files";
import { download, saveAllBoards } from "../state/saving-files";
import { slot, openStored } from "../state/study";
import { importBoards } from "../storage/backup";
import { titleText, type Card, type StoredBoard } from "../storage/card";
import { isPersistent, listStored, removeStored, storedAs } from "../storage/shelf";
import { movesCounted, variantName } from "../words";

export function RecentDialog() {
  const changes = useSignal(0);
  const report = useSignal<{ text: string; role: "status" | "alert" }>();
  const [boards, persists] = [useLoaded(listStored, changes.value), useLoaded(isPersistent)];
  const refuse = (what: string) => (error: unknown) => {
    report.value = { text: explain(error, what), role: "alert" };
  };

  async function take(file: File) {
    report.value = { text: t("files.recent.imported", await importBoards(file)), role: "status" };
    changes.value += 1;
  }

  return (
    <Dialog title={t("files.recent.title")}>
      <p class="quiet">{t(persists ? "files.recent.persistent" : "files.recent.evictable")}</p>
      <div class="row">
        <Button
          icon={Download}
          label={t("files.recent.export")}
          onClick={() => saveAllBoards().catch(refuse(t("errors.cannot.save")))}
        />
        <label class="button">
          <input
            type="file"
            class="for-readers"
            onChange={({ currentTarget }) => {
              const file = currentTarget.files?.[0];
              if (file) take(file).catch(refuse(t("errors.cannot.openFile", { name: file.name })));
              currentTarget.value = "";
            }}
          />
          <Upload aria-hidden />
          {t("files.recent.import")}
        </label>
      </div>
      {report.value && <p role={report.value.role}>{report.value.text}</p>}
      <ol class="list">
        {boards?.map((stored) => (
          <Item key={stored.id} stored={stored} onRemoved={() => (changes.value += 1)} />
        ))}
      </ol>
    </Dialog>
  );
}

function describe({ summary, updated }: Card): string {
  const when = new Date(updated).toLocaleString(language.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [variantName(summary), movesCounted(summary.moves), when].join(" · ");
}

function Item({ stored, onRemoved }: { stored: StoredBoard; onRemoved: () => void }) {
  const { id, card } = stored;
  const [isOpen, isDoomed] = [id === slot.value.id, useSignal(false)];
  const open = () => {
    closeDialog();
    const mode = card?.game && !card.draft ? "play" : "analyse";
    if (!isOpen) attempt(openStored(id, mode).then(offerEncodings), t("errors.cannot.openStored"));
  };
  const rescue = async () => download(JSON.stringify(await storedAs(id)), "json", id);
  return (
    <li aria-current={isOpen}>
      <button disabled={!card} onClick={open}>
        <b>{card ? titleText(card.title) : t("files.recent.unreadable")}</b>
        <small>{card ? describe(card) : t(`files.recent.${stored.problem}`)}</small>
      </button>
      {!card && (
        <IconButton
          icon={Download}
          label={t("files.recent.rescue")}
          onClick={() => attempt(rescue())}
        />
      )}
      {isOpen ? (
        <span class="tag">{t("files.recent.current")}</span>
      ) : isDoomed.value ? (
        <Button
          label={t("files.recent.deleteForGood")}
          onClick={() => removeStored(id).then(onRemoved)}
        />
      ) : (
        <IconButton
          icon={Trash2}
          label={t("files.recent.delete")}
          onClick={() => (isDoomed.value = true)}
        />
      )}
    </li>
  );
}

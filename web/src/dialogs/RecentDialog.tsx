import { useSignal } from "@preact/signals";
import { Download, Trash2 } from "lucide-preact";
import { Dialog } from "../parts/Dialog";
import { Button, IconButton } from "../parts/controls";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { attempt } from "../state/notices";
import { download } from "../state/saving-files";
import { listStored, removeStored, storedAs, type StoredBoard } from "../state/storage";
import { slot, openStored } from "../state/study";
import { capitalized } from "../words";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function RecentDialog() {
  const removed = useSignal("");
  const boards = useLoaded(listStored, removed.value);
  return (
    <Dialog title="Recent boards">
      <p class="quiet">They are kept in this browser alone, until you delete them.</p>
      <ol class="list">
        {boards?.map((stored) => (
          <Item key={stored.id} stored={stored} onRemoved={() => (removed.value = stored.id)} />
        ))}
      </ol>
    </Dialog>
  );
}

function Item({ stored, onRemoved }: { stored: StoredBoard; onRemoved: () => void }) {
  const { id, card } = stored;
  const [isOpen, isDoomed] = [id === slot.value.id, useSignal(false)];
  const open = () => {
    closeDialog();
    const mode = card?.game ? "play" : "analyse";
    if (!isOpen) attempt(openStored(stored, mode), "That board cannot be opened");
  };
  const rescue = async () => download(JSON.stringify(await storedAs(id)), "json", "Stored board");
  return (
    <li aria-current={isOpen}>
      <button disabled={!card} onClick={open}>
        <b>{card?.title ?? "A board that cannot be opened"}</b>
        <small>
          {card ? `${card.summary} · ${when.format(card.updated)}` : capitalized(stored.problem)}
        </small>
      </button>
      {!card && (
        <IconButton icon={Download} label="Save it as stored" onClick={() => attempt(rescue())} />
      )}
      {isOpen ? (
        <span class="tag">Open</span>
      ) : isDoomed.value ? (
        <Button label="Delete for good" onClick={() => removeStored(id).then(onRemoved)} />
      ) : (
        <IconButton icon={Trash2} label="Delete" onClick={() => (isDoomed.value = true)} />
      )}
    </li>
  );
}

import { useSignal } from "@preact/signals";
import { Download, Trash2 } from "lucide-preact";
import { Dialog } from "../parts/Dialog";
import { Button, IconButton } from "../parts/controls";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { attempt } from "../state/notices";
import { download } from "../state/saving-files";
import { listShelf, removeFromShelf, storedAs, type Shelved } from "../state/shelf";
import { slot, takeFromShelf } from "../state/study";
import { capitalized } from "../words";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function RecentDialog() {
  const removed = useSignal("");
  const shelf = useLoaded(listShelf, removed.value);
  return (
    <Dialog title="Recent boards">
      <p class="quiet">They are kept in this browser alone, until you delete them.</p>
      <ol class="list">
        {shelf?.map((shelved) => (
          <Item key={shelved.id} shelved={shelved} onRemoved={() => (removed.value = shelved.id)} />
        ))}
      </ol>
    </Dialog>
  );
}

function Item({ shelved, onRemoved }: { shelved: Shelved; onRemoved: () => void }) {
  const { id, card } = shelved;
  const [isOpen, isDoomed] = [id === slot.value.id, useSignal(false)];
  const open = () => {
    closeDialog();
    const mode = card?.game ? "play" : "analyse";
    if (!isOpen) attempt(takeFromShelf(shelved, mode), "That board cannot be opened");
  };
  const rescue = async () => download(JSON.stringify(await storedAs(id)), "json", "Stored board");
  return (
    <li aria-current={isOpen}>
      <button disabled={!card} onClick={open}>
        <b>{card?.title ?? "A board that cannot be opened"}</b>
        <small>
          {card ? `${card.summary} · ${when.format(card.updated)}` : capitalized(shelved.problem)}
        </small>
      </button>
      {!card && (
        <IconButton icon={Download} label="Save it as stored" onClick={() => attempt(rescue())} />
      )}
      {isOpen ? (
        <span class="tag">Open</span>
      ) : isDoomed.value ? (
        <Button label="Delete for good" onClick={() => removeFromShelf(id).then(onRemoved)} />
      ) : (
        <IconButton icon={Trash2} label="Delete" onClick={() => (isDoomed.value = true)} />
      )}
    </li>
  );
}

import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language";
import { closeDialog } from "../state/dialog";
import { IconButton } from "./controls";

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => {
      dialog?.close();
    };
  }, []);
  return (
    <dialog
      ref={ref}
      aria-label={title}
      onCancel={closeDialog}
      onMouseDown={({ target }) => target === ref.current && closeDialog()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label={t("page.close")} onClick={closeDialog} />
      </header>
      <div class="content">{children}</div>
    </dialog>
  );
}

// A card that shows only its title until it is opened, and a button that chooses files.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./controls";

interface FoldProps {
  title: string;
  /** A few words beside the title. */
  note?: string;
  children: ComponentChildren;
}

export function Fold({ title, note, children }: FoldProps) {
  return (
    <details class="card fold" aria-label={title}>
      <summary>
        <b>{title}</b> <span class="quiet small">{note}</span>
      </summary>
      <div>{children}</div>
    </details>
  );
}

interface FileButtonProps {
  label: string;
  icon: LucideIcon;
  takes?: "files" | "folder";
  onChoose: (files: File[]) => void;
}

export function FileButton({ label, icon, takes, onChoose }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={icon} label={label} onClick={() => input.current?.click()} />
      <input
        hidden
        type="file"
        ref={input}
        multiple={takes === "files"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // The same file can then be chosen again.
          currentTarget.value = "";
          if (files.length > 0) onChoose(files);
        }}
      />
    </>
  );
}

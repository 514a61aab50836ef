import { signal } from "@preact/signals";

/** The dialog that is open. */
export const dialog = signal<"new" | "open" | "games" | "save" | "recent" | "settings">();

export function closeDialog(): void {
  dialog.value = undefined;
}

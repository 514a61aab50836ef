import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { attempt } from "../state/notices";

/** What `load` gives, which is called again when `key` changes. */
export function useLoaded<T>(load: () => Promise<T>, key?: unknown): T | undefined {
  const loaded = useSignal<T>();
  useEffect(() => attempt(load().then((value) => (loaded.value = value))), [key]);
  return loaded.value;
}

import { useLayoutEffect, useRef } from "preact/hooks";

/** The panel scrolls to the element that gets this ref, whenever `key` changes to a true value. */
export function useInSight<Shown extends Element>(key: unknown) {
  const ref = useRef<Shown>(null);
  useLayoutEffect(() => {
    if (key) ref.current?.scrollIntoView({ block: "nearest" });
  }, [key]);
  return ref;
}

import { useRef } from "preact/hooks";
import { t } from "../language";
import { attempt } from "../state/notices";
import { edit, place, view } from "../state/study";

export function Comment() {
  return <Field key={`${place.value} ${view.value.rewrites}`} />;
}

/** It is filled once, so that typing never waits for the worker. */
function Field() {
  const { current: initial } = useRef(view.value.comment);
  return (
    <textarea
      class="comment"
      aria-label={t("analyse.comment")}
      placeholder={t("analyse.commentHere")}
      rows={3}
      defaultValue={initial}
      onInput={({ currentTarget }) => attempt(edit({ kind: "comment", text: currentTarget.value }))}
    />
  );
}

import { RotateCw, X } from "lucide-preact";
import { explain } from "../errors";
import { t } from "../language";
import { attempt, dismiss, notices } from "../state/notices";
import { isReading } from "../state/opening-files";
import { failures, retry } from "../state/questions";
import { Button, IconButton, Spinner } from "./controls";

/** They have room of their own below the panel, and so cover nothing. */
export function Notices() {
  const causes = new Set(failures.value.map(({ error }) => explain(error)));
  return (
    <div class="notices" aria-live="polite">
      {isReading.value && (
        <div class="notice reading">
          <Spinner />
          <p>{t("files.reading")}</p>
        </div>
      )}
      {causes.size > 0 && (
        <div class="notice" role="alert">
          <p>{[...causes].join(" ")}</p>
          <div class="row">
            <Button icon={RotateCw} label={t("page.retry")} onClick={retry} />
          </div>
        </div>
      )}
      {notices.value.toReversed().map((notice) => (
        <div key={notice.text} class="notice" role={notice.isError ? "alert" : undefined}>
          <p>{notice.text}</p>
          <IconButton icon={X} label={t("page.dismiss")} onClick={() => dismiss(notice)} />
          {notice.remedies.length > 0 && (
            <div class="row">
              {notice.remedies.map(({ label, run }) => (
                <Button
                  key={label}
                  label={label}
                  onClick={() => {
                    dismiss(notice);
                    attempt(Promise.resolve(run()));
                  }}
                />
              ))}
            </div>
          )}
        </div>
      ))}
    </div>
  );
}

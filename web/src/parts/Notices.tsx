import { X } from "lucide-preact";
import { attempt, dismiss, notices } from "../state/notices";
import { isReading } from "../state/opening-files";
import { Button, IconButton, Spinner } from "./controls";

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {isReading.value && (
        <div class="notice reading">
          <Spinner />
          <p>Reading the file…</p>
        </div>
      )}
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice" role={notice.isError ? "alert" : undefined}>
          <p>{notice.text}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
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

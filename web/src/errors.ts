// What went wrong, in the player's language.

import type { Refusal } from "pentad/binding";
import { DownloadError } from "pentad/workers";
import { Complaint, t } from "./language";
import { ruleName, zoneName } from "./words";

/** The facts that the binding gives with an error. */
export const refusalOf = (error: unknown) => (error as { refusal?: Refusal } | undefined)?.refusal;

/** The library's or the browser's own words, which are English. */
const detailOf = (error: unknown) =>
  (error as { message?: string } | undefined)?.message ?? String(error);

function explainRefusal(refusal: Refusal, detail: string): string {
  switch (refusal.kind) {
    case "atMove":
      return t("errors.atMove", { ...refusal, cause: explainRefusal(refusal.cause, detail) });
    case "record":
      return t("errors.detail", { cause: t(`errors.record.${refusal.fault}`), detail });
    case "forbidden":
      return t("errors.refusal.forbidden", {
        ...refusal,
        foul: t(`terms.foul.${refusal.foul.kind}`),
      });
    case "wrongZone":
      return t("errors.refusal.wrongZone", { ...refusal, zone: zoneName(refusal.square) });
    default:
      return t(`errors.refusal.${refusal.kind}`, { ...refusal });
  }
}

function explainDownload({ rule, status }: DownloadError): string {
  return [
    rule ? t("errors.download.weights", { rule: ruleName(rule) }) : t("errors.download.engine"),
    status ? t("errors.download.status", { status }) : t("errors.download.connection"),
  ].join(" ");
}

function causeOf(error: unknown): string {
  const refusal = refusalOf(error);
  if (refusal) return explainRefusal(refusal, detailOf(error));
  if (error instanceof Complaint) return error.message;
  if (error instanceof DownloadError) return explainDownload(error);
  if (error instanceof WebAssembly.CompileError) return t("errors.needsSimd");
  return t("errors.detail", { cause: t("errors.unexpected"), detail: detailOf(error) });
}

/** `what` says what could not be done. */
export function explain(error: unknown, what?: string): string {
  return what ? t("errors.because", { what, cause: causeOf(error) }) : causeOf(error);
}

// Testing the labels of the library on the board.

import { useSignal } from "@preact/signals";
import { Download, ListChecks, Square } from "lucide-preact";
import type { AuditView } from "pentad/binding";
import { t } from "../language";
import { audit, beginAudit, findingText, isAuditing } from "../modes/audit";
import { saveMarkedCopy, showFinding, stopAudit } from "../modes/audit";
import { Fold } from "../parts/Fold";
import { Button } from "../parts/controls";
import { attempt } from "../state/notices";
import { view } from "../state/study";
import { pointName } from "../words";

const FINDINGS_AT_A_TIME = 20;

export function AuditCard() {
  const findings = audit.value?.findings.length ?? 0;
  return (
    <Fold
      title={t("prepare.audit.title")}
      note={audit.value && t("prepare.audit.findings", { findings })}
    >
      {!audit.value && <p class="quiet">{t("prepare.audit.about")}</p>}
      <div class="row">
        {isAuditing.value ? (
          <Button icon={Square} label={t("prepare.audit.stop")} onClick={stopAudit} />
        ) : (
          <Button icon={ListChecks} label={t("prepare.audit.begin")} onClick={beginAudit} />
        )}
        {findings > 0 && (
          <Button
            icon={Download}
            label={t("prepare.audit.save")}
            onClick={() => attempt(saveMarkedCopy())}
          />
        )}
      </div>
      {audit.value && <Findings {...audit.value} />}
    </Fold>
  );
}

function Findings({ findings, ...counts }: AuditView) {
  const most = useSignal(FINDINGS_AT_A_TIME);
  return (
    <>
      {isAuditing.value && (
        <progress
          aria-label={t("prepare.audit.title")}
          value={counts.checked}
          max={counts.labels}
        />
      )}
      <p>{counts.labels ? t("prepare.audit.counts", counts) : t("prepare.audit.noLabels")}</p>
      {counts.unplayable > 0 && <small>{t("prepare.audit.unplayable", counts)}</small>}
      <ul class="entries" aria-label={t("prepare.audit.title")}>
        {findings.slice(0, most.value).map((finding, index) => (
          <li key={index}>
            <button onClick={() => attempt(showFinding(finding))}>
              <span class={finding.isProved ? "wrong" : undefined}>{findingText(finding)}</span>
              <small>{finding.moves.map((it) => pointName(view.value.grid, it)).join(" ")}</small>
            </button>
          </li>
        ))}
      </ul>
      {findings.length > most.value && (
        <Button label={t("prepare.more")} onClick={() => (most.value += FINDINGS_AT_A_TIME)} />
      )}
    </>
  );
}

import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import type { LucideIcon } from "lucide-preact";
import { t } from "../language";
import { ALL_THE_WAY, stepping } from "../modes/stepping";
import { Chip, IconButton } from "./controls";

export function Stepper() {
  const { ply, plies, toMove, isAtStart, isAtEnd, isSolution, step } = stepping.value;
  const button = (icon: LucideIcon, label: string, by: number) => (
    <IconButton
      repeats
      {...{ icon, label }}
      disabled={by < 0 ? isAtStart : isAtEnd}
      onClick={() => step(by)}
    />
  );
  return (
    <div class={isSolution ? "stepper of-solution" : "stepper"}>
      {button(ChevronFirst, t("page.step.start"), -ALL_THE_WAY)}
      {button(ChevronLeft, t("page.step.back"), -1)}
      <span data-testid="ply" title={t(`terms.toMove.${toMove}`)}>
        <Chip color={toMove} />
        {ply} / {plies}
      </span>
      {button(ChevronRight, t("page.step.forward"), 1)}
      {button(ChevronLast, t("page.step.end"), ALL_THE_WAY)}
    </div>
  );
}

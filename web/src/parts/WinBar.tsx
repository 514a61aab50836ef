import type { ScoredLine } from "pentad/binding";
import { t } from "../language";
import { analysis } from "../modes/analyse";
import { blacksChance, verdict } from "../modes/review";
import { mode, view } from "../state/study";
import { percent } from "../words";

function forBlack(): Pick<ScoredLine, "chance" | "winIn"> | undefined {
  const { outcome, toMove } = view.value;
  if (outcome) return { chance: outcome === "draw" ? 0.5 : +(outcome.win === "black"), winIn: 0 };
  if (mode.value === "review") return verdict.value && blacksChance(verdict.value);
  const played = analysis.value?.value.lines[0];
  return played && blacksChance({ color: toMove, played });
}

/** It keeps its room in the modes that give no chances, so that the board stays where it is. */
export function WinBar() {
  if (mode.value !== "analyse" && mode.value !== "review") return <div class="win-bar unused" />;
  const chance = forBlack();
  const share = chance && percent(chance);
  return (
    <div
      class={share === undefined ? "win-bar unknown" : "win-bar"}
      role="meter"
      aria-label={t("page.blacksChance")}
      aria-valuenow={share ?? 50}
      aria-valuetext={share === undefined ? t("page.notKnown") : `${share}%`}
      style={{ "--share": `${share ?? 50}%` }}
    >
      <i />
      {share !== undefined && (
        <b class={share < 50 ? "white" : "black"}>{Math.max(share, 100 - share)}</b>
      )}
    </div>
  );
}

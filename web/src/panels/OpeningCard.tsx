// What to do at the step that an opening rule asks for.

import type { TableView } from "pentad/binding";
import { t } from "../language";
import { play } from "../modes/analyse";
import { advice, chosenRule, deepenedTable, isInOpening } from "../modes/opening-step";
import { openingRule, stage, table } from "../modes/opening-step";
import { Button, Card, Chip, Select, Spinner } from "../parts/controls";
import { view } from "../state/study";
import { OPENING_RULES, listed, openingRuleName, pointName, rounded } from "../words";
import { sideName, worth } from "../words";
import { deed } from "./PlayPanel";

export function OpeningCard() {
  if (!isInOpening.value) return null;
  const rules = OPENING_RULES.map((rule) => [rule as string, openingRuleName(rule)] as const);
  const now = stage.value?.value;
  return (
    <Card title={t("prepare.opening.title")}>
      <Select
        label={t("prepare.opening.title")}
        value={openingRule.value}
        options={[["", t("prepare.opening.none")], ...rules]}
        onChange={(rule) => (chosenRule.value = rule)}
      />
      {now === "fifthMoves" && <FifthMoves />}
      {now === "otherStep" && <Advice />}
      {(now === "settled" || now === "broken") && (
        <p class="quiet">{t(`prepare.opening.${now}`)}</p>
      )}
    </Card>
  );
}

function Swap({ shouldSwap }: { shouldSwap?: boolean }) {
  if (shouldSwap === undefined) return null;
  return <b>{t(shouldSwap ? "prepare.opening.swap" : "prepare.opening.stay")}</b>;
}

function Advice() {
  if (!advice.value) return advice.hasFailed.value ? null : <Spinner />;
  const { steps, shouldSwap } = advice.value.value;
  return (
    <p class="advice">
      <Swap shouldSwap={shouldSwap} />{" "}
      {!shouldSwap && t("prepare.opening.steps", { steps: listed(steps.map(deed)) })}
    </p>
  );
}

function FifthMoves() {
  const { value, isFinal } = table.value ?? {};
  const { position } = view.value;
  const mayDeepen = isFinal && deepenedTable.value !== position;
  return (
    <>
      {value && <Rows rows={value.rows} />}
      <p class="row spread">
        <span>
          <Swap shouldSwap={value?.shouldSwap} />
          {value?.declare && t("prepare.opening.declare", { number: value.declare })}
        </span>
        {!isFinal && !table.hasFailed.value && <Spinner />}
        {mayDeepen && (
          <Button label={t("analyse.goOn")} onClick={() => (deepenedTable.value = position)} />
        )}
      </p>
    </>
  );
}

function Rows({ rows }: Pick<TableView, "rows">) {
  return (
    <table class="figures" aria-label={t("openings.fifthMoves")}>
      <thead>
        <tr>
          {(["offers", "take", "move", "forBlack", "basis"] as const).map((column) => (
            <th key={column}>{t(`prepare.column.${column}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ offer, take }, rank) => (
          <tr key={rank}>
            <td>{rank + 1}</td>
            <td>
              <Chip color={take} /> {sideName(take)}
            </td>
            <td>
              <button title={t("analyse.playMove")} onClick={() => play(offer.point)}>
                {pointName(view.value.grid, offer.point)}
              </button>
            </td>
            <td>{worth(offer)}</td>
            <td class={offer.isProved ? "proof" : "quiet"}>
              {offer.isProved
                ? t("prepare.proved")
                : t("prepare.estimate", { nodes: rounded(offer.nodes) })}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

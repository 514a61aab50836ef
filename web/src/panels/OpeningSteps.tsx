// The player's turn under an opening rule: what to do and why, and the buttons for it.

import { useSignal } from "@preact/signals";
import { ArrowLeftRight, Plus } from "lucide-preact";
import type { GameView } from "pentad/binding";
import { t } from "../language";
import { offering, picked, take } from "../modes/play";
import { Button, Select } from "../parts/controls";
import { view } from "../state/study";
import { other, sideName, zoneName } from "../words";

/** The step that is no swap. */
function task({ choices, offers, swapAfter }: GameView): string {
  const { declare, offer, square } = choices;
  if (offers.length > 0) return t("openings.step.keep");
  if (declare) return t("openings.step.declare", { most: declare });
  if (offer && offering.value) return t("openings.step.offer", { count: offer });
  const { stones, toMove } = view.value;
  const stone = { number: stones.length + 1, color: t(`board.stone.${toMove}`) };
  const why = swapAfter
    ? t("openings.step.evenUntil", { number: swapAfter })
    : t("openings.step.colorsFinal");
  return `${t("openings.step.place", { ...stone, zone: zoneName(square) })} ${why}`;
}

export function OpeningGuide({ game }: { game: GameView }) {
  const { swap, addTwo, offer } = game.choices;
  const sides = { own: sideName(game.color), other: sideName(other(game.color)) };
  return (
    <ul class="guide">
      {swap && <li>{t("openings.step.swap", sides)}</li>}
      <li>{swap ? t("openings.step.toGoOn", { step: task(game) }) : task(game)}</li>
      {addTwo && <li>{t("openings.step.addTwo")}</li>}
      {offer && !offering.value && <li>{t("openings.step.orOffer", { number: offer })}</li>}
    </ul>
  );
}

export function OpeningButtons({ game: { choices, color } }: { game: GameView }) {
  const { swap, addTwo, declare, offer, place } = choices;
  const offers = offering.value;
  return (
    <div class="row steps">
      {swap && (
        <Button
          icon={ArrowLeftRight}
          label={t("openings.swap", { side: sideName(other(color)) })}
          onClick={() => take("swap")}
        />
      )}
      {addTwo && (
        <Button icon={Plus} label={t("openings.addTwo")} onClick={() => take("add-two")} />
      )}
      {declare && <Declaration most={declare} />}
      {offer && !offers && (
        <Button
          label={t("openings.beginOffer", { number: offer })}
          onClick={() => (picked.value = [])}
        />
      )}
      {offer && offers && (
        <Button
          isPrimary
          label={t("openings.offer", { picked: offers.length, number: offer })}
          disabled={offers.length < offer}
          onClick={() => take(`offer=${offers.join("/")}`)}
        />
      )}
      {offers && place && (
        <Button label={t("page.cancel")} onClick={() => (picked.value = undefined)} />
      )}
    </div>
  );
}

function Declaration({ most }: { most: number }) {
  const count = useSignal(Math.min(2, most));
  return (
    <>
      <Select
        isBare
        label={t("openings.fifthMoves")}
        value={count.value}
        options={Array.from({ length: most }, (_, at) => [at + 1, String(at + 1)] as const)}
        onChange={(chosen) => (count.value = chosen)}
      />
      <Button
        isPrimary
        label={t("openings.declare")}
        onClick={() => take(`declare=${count.value}`)}
      />
    </>
  );
}

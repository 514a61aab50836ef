import { List } from "lucide-preact";
import { Zoom } from "../board/Zoom";
import { t } from "../language";
import { changeEncoding, fileTitle, showGames } from "../state/opening-files";
import { mode, perform, slot, view } from "../state/study";
import { titleText } from "../storage/card";
import { boardName, ending, openingName, pointName, ruleOptions, variantName } from "../words";
import { EncodingSelect } from "./EncodingSelect";
import { IconButton, Select } from "./controls";

/** What is on the board, and how it stands. */
export function Heading() {
  const { line, game, opening, grid, lastMove, toMove, ply, outcome } = view.value;
  const [title, origin] = [titleText(slot.value.title.value), slot.value.origin.value];
  const last = t("page.lastMove", { number: ply, point: pointName(grid, lastMove) });
  return (
    <section class="heading" aria-label={t("page.game")}>
      <div class="row title">
        <h2 title={title}>{title}</h2>
        {origin && origin.games > 1 && (
          <IconButton
            icon={List}
            label={t("files.games.show", { name: titleText(fileTitle(origin.name)) })}
            onClick={() => showGames(origin)}
          />
        )}
        <Zoom />
      </div>
      <div class="row facts">
        {game || mode.value === "play" || line.board === "3x3" ? (
          variantName(line)
        ) : (
          <>
            {boardName(line.board)}
            <Select<string>
              isBare
              label={t("page.rule")}
              value={line.rule}
              options={ruleOptions()}
              onChange={(rule) => perform({ kind: "setRule", rule })}
            />
          </>
        )}
        {origin?.hasDoubtfulText && (
          <EncodingSelect isBare value={origin.reading.encoding} onChange={changeEncoding} />
        )}
        {outcome && mode.value !== "play" ? (
          <span class="tag">{ending(view.value)}</span>
        ) : (
          opening && <span class="tag">{openingName(opening)}</span>
        )}
        <span class="for-readers" role="status" aria-label={t("page.position")}>
          {ply > 0 && `${last} `}
          {ending(view.value) ?? t(`terms.toMove.${toMove}`)}
        </span>
      </div>
    </section>
  );
}

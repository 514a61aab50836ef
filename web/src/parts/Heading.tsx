import { List } from "lucide-preact";
import { dialog } from "../state/dialog";
import { source } from "../state/opening-files";
import { mode, perform, slot, view } from "../state/study";
import { RULES, boardName, capitalized, ending, namesOf, pointName, variantName } from "../words";
import { IconButton, Select } from "./controls";

/** What is on the board, and how it stands. */
export function Heading() {
  const { line, game, opening, grid, lastMove, toMove, ply, outcome } = view.value;
  const last = ply > 0 ? `Move ${ply}: ${pointName(grid, lastMove)}. ` : "";
  return (
    <section class="heading" aria-label="Game">
      <div class="row">
        <h2 title={slot.value.title}>{slot.value.title}</h2>
        {source.value && source.value.games > 1 && (
          <IconButton
            icon={List}
            label={`The games of ${source.value.file.name}`}
            onClick={() => (dialog.value = "games")}
          />
        )}
      </div>
      <div class="row facts">
        {game || mode.value === "play" || line.board === "3x3" ? (
          variantName(line)
        ) : (
          <>
            {boardName(line.board)}
            <Select
              isBare
              label="Rule"
              value={line.rule}
              options={namesOf(RULES)}
              onChange={(rule) => perform({ kind: "setRule", rule })}
            />
          </>
        )}
        {opening && <span class="tag">{opening}</span>}
        {outcome && mode.value !== "play" && <span class="tag">{ending(view.value)}</span>}
        <span class="for-readers" role="status" aria-label="Position">
          {last}
          {ending(view.value) ?? `${capitalized(toMove)} to move`}
        </span>
      </div>
    </section>
  );
}

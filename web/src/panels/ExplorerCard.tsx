// What was played from this position in a collection of games.

import { FileUp, FolderOpen, X } from "lucide-preact";
import type { Color, Exploration, ExploredGame, Results } from "pentad/binding";
import { language, t } from "../language";
import { play } from "../modes/analyse";
import { GAMES_AT_A_TIME, closeCollection, exploration, filter, hasFiles } from "../modes/explorer";
import { mostListed, openCollection, openExplored, reading, type Reading } from "../modes/explorer";
import { FileButton, Fold } from "../parts/Fold";
import { Button, IconButton, Select, Spinner } from "../parts/controls";
import { attempt } from "../state/notices";
import { view } from "../state/study";
import { pointName, sideName, variantName } from "../words";

/** Further damaged games are only counted. */
const MOST_NAMED = 5;
const COUNTS = ["games", "wins", "draws", "losses"] as const;

export function ExplorerCard() {
  const summary = reading.value?.value.summary;
  const open = (isFolder: boolean) => (files: File[]) => attempt(openCollection(files, isFolder));
  return (
    <Fold
      title={t("prepare.explorer.title")}
      note={summary && t("prepare.explorer.games", summary)}
    >
      {!hasFiles.value && <p class="quiet">{t("prepare.explorer.about")}</p>}
      <div class="row">
        <FileButton
          icon={FileUp}
          label={t("prepare.explorer.openFiles")}
          takes="files"
          onChoose={open(false)}
        />
        <FileButton
          icon={FolderOpen}
          label={t("prepare.explorer.openFolder")}
          takes="folder"
          onChoose={open(true)}
        />
        {hasFiles.value && (
          <IconButton
            icon={X}
            label={t("prepare.explorer.close")}
            onClick={() => attempt(closeCollection())}
          />
        )}
      </div>
      {reading.value && <Remarks {...reading.value.value} />}
      {summary && summary.games > 0 && <PlayerFilter />}
      {exploration.value?.value && <Moves {...exploration.value.value} />}
    </Fold>
  );
}

function Remarks({ filesRead, files, skipped, summary }: Reading) {
  if (!summary) {
    return (
      <p class="row quiet">
        <Spinner /> {t("prepare.explorer.reading", { number: filesRead + 1, files })}
      </p>
    );
  }
  const { leftOut, otherGame } = summary;
  const names = skipped.slice(0, MOST_NAMED).join("; ");
  return (
    <>
      {otherGame && <p>{t("prepare.explorer.otherGame", { game: variantName(otherGame) })}</p>}
      {leftOut > 0 && <small>{t("prepare.explorer.leftOut", { leftOut })}</small>}
      {names && <small>{t("prepare.explorer.skipped", { number: skipped.length, names })}</small>}
    </>
  );
}

function PlayerFilter() {
  const colors = (["black", "white"] as const).map((it) => [it, sideName(it)] as const);
  return (
    <div class="row filter">
      <label class="field">
        <span>{t("prepare.explorer.player")}</span>
        <input
          type="search"
          value={filter.value.player}
          onInput={({ currentTarget: { value } }) =>
            (filter.value = { ...filter.value, player: value })
          }
        />
      </label>
      <Select<Color | undefined>
        label={t("prepare.explorer.color")}
        value={filter.value.color}
        options={[[undefined, t("prepare.explorer.eitherColor")], ...colors]}
        onChange={(color) => (filter.value = { ...filter.value, color })}
      />
    </div>
  );
}

const counts = (results: Results) =>
  COUNTS.map((it) => <td key={it}>{results[it].toLocaleString(language.value)}</td>);

function Moves({ all, moves, games }: Exploration) {
  if (all.games === 0) {
    return moves.length === 0 ? <p class="quiet">{t("prepare.explorer.nothing")}</p> : null;
  }
  return (
    <>
      <table class="figures counts" aria-label={t("prepare.explorer.title")}>
        <thead>
          <tr>
            <th>{sideName(view.value.toMove)}</th>
            {COUNTS.map((column) => (
              <th key={column}>{t(`prepare.column.${column}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {moves.map(([point, results]) => (
            <tr key={point.join()}>
              <td>
                <button title={t("analyse.playMove")} onClick={() => play(point)}>
                  {pointName(view.value.grid, point)}
                </button>
              </td>
              {counts(results)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td>{t("prepare.explorer.all")}</td>
            {counts(all)}
          </tr>
        </tfoot>
      </table>
      <ul class="entries" aria-label={t("prepare.column.games")}>
        {games.map((game) => (
          <Game key={`${game.file} ${game.number}`} game={game} />
        ))}
      </ul>
      {games.length < all.games && (
        <Button label={t("prepare.more")} onClick={() => (mostListed.value += GAMES_AT_A_TIME)} />
      )}
    </>
  );
}

function Game({ game }: { game: ExploredGame }) {
  const { black, white, event, date, outcome, next, file, number } = game;
  const result =
    outcome === "draw"
      ? t("terms.draw")
      : outcome && t("terms.wins", { side: sideName(outcome.win) });
  const facts = [next && pointName(view.value.grid, next), result, date, event];
  return (
    <li>
      <button onClick={() => attempt(openExplored(game))}>
        <b>{(black ?? white) ? `${black ?? "?"} – ${white ?? "?"}` : `${file} #${number}`}</b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </button>
    </li>
  );
}

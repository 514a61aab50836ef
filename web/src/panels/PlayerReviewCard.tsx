// What a player's many games add up to, and their faults as problems.

import { Download, FileUp, ListChecks, Square, Target } from "lucide-preact";
import type { PlayersReport, PlayersTally } from "pentad/binding";
import { t } from "../language";
import { beginRun, drillProblems, files, player, problems, run } from "../modes/player-review";
import { running, saveProblems, type Run } from "../modes/player-review";
import { FileButton, Fold } from "../parts/Fold";
import { Button, Chip } from "../parts/controls";
import { attempt } from "../state/notices";
import { openingName, sideName } from "../words";

/** Further skipped games are only counted. */
const MOST_NAMED = 5;
const FAULTS = ["inaccuracy", "mistake", "blunder", "missed_win", "allowed_win"] as const;

export function PlayerReviewCard() {
  const chosen = files.value.length;
  return (
    <Fold
      title={t("review.player.title")}
      note={chosen > 0 ? t("review.player.files", { number: chosen }) : undefined}
    >
      {!run.value && <p class="quiet">{t("review.player.about")}</p>}
      <label class="field">
        <span>{t("prepare.explorer.player")}</span>
        <input
          type="search"
          value={player.value}
          onInput={({ currentTarget }) => (player.value = currentTarget.value)}
        />
      </label>
      <div class="row">
        <FileButton
          icon={FileUp}
          label={t("prepare.explorer.openFiles")}
          takes="files"
          onChoose={(given) => (files.value = given)}
        />
        {running.value ? (
          <Button icon={Square} label={t("solve.stop")} onClick={() => running.value?.abort()} />
        ) : (
          <Button
            icon={ListChecks}
            label={t("review.player.begin")}
            disabled={chosen === 0 || player.value.trim() === ""}
            onClick={() => attempt(beginRun())}
          />
        )}
      </div>
      {run.value && <Results {...run.value} />}
    </Fold>
  );
}

function Results({ player, games, skipped, reviews, report }: Run) {
  const names = skipped.slice(0, MOST_NAMED).join("; ");
  const [done, number] = [reviews.length, problems.value.length];
  return (
    <>
      {!report && <progress aria-label={t("review.player.title")} value={done} max={games} />}
      <p>
        {games > 0
          ? t("review.player.progress", { done, games, number })
          : t("review.player.nobody", { player })}
      </p>
      {names && <small>{t("prepare.explorer.skipped", { number: skipped.length, names })}</small>}
      {report && done > 0 && <Openings {...report} />}
      {number > 0 && (
        <div class="row">
          <Button icon={Target} label={t("review.player.drill")} onClick={drillProblems} />
          <Button icon={Download} label={t("review.player.save")} onClick={saveProblems} />
        </div>
      )}
    </>
  );
}

function Openings({ total, openings }: PlayersReport) {
  return (
    <ul class="tallies" aria-label={t("review.player.title")}>
      {openings.map(({ opening, color, tally }) => (
        <li key={`${opening ?? ""} ${color}`}>
          <b>
            <Chip color={color} /> {sideName(color)}
            {opening && ` · ${openingName(opening)}`}
          </b>
          <Counts {...tally} />
        </li>
      ))}
      <li>
        <b>{t("prepare.explorer.all")}</b>
        <Counts {...total} />
      </li>
    </ul>
  );
}

function Counts({ faults, ...results }: PlayersTally) {
  const made = FAULTS.filter((it) => faults[it] > 0);
  return (
    <>
      <span>{t("review.player.results", results)}</span>
      <small>{made.map((it) => `${t(`review.fault.${it}`)} × ${faults[it]}`).join(", ")}</small>
    </>
  );
}

import { signal, useSignal } from "@preact/signals";
import { Search, Swords } from "lucide-preact";
import type { Seat } from "pentad/binding";
import { explain } from "../errors";
import { t } from "../language";
import { FULL_STRENGTH, newGame, ruleImpliedBy } from "../modes/play";
import { Dialog } from "../parts/Dialog";
import { Button, Segments, Select } from "../parts/controls";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { changeSettings, settings } from "../state/settings";
import { create, view } from "../state/study";
import {
  OPENING_RULES,
  RULES,
  boardName,
  levelOptions,
  openingRuleName,
  ruleOptions,
} from "../words";

const BOARDS = ["15x15", "19x19", "20x20", "infinite", "3x3"];
const SECONDS = [1, 2, 5, 10, 30, 60];

/** A toss of a coin is kept as such from one game to the next. */
const tossesCoin = signal(false);

export function NewDialog() {
  const { line, game } = view.value;
  const isListed = BOARDS.includes(line.board);
  const board = useSignal(isListed ? line.board : "other");
  const size = useSignal(isListed ? "13x13" : line.board);
  const chosenRule = useSignal(line.rule);
  const openingRule = useSignal(OPENING_RULES.find((it) => it === game?.sheet.openingRule));
  const seat = useSignal<Seat>(game?.sheet.seat ?? "first");
  const refusal = useSignal("");
  const { level, seconds } = settings.value;

  const hasRules = board.value !== "3x3";
  const opening = hasRules ? openingRule.value : undefined;
  const implied = useLoaded(() => ruleImpliedBy(opening), opening);
  const rule = RULES.find((it) => it === (implied ?? chosenRule.value)) ?? "freestyle";
  const gameText = {
    board: board.value === "other" ? size.value.replace("×", "x") : board.value,
    rule: hasRules ? rule : "freestyle",
  };
  const begin = (task: Promise<void>) =>
    task.then(closeDialog, (error: unknown) => (refusal.value = explain(error)));

  function play(event: Event) {
    event.preventDefault();
    const tossed = Math.random() < 0.5 ? "first" : "second";
    void begin(newGame(gameText, tossesCoin.value ? tossed : seat.value, opening));
  }

  return (
    <Dialog title={t("play.newGame")}>
      <form onSubmit={play}>
        <div class="pair">
          <Select
            label={t("play.new.board")}
            value={board.value}
            options={[
              ...BOARDS.map((it) => [it, boardName(it)] as const),
              ["other", t("play.new.otherSize")],
            ]}
            onChange={(chosen) => (board.value = chosen)}
          />
          <Select
            label={t("play.level")}
            value={level}
            options={levelOptions()}
            onChange={(level) => changeSettings({ level })}
          />
          {board.value === "other" && (
            <label class="field">
              <span>{t("play.new.size")}</span>
              <input value={size} onInput={(event) => (size.value = event.currentTarget.value)} />
            </label>
          )}
          {level === FULL_STRENGTH && (
            <Select
              label={t("play.new.time")}
              value={seconds}
              options={SECONDS.map(
                (seconds) => [seconds, t("play.new.seconds", { seconds })] as const,
              )}
              onChange={(seconds) => changeSettings({ seconds })}
            />
          )}
        </div>
        {hasRules && (
          <>
            <Select
              label={t("page.rule")}
              value={rule}
              options={ruleOptions()}
              about={t(`terms.rule.${rule}.about`)}
              onChange={(chosen) => {
                chosenRule.value = chosen;
                if (implied && chosen !== implied) openingRule.value = undefined;
              }}
            />
            <Select
              label={t("play.new.openingRule")}
              value={opening}
              options={[
                [undefined, t("play.new.none")],
                ...OPENING_RULES.map((it) => [it, openingRuleName(it)] as const),
              ]}
              about={opening ? t(`openings.rule.${opening}.about`) : t("play.new.noneAbout")}
              onChange={(chosen) => (openingRule.value = chosen)}
            />
          </>
        )}
        <Segments<Seat | "coin">
          label={t(opening ? "play.new.whoOpens" : "play.new.youPlay")}
          value={tossesCoin.value ? "coin" : seat.value}
          options={[
            ["first", t(opening ? "play.you" : "terms.color.black")],
            ["second", opening ? "Pentad" : t("terms.color.white")],
            ["coin", t("play.new.random")],
          ]}
          onChange={(chosen) => {
            tossesCoin.value = chosen === "coin";
            if (chosen !== "coin") seat.value = chosen;
          }}
        />
        {refusal.value && <p role="alert">{refusal}</p>}
        <div class="row">
          <Button isPrimary icon={Swords} label={t("play.new.start")} />
          <Button
            icon={Search}
            label={t("play.new.empty")}
            onClick={() => begin(create({ kind: "analysis" }, "analyse", gameText))}
          />
        </div>
      </form>
    </Dialog>
  );
}

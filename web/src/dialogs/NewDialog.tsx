import { signal, useSignal } from "@preact/signals";
import { Search, Swords } from "lucide-preact";
import type { Seat } from "pentad/binding";
import { FULL_STRENGTH, newGame } from "../modes/play";
import { LEVEL_OPTIONS } from "../panels/PlayPanel";
import { Dialog } from "../parts/Dialog";
import { Button, Segments, Select } from "../parts/controls";
import { closeDialog } from "../state/dialog";
import { causeOf } from "../state/notices";
import { changeSettings, settings } from "../state/settings";
import { create, view } from "../state/study";
import { OPENING_RULES, RULES, capitalized, namesOf } from "../words";

const BOARDS: [string, string][] = [
  ["15x15", "15×15"],
  ["19x19", "19×19"],
  ["20x20", "20×20"],
  ["infinite", "Unbounded"],
  ["3x3", "Tic-Tac-Toe"],
  ["other", "Another size"],
];
const SECONDS = [1, 2, 5, 10, 30, 60].map((seconds) => [seconds, `${seconds} s`] as const);

/** A toss of a coin is kept as such from one game to the next. */
const tossesCoin = signal(false);

export function NewDialog() {
  const { line, game } = view.value;
  const isListed = BOARDS.some(([board]) => board === line.board);
  const board = useSignal(isListed ? line.board : "other");
  const size = useSignal(isListed ? "13x13" : line.board);
  const rule = useSignal(line.rule);
  const openingRule = useSignal(game?.sheet.openingRule ?? "");
  const seat = useSignal<Seat>(game?.sheet.seat ?? "first");
  const refusal = useSignal("");
  const { level, seconds } = settings.value;

  const hasRules = board.value !== "3x3";
  const opening = hasRules ? openingRule.value : "";
  const gameText = {
    board: board.value === "other" ? size.value.replace("×", "x") : board.value,
    rule: hasRules ? rule.value : "freestyle",
  };
  const begin = (task: Promise<void>) =>
    task.then(closeDialog, (error: unknown) => (refusal.value = capitalized(causeOf(error))));

  function play(event: Event) {
    event.preventDefault();
    const tossed = Math.random() < 0.5 ? "first" : "second";
    void begin(newGame(gameText, tossesCoin.value ? tossed : seat.value, opening || undefined));
  }

  return (
    <Dialog title="New game">
      <form onSubmit={play}>
        <div class="pair">
          <Select
            label="Board"
            value={board.value}
            options={BOARDS}
            onChange={(chosen) => (board.value = chosen)}
          />
          <Select
            label="Level"
            value={level}
            options={LEVEL_OPTIONS}
            onChange={(level) => changeSettings({ level })}
          />
          {board.value === "other" && (
            <label class="field">
              <span>Size, from 3 to 32</span>
              <input value={size} onInput={(event) => (size.value = event.currentTarget.value)} />
            </label>
          )}
          {level === FULL_STRENGTH && (
            <Select
              label="Time for a move"
              value={seconds}
              options={SECONDS}
              onChange={(seconds) => changeSettings({ seconds })}
            />
          )}
        </div>
        {hasRules && (
          <>
            <Select
              label="Rule"
              value={rule.value}
              options={namesOf(RULES)}
              about={RULES[rule.value]?.about}
              onChange={(chosen) => (rule.value = chosen)}
            />
            <Select
              label="Opening rule"
              value={opening}
              options={[["", "None"], ...namesOf(OPENING_RULES)]}
              about={OPENING_RULES[opening]?.about ?? "Black begins, anywhere."}
              onChange={(chosen) => (openingRule.value = chosen)}
            />
          </>
        )}
        <Segments<Seat | "coin">
          label={opening ? "Who opens" : "You play"}
          value={tossesCoin.value ? "coin" : seat.value}
          options={[
            ["first", opening ? "You" : "Black"],
            ["second", opening ? "Pentad" : "White"],
            ["coin", "Random"],
          ]}
          onChange={(chosen) => {
            tossesCoin.value = chosen === "coin";
            if (chosen !== "coin") seat.value = chosen;
          }}
        />
        {refusal.value && <p role="alert">{refusal}</p>}
        <div class="row">
          <Button isPrimary icon={Swords} label="Start" />
          <Button
            icon={Search}
            label="Empty board to analyse"
            onClick={() => begin(create("Analysis", "analyse", gameText))}
          />
        </div>
      </form>
    </Dialog>
  );
}

import { ChartSpline, Flag, Lightbulb, Plus, SkipForward, Swords, Undo2 } from "lucide-preact";
import type { Color, GameView, Point } from "pentad/binding";
import { t } from "../language";
import { hasEngineFailed, hint, playOn, take, wantsHint } from "../modes/play";
import { Button, Card, Chip, Select, Spinner } from "../parts/controls";
import { useInSight } from "../parts/useInSight";
import { dialog } from "../state/dialog";
import { changeSettings } from "../state/settings";
import { enterMode, perform, view } from "../state/study";
import { ending, levelOptions, lineName, listed, movesCounted } from "../words";
import { openingRuleName, pointName, sideName } from "../words";
import { BookSwitch } from "./KeptCard";
import { OpeningButtons, OpeningGuide } from "./OpeningSteps";

const NewGame = () => (
  <Button icon={Plus} label={t("play.newGame")} onClick={() => (dialog.value = "new")} />
);

export function PlayPanel() {
  const { game } = view.value;
  if (!game) return <NoGame />;
  const isPlayers = game.turn === "player";
  return (
    <>
      <Card title={t("play.turn")}>
        {game.turn ? <Turn game={game} /> : <Result game={game} />}
        <div class="row actions">
          <Button
            icon={Lightbulb}
            label={t("play.hint")}
            disabled={!isPlayers}
            onClick={() => (wantsHint.value = true)}
          />
          <Button
            icon={Undo2}
            label={t("play.takeBack")}
            disabled={!game.mayTakeBack}
            onClick={() => perform({ kind: "takeBack" })}
          />
          {view.value.line.rule === "renju" && (
            <Button
              icon={SkipForward}
              label={t("play.pass")}
              disabled={!isPlayers || !game.choices.pass}
              onClick={() => take("pass")}
            />
          )}
          <Button
            icon={Flag}
            label={t("play.resign")}
            disabled={!game.turn}
            onClick={() => perform({ kind: "resign" })}
          />
        </div>
      </Card>
      <Players game={game} />
      <Moves />
    </>
  );
}

function NoGame() {
  return (
    <Card title={t("page.mode.play")}>
      <h3>{t("play.title")}</h3>
      <p class="quiet">{t("play.invitation")}</p>
      <div class="row">
        <Button
          isPrimary
          icon={Swords}
          label={t("play.playOnFromHere")}
          disabled={view.value.outcome !== undefined}
          onClick={playOn}
        />
        <NewGame />
      </div>
    </Card>
  );
}

function Players({ game }: { game: GameView }) {
  const row = (color: Color) => (
    <div class="row player" key={color}>
      <Chip color={color} />
      <b>{color === game.color ? t("play.you") : "Pentad"}</b>
      <span class="quiet">{sideName(color)}</span>
      {color !== game.color && (
        <Select
          isBare
          label={t("play.level")}
          value={game.sheet.level}
          options={levelOptions()}
          onChange={(level) => {
            changeSettings({ level });
            perform({ kind: "setLevel", level });
          }}
        />
      )}
    </div>
  );
  return (
    <Card title={t("play.players")}>
      {[row("black"), row("white")]}
      <BookSwitch />
    </Card>
  );
}

/** What a player does who takes a step, which is written as in a scoresheet. */
export function deed(step: string): string {
  if (step === "swap" || step === "pass") return t(`play.deed.${step}`);
  if (step === "add-two") return t("play.deed.addTwo");
  const [argument = "", verb] = step.split("=").reverse();
  if (verb === "declare") return t("play.deed.declare", { count: Number(argument) });
  const points = argument.split("/").map((it) => JSON.parse(`[${it}]`) as Point);
  const kind = verb === "offer" || verb === "keep" ? verb : "place";
  return t(`play.deed.${kind}`, { points: lineName(view.value.grid, points) });
}

/** Stones that are placed one after another make one deed. */
function deeds(steps: string[]): { deeds: string } {
  const isStone = (step = "") => /^-?\d/.test(step);
  const runs: string[][] = [];
  for (const [index, step] of steps.entries()) {
    if (isStone(step) && isStone(steps[index - 1])) runs.at(-1)?.push(step);
    else runs.push([step]);
  }
  return { deeds: listed(runs.map((run) => deed(run.join("/")))) };
}

function Turn({ game }: { game: GameView }) {
  const { turn, isOpening, news, sheet } = game;
  const [isPlayers, advice] = [turn === "player", hint.value?.value.steps];
  const headline = useInSight<HTMLHeadingElement>(isOpening && `${turn} ${sheet.steps.length}`);
  const playersTurn = isOpening ? "yourTurn" : "yourMove";
  const enginesTurn = hasEngineFailed.value ? "cannotMove" : "thinking";
  return (
    <div class="prompt">
      <div role="status">
        {isOpening && <span class="tag">{openingRuleName(sheet.openingRule ?? "")}</span>}
        <h3 ref={headline}>
          {isPlayers ? <Chip color={view.value.toMove} /> : !hasEngineFailed.value && <Spinner />}
          {t(`play.${isPlayers ? playersTurn : enginesTurn}`)}
        </h3>
        <p class="quiet">
          {isPlayers && news.length > 0 && t("play.news", deeds(news))}
          {isPlayers && sheet.steps.length === 0 && !isOpening && t("play.firstStone")}
        </p>
        {wantsHint.value && !hint.hasFailed.value && (
          <p class="advice">{advice ? t("play.advice", deeds(advice)) : "…"}</p>
        )}
        {isPlayers && isOpening && <OpeningGuide game={game} />}
      </div>
      {isPlayers && isOpening && <OpeningButtons game={game} />}
    </div>
  );
}

function Result({ game }: { game: GameView }) {
  const { outcome } = view.value;
  const hasWon = typeof outcome === "object" && outcome.win === game.color;
  return (
    <div class="prompt">
      <div role="status">
        <h3>{t(outcome === "draw" ? "terms.draw" : hasWon ? "play.youWin" : "play.pentadWins")}</h3>
        <p class="quiet">
          {t("play.ended", {
            ending: ending(view.value) ?? t("play.resigned"),
            moves: movesCounted(view.value.ply),
          })}
        </p>
      </div>
      <div class="row">
        <Button
          isPrimary
          icon={ChartSpline}
          label={t("play.review")}
          onClick={() => enterMode("review")}
        />
        <NewGame />
      </div>
    </div>
  );
}

function Moves() {
  const { outline, grid } = view.value;
  const moves = outline.filter(({ isOnLine, ply }) => isOnLine && ply > 0);
  if (moves.length === 0) return null;
  return (
    <Card title={t("play.moves")}>
      <ol class="moves">
        {moves.map(({ ply, color, point }) => (
          <li key={ply}>
            <span class={`chip ${color}`}>{ply}</span>
            {pointName(grid, point)}
          </li>
        ))}
      </ol>
    </Card>
  );
}

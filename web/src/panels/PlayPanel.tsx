import { useSignal } from "@preact/signals";
import { ArrowLeftRight, ChartSpline, Flag, Lightbulb, Plus, SkipForward } from "lucide-preact";
import { Swords, Undo2 } from "lucide-preact";
import type { Color, GameView } from "pentad/binding";
import { hint, offering, picked, playOn, take, wantsHint } from "../modes/play";
import { Button, Card, Chip, Select, Spinner } from "../parts/controls";
import { dialog } from "../state/dialog";
import { changeSettings } from "../state/settings";
import { enterMode, perform, view } from "../state/study";
import { LEVELS, OPENING_RULES, capitalized, counted, ending, other, pointName } from "../words";

export const LEVEL_OPTIONS = LEVELS.map((name, at) => [at + 1, `${at + 1} · ${name}`] as const);

const either = new Intl.ListFormat("en", { type: "disjunction" });

const NewGame = () => (
  <Button icon={Plus} label="New game" onClick={() => (dialog.value = "new")} />
);

export function PlayPanel() {
  const { game } = view.value;
  if (!game) return <NoGame />;
  const isPlayers = game.turn === "player";
  return (
    <>
      <Card title="Turn">
        {game.turn ? <Turn game={game} /> : <Result game={game} />}
        <div class="row actions">
          <Button
            icon={Lightbulb}
            label="Hint"
            disabled={!isPlayers}
            onClick={() => (wantsHint.value = true)}
          />
          <Button
            icon={Undo2}
            label="Take back"
            disabled={!game.mayTakeBack}
            onClick={() => perform({ kind: "takeBack" })}
          />
          {view.value.line.rule === "renju" && (
            <Button
              icon={SkipForward}
              label="Pass"
              disabled={!isPlayers || !game.choices.pass}
              onClick={() => take("pass")}
            />
          )}
          <Button
            icon={Flag}
            label="Resign"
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
    <Card title="Play">
      <h3>Play against Pentad</h3>
      <p class="quiet">Take the side to move in this position, or begin afresh.</p>
      <div class="row">
        <Button
          isPrimary
          icon={Swords}
          label="Play on from here"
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
      <b>{color === game.color ? "You" : "Pentad"}</b>
      <span class="quiet">{color}</span>
      {color !== game.color && (
        <Select
          isBare
          label="Level"
          value={game.sheet.level}
          options={LEVEL_OPTIONS}
          onChange={(level) => {
            changeSettings({ level });
            perform({ kind: "setLevel", level });
          }}
        />
      )}
    </div>
  );
  return <Card title="Players">{[row("black"), row("white")]}</Card>;
}

function Turn({ game }: { game: GameView }) {
  const { turn, isOpening, news, choices, sheet } = game;
  const isPlayers = turn === "player";
  const advice = hint.value?.value.words.join(", ");
  return (
    <div class="prompt">
      {isOpening && <span class="tag">{OPENING_RULES[sheet.openingRule ?? ""]?.name}</span>}
      <div role="status">
        <h3>
          {isPlayers ? <Chip color={view.value.toMove} /> : <Spinner />}
          {!isPlayers ? "Pentad is thinking" : isOpening ? "Your turn" : "Your move"}
        </h3>
        <p class="quiet">
          {isPlayers && news.length > 0 && `Pentad ${news.join(", ")}. `}
          {isPlayers && sheet.steps.length === 0 && !isOpening && "Place the first stone."}
          {isPlayers && isOpening && <b>{capitalized(either.format(choices.words))}.</b>}
        </p>
        {wantsHint.value && (
          <p class="advice">{advice ? `In your place Pentad ${advice}.` : "…"}</p>
        )}
      </div>
      {isPlayers && isOpening && <OpeningSteps game={game} />}
    </div>
  );
}

function OpeningSteps({ game: { choices, color } }: { game: GameView }) {
  const { swap, addTwo, declare, offer, place } = choices;
  const offers = offering.value;
  return (
    <div class="row">
      {swap && (
        <Button
          icon={ArrowLeftRight}
          label={`Swap, and take ${other(color)}`}
          onClick={() => take("swap")}
        />
      )}
      {addTwo && <Button icon={Plus} label="Add two stones" onClick={() => take("add-two")} />}
      {declare && <Declaration most={declare} />}
      {offer && !offers && (
        <Button label={`Offer ${offer} fifth moves`} onClick={() => (picked.value = [])} />
      )}
      {offer && offers && (
        <Button
          isPrimary
          label={`Offer (${offers.length} of ${offer} picked)`}
          disabled={offers.length < offer}
          onClick={() => take(`offer=${offers.join("/")}`)}
        />
      )}
      {offers && place && <Button label="Cancel" onClick={() => (picked.value = undefined)} />}
    </div>
  );
}

function Declaration({ most }: { most: number }) {
  const count = useSignal(Math.min(2, most));
  return (
    <>
      <Select
        isBare
        label="Fifth moves"
        value={count.value}
        options={Array.from({ length: most }, (_, at) => [at + 1, String(at + 1)] as const)}
        onChange={(chosen) => (count.value = chosen)}
      />
      <Button isPrimary label="Declare" onClick={() => take(`declare=${count.value}`)} />
    </>
  );
}

function Result({ game }: { game: GameView }) {
  const { outcome } = view.value;
  const hasWon = typeof outcome === "object" && outcome.win === game.color;
  return (
    <div class="prompt">
      <div role="status">
        <h3>{outcome === "draw" ? "A draw" : hasWon ? "You win!" : "Pentad wins"}</h3>
        <p class="quiet">
          {ending(view.value) ?? "You resigned"} after {counted(view.value.path.length, "move")}.
        </p>
      </div>
      <div class="row">
        <Button
          isPrimary
          icon={ChartSpline}
          label="Review this game"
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
    <Card title="Moves">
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

import { useSignal } from "@preact/signals";
import { Dialog } from "../parts/Dialog";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { chooseGame, source } from "../state/opening-files";
import { counted } from "../words";
import { inStudyWorker } from "../workers/study";

export function GamesDialog() {
  const [from, query] = [source.value, useSignal("")];
  const list = () => inStudyWorker((worker) => worker.listGames(query.value));
  const { entries = [], total = 0 } = useLoaded(list, `${from?.file.name} ${query.value}`) ?? {};
  if (!from) return null;
  return (
    <Dialog title={`${counted(from.games, "game")} in ${from.file.name}`}>
      <input
        type="search"
        aria-label="Search the games"
        placeholder="Search by player, event, date or number"
        onInput={({ currentTarget }) => (query.value = currentTarget.value)}
      />
      <ol class="list">
        {entries.map(({ number, black, white, event, date, result, moves, damage }) => (
          <li key={number}>
            <button
              disabled={damage !== undefined}
              onClick={() => {
                closeDialog();
                chooseGame(from, number);
              }}
            >
              <b>
                {number}. {(black ?? white) ? `${black ?? "?"} – ${white ?? "?"}` : "Game"}
              </b>
              <small>
                {damage ??
                  [result, counted(moves, "move"), event, date].filter(Boolean).join(" · ")}
              </small>
            </button>
          </li>
        ))}
      </ol>
      {total > entries.length && (
        <p class="quiet">Search to see the other {counted(total - entries.length, "game")}.</p>
      )}
    </Dialog>
  );
}

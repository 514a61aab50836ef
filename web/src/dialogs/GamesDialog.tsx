import { useSignal } from "@preact/signals";
import { explain } from "../errors";
import { t } from "../language";
import { Dialog } from "../parts/Dialog";
import { EncodingSelect } from "../parts/EncodingSelect";
import { useLoaded } from "../parts/useLoaded";
import { closeDialog } from "../state/dialog";
import { chooseGame, fileTitle, held, listInEncoding } from "../state/opening-files";
import { titleText } from "../storage/card";
import { movesCounted } from "../words";
import { inStudyWorker } from "../workers/study";

export function GamesDialog() {
  const [from, query] = [held.value, useSignal("")];
  const list = () => inStudyWorker((worker) => worker.listGames(query.value));
  const { entries = [], total = 0 } =
    useLoaded(list, `${from?.file} ${from?.reading.encoding} ${query.value}`) ?? {};
  if (!from) return null;
  return (
    <Dialog
      title={t("files.games.title", { count: from.games, name: titleText(fileTitle(from.name)) })}
    >
      <input
        type="search"
        aria-label={t("files.games.search")}
        placeholder={t("files.games.searchBy")}
        onInput={({ currentTarget }) => (query.value = currentTarget.value)}
      />
      {(from.reading.encoding ?? entries.some(({ isGarbled }) => isGarbled)) && (
        <EncodingSelect value={from.reading.encoding} onChange={(it) => listInEncoding(from, it)} />
      )}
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
                {number}. {(black ?? white) ? `${black ?? "?"} – ${white ?? "?"}` : t("page.game")}
              </b>
              <small>
                {damage
                  ? explain(damage)
                  : [result, movesCounted(moves), event, date].filter(Boolean).join(" · ")}
              </small>
            </button>
          </li>
        ))}
      </ol>
      {total > entries.length && (
        <p class="quiet">{t("files.games.more", { count: total - entries.length })}</p>
      )}
    </Dialog>
  );
}

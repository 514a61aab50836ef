// The analysis that is stored for this position, and the book that holds it.

import { Download, FileUp, Trash2 } from "lucide-preact";
import { t } from "../language";
import { play } from "../modes/analyse";
import { forgetBook, kept, openBook, saveBook } from "../modes/kept";
import { FileButton, Fold } from "../parts/Fold";
import { Button, IconButton, Switch } from "../parts/controls";
import { attempt } from "../state/notices";
import { changeSettings, settings } from "../state/settings";
import { view } from "../state/study";
import { pointName, rounded, worth } from "../words";

export function KeptCard() {
  const { moves = [], positions = 0 } = kept.value ?? {};
  const open = ([file]: File[]) =>
    file && attempt(openBook(file), t("errors.cannot.openFile", { name: file.name }));
  const forget = () => confirm(t("prepare.kept.confirm")) && attempt(forgetBook());
  return (
    <Fold
      title={t("prepare.kept.title")}
      note={kept.value && t("prepare.kept.positions", { positions })}
    >
      {moves.length === 0 && <p class="quiet">{t("prepare.kept.about")}</p>}
      {moves.length > 0 && (
        <table class="figures" aria-label={t("prepare.kept.title")}>
          <tbody>
            {moves.map((move) => (
              <tr key={move.point.join()}>
                <td>
                  <button title={t("analyse.playMove")} onClick={() => play(move.point)}>
                    {pointName(view.value.grid, move.point)}
                  </button>
                </td>
                <td>{worth(move)}</td>
                <td class={move.isProved ? "proof" : "quiet"}>
                  {move.isProved
                    ? t("prepare.proved")
                    : t("prepare.estimate", { nodes: rounded(move.nodes) })}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div class="row">
        <FileButton icon={FileUp} label={t("prepare.kept.open")} onChoose={open} />
        <Button
          icon={Download}
          label={t("prepare.kept.save")}
          disabled={positions === 0}
          onClick={() => attempt(saveBook())}
        />
        <IconButton
          icon={Trash2}
          label={t("prepare.kept.forget")}
          disabled={positions === 0}
          onClick={forget}
        />
      </div>
      <BookSwitch />
    </Fold>
  );
}

export const BookSwitch = () => (
  <Switch
    label={t("prepare.kept.plays")}
    value={settings.value.playsFromBook}
    onChange={(playsFromBook) => changeSettings({ playsFromBook })}
  />
);

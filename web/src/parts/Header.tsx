import { ChartSpline, FolderOpen, History, Plus, Puzzle, Search, Settings } from "lucide-preact";
import { Redo2, Share2, Swords, Target, Undo2 } from "lucide-preact";
import { standIn } from "../board/viewpoint";
import { t } from "../language";
import { undoing } from "../modes/undoing";
import { dialog } from "../state/dialog";
import { enterMode, mode } from "../state/study";
import { Button, IconButton } from "./controls";

const MODES = [
  ["play", Swords],
  ["analyse", Search],
  ["review", ChartSpline],
  ["solve", Puzzle],
  ["drill", Target],
] as const;

const TOOLS = [
  ["new", Plus],
  ["open", FolderOpen],
  ["save", Share2],
  ["recent", History],
] as const;

export function Header() {
  const { undo, redo } = undoing.value;
  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" />
        <span>Pentad</span>
      </h1>
      <nav class="modes" aria-label={t("page.mode.label")}>
        {MODES.map(([name, Icon]) => (
          <button key={name} aria-current={mode.value === name} onClick={() => enterMode(name)}>
            <Icon aria-hidden />
            {t(`page.mode.${name}`)}
          </button>
        ))}
      </nav>
      <div class="tools">
        <IconButton repeats icon={Undo2} label={t("page.undo")} disabled={!undo} onClick={undo} />
        <IconButton repeats icon={Redo2} label={t("page.redo")} disabled={!redo} onClick={redo} />
        {TOOLS.map(([name, icon]) => (
          <Button
            key={name}
            icon={icon}
            label={t(`page.${name}`)}
            disabled={name === "save" && standIn.value !== undefined}
            onClick={() => (dialog.value = name)}
          />
        ))}
        <IconButton
          icon={Settings}
          label={t("page.settings.title")}
          onClick={() => (dialog.value = "settings")}
        />
      </div>
    </header>
  );
}

import { ChartSpline, FolderOpen, History, Plus, Puzzle, Search, Settings } from "lucide-preact";
import { Share2, Swords } from "lucide-preact";
import { dialog } from "../state/dialog";
import { enterMode, mode } from "../state/study";
import { capitalized } from "../words";
import { Button, IconButton } from "./controls";

const MODES = [
  ["play", Swords],
  ["analyse", Search],
  ["review", ChartSpline],
  ["solve", Puzzle],
] as const;

export function Header() {
  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" />
        Pentad
      </h1>
      <nav class="modes" aria-label="Mode">
        {MODES.map(([name, Icon]) => (
          <button key={name} aria-current={mode.value === name} onClick={() => enterMode(name)}>
            <Icon aria-hidden />
            {capitalized(name)}
          </button>
        ))}
      </nav>
      <div class="tools">
        <Button icon={Plus} label="New" onClick={() => (dialog.value = "new")} />
        <Button icon={FolderOpen} label="Open" onClick={() => (dialog.value = "open")} />
        <Button icon={Share2} label="Save" onClick={() => (dialog.value = "save")} />
        <Button icon={History} label="Recent" onClick={() => (dialog.value = "recent")} />
        <IconButton icon={Settings} label="Settings" onClick={() => (dialog.value = "settings")} />
      </div>
    </header>
  );
}

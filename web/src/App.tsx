import { Board } from "./board/Board";
import { aspect } from "./board/camera";
import { onBoard, standIn } from "./board/viewpoint";
import { GamesDialog } from "./dialogs/GamesDialog";
import { NewDialog } from "./dialogs/NewDialog";
import { OpenDialog } from "./dialogs/OpenDialog";
import { RecentDialog } from "./dialogs/RecentDialog";
import { SaveDialog } from "./dialogs/SaveDialog";
import { SettingsDialog } from "./dialogs/SettingsDialog";
import { DrillHeading, DrillPanel } from "./drill/DrillPanel";
import * as drill from "./drill/attempt";
import * as analyse from "./modes/analyse";
import * as play from "./modes/play";
import * as review from "./modes/review";
import { draft, setupScene } from "./modes/setup";
import * as solve from "./modes/solve";
import { AnalysePanel } from "./panels/AnalysePanel";
import { PlayPanel } from "./panels/PlayPanel";
import { ReviewPanel } from "./panels/ReviewPanel";
import { SetupPanel } from "./panels/SetupPanel";
import { SolvePanel } from "./panels/SolvePanel";
import { Header } from "./parts/Header";
import { Heading } from "./parts/Heading";
import { Notices } from "./parts/Notices";
import { WinBar } from "./parts/WinBar";
import { dialog } from "./state/dialog";
import { pendingChanges } from "./state/pending";
import { mode } from "./state/study";

const MODES = {
  play: { scene: play.scene, Panel: PlayPanel },
  analyse: { scene: analyse.scene, Panel: AnalysePanel },
  review: { scene: review.scene, Panel: ReviewPanel },
  solve: { scene: solve.scene, Panel: SolvePanel },
  drill: { scene: drill.scene, Panel: DrillPanel },
};

const DIALOGS = {
  new: NewDialog,
  open: OpenDialog,
  games: GamesDialog,
  save: SaveDialog,
  recent: RecentDialog,
  settings: SettingsDialog,
};

export function App() {
  const Panel = draft.value ? SetupPanel : MODES[mode.value].Panel;
  const Dialog = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      <Header />
      <main>
        <Stage />
        <div class="side">
          {standIn.value ? <DrillHeading /> : <Heading />}
          <div class="panel" key={mode.value}>
            <Panel />
          </div>
          <Notices />
        </div>
      </main>
      {Dialog && <Dialog />}
      <data hidden data-testid="pending-changes" value={pendingChanges} />
    </>
  );
}

function Stage() {
  const scene = draft.value ? setupScene(draft.value) : MODES[mode.value].scene.value;
  return (
    <div class="stage" style={{ "--aspect": aspect(onBoard.value.view.grid) }}>
      <div class="table">
        <WinBar />
        <Board key={onBoard.value.key} scene={scene} />
      </div>
    </div>
  );
}

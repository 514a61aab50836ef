import { Crosshair, Minus, Plus } from "lucide-preact";
import { t } from "../language";
import { IconButton } from "../parts/controls";
import { canPan } from "./camera";
import { ZOOM_STEP, camera, look, onBoard, zoom } from "./viewpoint";

/** They stand off the board, where they hide no point. */
export function Zoom() {
  if (!canPan(onBoard.value.view.grid, camera.value)) return null;
  return (
    <div class="zoom">
      <IconButton repeats icon={Plus} label={t("board.zoomIn")} onClick={() => zoom(ZOOM_STEP)} />
      <IconButton
        repeats
        icon={Minus}
        label={t("board.zoomOut")}
        onClick={() => zoom(1 / ZOOM_STEP)}
      />
      <IconButton icon={Crosshair} label={t("board.resetView")} onClick={() => look()} />
    </div>
  );
}

// The board as it is shown, as a PNG file.

import style from "../style/board.css?inline";

const PIXELS = 1600;

export async function boardPicture(): Promise<Blob> {
  const shown = document.querySelector<SVGSVGElement>("#drawing");
  if (!shown) throw new Error("no board is shown");
  const { width, height } = shown.viewBox.baseVal;
  const scale = PIXELS / Math.max(width, height);
  const canvas = new OffscreenCanvas(Math.round(scale * width), Math.round(scale * height));

  // Out of the page it has no style sheet, and no size.
  const copy = shown.cloneNode(true) as SVGSVGElement;
  copy.querySelector(".aim")?.remove();
  copy.querySelector(".newest")?.removeAttribute("class");
  copy.appendChild(document.createElementNS(copy.namespaceURI, "style")).textContent = style;
  copy.setAttribute("width", String(canvas.width));
  copy.setAttribute("height", String(canvas.height));

  const image = new Image();
  const svg = new XMLSerializer().serializeToString(copy);
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob({ type: "image/png" });
}

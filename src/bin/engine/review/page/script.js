"use strict";

const LINES = { better: "The better line", refutation: "The win it allows" };

const byId = (id) => document.getElementById(id);
const rows = [...document.querySelectorAll("tbody tr")];
const layers = new Map([...document.querySelectorAll("[data-layer]")].map((it) => [it.dataset.layer, it]));
const numbersOf = (kind) => rows.flatMap((row, index) => (row.classList.contains(kind) ? [index + 1] : []));

// How many moves are on the board, which of the last one's lines is drawn over them, and how far.
let [shown, line, length] = [0, null, 0];

function display(element, isVisible) {
  element.style.display = isVisible ? "inline" : "none";
}

/** Scrolls `box` alone, and only if `element` is not in view. */
function reveal(element, box) {
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.top < outer.top + 30 || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
  if (inner.left < outer.left || inner.right > outer.right + 1) box.scrollLeft += inner.left - outer.left - outer.width / 2;
}

function show(number, wantedLine = null, wantedLength = 1) {
  rows[shown - 1]?.classList.remove("now");
  [shown, line] = [Math.min(Math.max(number, 0), rows.length), wantedLine];
  const stones = [...(layers.get(`${line} ${shown}`)?.children ?? [])];
  length = Math.min(wantedLength, stones.length);
  stones.forEach((stone, index) => display(stone, index < length));

  // The better line is played in place of the move.
  const played = line === "better" ? shown - 1 : shown;
  for (const [name, layer] of layers) {
    const [kind, of] = name.split(" ");
    if (of) display(layer, kind === "move" ? +of <= played : kind === (line ?? "marks") && +of === shown);
  }
  for (const id of Object.keys(LINES)) {
    byId(id).disabled = !layers.has(`${id} ${shown}`);
    byId(id).setAttribute("aria-pressed", line === id);
  }
  const row = rows[shown - 1];
  row?.classList.add("now");
  byId("now").setAttribute("transform", `translate(${shown})`);
  byId("caption").textContent = line
    ? `${LINES[line]}, move ${length} of ${stones.length}. The arrows step through it.`
    : (row?.dataset.caption ?? "The start. Step with the buttons or the arrow keys.");
  reveal(row, byId("list"));
  reveal(stones[length - 1] ?? layers.get(`move ${shown}`), byId("board"));
}

const faults = numbersOf("fault");
const steps = {
  first: () => (line ? show(shown, line) : show(0)),
  back: () => (line ? show(shown, length > 1 ? line : null, length - 1) : show(shown - 1)),
  forward: () => (line ? show(shown, line, length + 1) : show(shown + 1)),
  last: () => (line ? show(shown, line, Infinity) : show(rows.length)),
  fault: () => show(faults.find((number) => number > shown) ?? faults[0]),
};
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };

for (const [id, step] of Object.entries(steps)) byId(id).onclick = step;
for (const id of Object.keys(LINES)) byId(id).onclick = () => show(shown, line === id ? null : id);
rows.forEach((row, index) => (row.onclick = () => show(index + 1)));
byId("fault").disabled = faults.length === 0;
byId("graph").onclick = (event) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  show(Math.round((rows.length * (event.clientX - left)) / width));
};
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});

// A large board scrolls, rather than shrink until it cannot be read.
const picture = byId("board").firstElementChild;
if (picture.width.baseVal.value > 1100) picture.style.width = `${0.7 * picture.width.baseVal.value}px`;
show(numbersOf("losing")[0] ?? rows.length);

const PITCH = 20;
// The most points that are drawn along a side of the unbounded board.
const WIDEST = 40;
const GRAPH = { left: 42, right: 10, top: 8, height: 140 };

const byId = (id) => document.getElementById(id);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const other = (color) => (color === "black" ? "white" : "black");
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const total = game.moves.length;

// How many moves are on the board, which of the last one's lines is drawn over them, and how far.
let shown = 0;
let variation = null;
let imagined = 0;

function add(parent, tag, attributes, text = "") {
  const child = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return parent.appendChild(child);
}

// The first and the last coordinate to draw along an axis.
function span(axis) {
  if (game.sides) return [0, game.sides[axis] - 1];
  const values = (steps) => steps.filter((step) => step.point).map((step) => step.point[axis]);
  const lines = game.moves.flatMap((move) => [...(move.betterLine ?? []), ...(move.refutation ?? [])]);
  const all = values([...game.setup, ...game.moves, ...lines]).sort((a, b) => a - b);
  const [low, high] = [(all[0] ?? 0) - 2, (all.at(-1) ?? 0) + 2];
  if (high - low < WIDEST) return [low, high];
  const focus = values(game.moves.slice(0, Math.max(shown, 1))).at(-1) ?? low;
  const first = clamp(focus - WIDEST / 2, low, high - WIDEST);
  return [first, first + WIDEST];
}

function drawBoard() {
  const board = byId("board");
  const [[left, right], [top, bottom]] = [span(0), span(1)];
  const columnLabel = (x) => (game.isLettered ? String.fromCharCode(97 + x) : `${x}`);
  const rowLabel = (y) => game.rowLabels[y] ?? `${y}`;
  const gutter = 14 + 6 * Math.max(rowLabel(top).length, rowLabel(bottom).length, 2);
  const toX = (x) => gutter + (x - left) * PITCH;
  const toY = (y) => 26 + (y - top) * PITCH;
  board.replaceChildren();
  board.setAttribute("viewBox", `0 0 ${toX(right) + 16} ${toY(bottom) + 16}`);

  const labelStep = Math.max(columnLabel(left).length, columnLabel(right).length) > 3 ? 5 : 1;
  for (const x of range(left, right)) {
    add(board, "path", { class: "grid", d: `M${toX(x)} ${toY(top)}V${toY(bottom)}` });
    if (x % labelStep === 0) add(board, "text", { x: toX(x), y: 9 }, columnLabel(x));
  }
  for (const y of range(top, bottom)) {
    add(board, "path", { class: "grid", d: `M${toX(left)} ${toY(y)}H${toX(right)}` });
    add(board, "text", { x: gutter / 2 - 4, y: toY(y) }, rowLabel(y));
  }

  const isInView = (point) => clamp(point[0], left, right) === point[0] && clamp(point[1], top, bottom) === point[1];
  const stone = (point, color, text, kind = "") => {
    if (!point || !isInView(point)) return;
    const [x, y] = [toX(point[0]), toY(point[1])];
    add(board, "circle", { cx: x, cy: y, r: 9, class: `${color} ${kind}` });
    add(board, "text", { x, y, class: color }, text);
  };
  const move = game.moves[shown - 1];
  const wins = (point) => shown === total && game.winningRow.some((it) => `${it}` === `${point}`);
  const played = game.moves.slice(0, variation === "betterLine" ? shown - 1 : shown);
  for (const step of game.setup) stone(step.point, step.color, "", wins(step.point) ? "marked" : "");
  played.forEach((step, ply) => {
    stone(step.point, step.color, ply + 1, step === move || wins(step.point) ? "marked" : "");
  });
  if (variation) {
    const first = variation === "betterLine" ? move.color : other(move.color);
    const line = move[variation].slice(0, imagined);
    line.forEach(({ point }, i) => stone(point, i % 2 ? other(first) : first, i + 1, "imagined"));
  } else if (move?.better) {
    stone(move.betterLine[0].point, "", "", "better");
  }
  const forbidden = variation ? move[variation][imagined - 1].forbidden : game.forbidden[shown];
  for (const [x, y] of forbidden.filter(isInView)) {
    add(board, "path", { class: "forbidden", d: `M${toX(x) - 4} ${toY(y) - 4}l8 8m0 -8l-8 8` });
  }
}

const graphWidth = () => byId("graph").getBoundingClientRect().width - GRAPH.left - GRAPH.right;

function drawGraph() {
  const graph = byId("graph");
  const width = graphWidth();
  const toX = (number) => GRAPH.left + (width * number) / total;
  const toY = (share) => GRAPH.top + GRAPH.height * (1 - share);
  const judged = range(1, total).filter((number) => game.moves[number - 1].chances);
  const share = (number) => game.moves[number - 1].share;
  const start = toX(judged[0] - 1);
  const curve = judged.map((number) => `L${toX(number)} ${toY(share(number))}`).join("");
  graph.replaceChildren();
  add(graph, "path", { class: "white", d: `M${start} ${toY(0)}V${toY(1)}H${toX(total)}V${toY(0)}Z` });
  add(graph, "path", { class: "black", d: `M${start} ${toY(0)}V${toY(share(judged[0]))}${curve}V${toY(0)}Z` });
  add(graph, "path", { class: "even", d: `M${toX(0)} ${toY(0.5)}H${toX(total)}` });
  add(graph, "path", { class: "now", d: `M${toX(shown)} ${toY(0)}V${toY(1)}` });
  for (const percent of [0, 50, 100]) add(graph, "text", { x: 19, y: toY(percent / 100) }, `${percent}%`);
  const tick = [1, 2, 5, 10, 25, 100, 500].find((step) => (width * step) / total > 36) ?? 2500;
  for (let number = tick; number <= total; number += tick) {
    add(graph, "text", { x: toX(number), y: toY(0) + 14 }, number);
  }
  for (const number of judged.filter((number) => game.moves[number - 1].comment)) {
    add(graph, "circle", { cx: toX(number), cy: toY(share(number)), r: number === game.losingMove ? 6 : 3.5 });
  }
}

function caption(move) {
  if (!move) return "The start. Step with the buttons or the arrow keys.";
  if (variation) {
    const [title, line] = [variation === "betterLine" ? "The better line" : "The win it allows", move[variation]];
    return `${title}, move ${imagined} of ${line.length}: ${line[imagined - 1].name}. The arrows step through it.`;
  }
  const sentences = [
    `Move ${shown}: ${move.color} plays ${move.name}`,
    move.chances && `Black ${move.chances[0]}, white ${move.chances[1]}`,
    shown === game.losingMove && "This move lost the game",
    move.comment && move.comment[0].toUpperCase() + move.comment.slice(1),
    move.better && `Better: ${move.better}`,
  ];
  return sentences.filter(Boolean).map((text) => (text.endsWith(".") ? text : `${text}.`)).join(" ");
}

const rows = game.moves.map((move, ply) => {
  const row = add(document.querySelector("tbody"), "tr", { class: ply + 1 === game.losingMove ? "losing" : "" });
  const cells = [ply + 1, `${move.color} ${move.name}`, move.chances?.[0], move.better, move.comment];
  for (const text of cells) add(row, "td", {}, text ?? "");
  row.onclick = () => show(ply + 1);
  return row;
});

function show(number, line = null, length = 1) {
  rows[shown - 1]?.classList.remove("now");
  [shown, variation] = [clamp(number, 0, total), line];
  const [move, row, list] = [game.moves[shown - 1], rows[shown - 1], byId("list")];
  imagined = line ? Math.min(length, move[line].length) : 0;
  drawBoard();
  drawGraph();
  byId("caption").textContent = caption(move);
  for (const id of ["betterLine", "refutation"]) {
    byId(id).disabled = !move?.[id]?.length;
    byId(id).setAttribute("aria-pressed", variation === id);
  }
  row?.classList.add("now");
  const offset = (row?.offsetTop ?? 0) - list.scrollTop;
  if (offset < 40 || offset > list.clientHeight - 60) list.scrollTop += offset - list.clientHeight / 2;
}

const faults = range(1, total).filter((number) => game.moves[number - 1].comment);
const steps = {
  first: () => (variation ? show(shown, variation) : show(0)),
  back: () => (variation ? show(shown, imagined > 1 ? variation : null, imagined - 1) : show(shown - 1)),
  forward: () => (variation ? show(shown, variation, imagined + 1) : show(shown + 1)),
  last: () => (variation ? show(shown, variation, Infinity) : show(total)),
  fault: () => show(faults.find((number) => number > shown) ?? faults[0]),
};
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };

for (const [id, step] of Object.entries(steps)) byId(id).onclick = step;
for (const id of ["betterLine", "refutation"]) byId(id).onclick = () => show(shown, variation === id ? null : id);
byId("fault").disabled = faults.length === 0;
byId("graph").onclick = (event) => {
  const x = event.clientX - byId("graph").getBoundingClientRect().left - GRAPH.left;
  show(Math.round((total * x) / graphWidth()));
};
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
addEventListener("resize", drawGraph);
show(game.losingMove ?? total);

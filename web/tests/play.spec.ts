import { expect, test, type Pentad } from "./pentad";

test("a game has answers, hints and a way back, and ends in its review @both", async ({
  pentad,
}) => {
  await pentad.visit();
  await pentad.press("c2");
  await expect(pentad.at("2,13", ".stone.black")).toBeVisible();
  await expect(pentad.stones).toHaveCount(2);
  await expect(pentad.board.locator(".newest .white")).toBeVisible();

  await pentad.click("Hint");
  await pentad.sees(/In your place Pentad plays [a-o]\d+/);
  await expect(pentad.board.locator(".hint")).toHaveCount(1);
  await pentad.click("Take back");
  await expect(pentad.stones).toHaveCount(0);
  await expect(pentad.board.locator(".hint")).toHaveCount(0);

  await pentad.press("h8");
  await expect(pentad.stones).toHaveCount(2);
  await pentad.click("Resign");
  await pentad.sees("You resigned after 2 moves");
  await pentad.reload();
  await pentad.sees("You resigned after 2 moves");
  expect(await pentad.sgf()).toMatch(/PB\[Player]PW\[Pentad level 4]RE\[W\+R]\(;B\[hh]/);
  await pentad.click("Review this game");
  await expect(pentad.page.getByRole("img", { name: /for 2 of 2 moves/ })).toBeVisible();
});

test("a winning row is marked", async ({ pentad }) => {
  await pentad.visit("moves=h8a1i8a3j8a5k8a7");
  await pentad.click("Play", "Play on from here");
  await pentad.sees("Your move");
  await pentad.press("l8");
  await pentad.sees("You win!");
  await expect(pentad.board.locator(".winning-row")).toHaveCount(1);
});

test("renju marks and refuses a forbidden point, and allows a pass", async ({ pentad }) => {
  await pentad.visit("rule=renju&moves=f8a1g8c1h6e1h7o15");
  await pentad.click("Play on");
  await pentad.sees("Your move");
  await expect(pentad.at("7,7", ".forbidden")).toHaveCount(1);
  await pentad.press("h8");
  await expect(pentad.alert).toContainText("h8 is forbidden");
  await expect(pentad.stones).toHaveCount(8);
  await pentad.click("Pass");
  await expect(pentad.page.getByRole("region", { name: "Moves" })).toContainText(/9pass10/);
});

test("a move that is taken back is never answered", async ({ pentad }) => {
  await pentad.visit();
  await pentad.newGame({ Level: "7 · Full strength", "Time for a move": "60 s" });
  await pentad.press("h8");
  await pentad.sees("Pentad is thinking");
  await pentad.click("Take back");
  await pentad.sees("Your move");
  // The hint waits for the search before it, so that has ended, and well before its minute.
  await pentad.click("Hint");
  await pentad.sees("In your place");
  await expect(pentad.stones).toHaveCount(0);
});

test("Tic-Tac-Toe cannot be won @both", async ({ pentad, page }) => {
  await pentad.visit();
  await pentad.newGame({ Board: "Tic-Tac-Toe" }, "White");
  const prompt = page.getByRole("heading", { name: /Your move|A draw|Pentad wins|You win/ });
  for (let count = 1; ; count += 2) {
    await expect(pentad.stones).toHaveCount(count);
    if ((await prompt.innerText()) !== "Your move") break;
    const taken = await pentad.board.locator("[data-point]").evaluateAll(pointsOf);
    const free = [4, 0, 2, 6, 8, 1, 3, 5, 7].map((at) => [at % 3, Math.floor(at / 3)] as const);
    const [x = 0, y = 0] = free.find((it) => !taken.includes(it.join())) ?? [];
    const side = (await pentad.board.boundingBox())?.width ?? 0;
    const position = { x: (side * (x + 0.5)) / 3, y: (side * (y + 0.5)) / 3 };
    await (pentad.isTouch ? pentad.board.tap({ position }) : pentad.board.click({ position }));
  }
  await expect(prompt).toHaveText(/A draw|Pentad wins/);
});

test("the unbounded board pans and zooms without placing a stone", async ({ pentad, page }) => {
  await pentad.visit();
  await pentad.newGame({ Board: "Unbounded" });
  const [from, to] = [await pentad.locate("6,1"), await pentad.locate("-6,1")];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  const labels = pentad.board.locator(".labels text");
  const before = await labels.count();
  await page.mouse.wheel(0, -150);
  await expect.poll(() => labels.count()).toBeLessThan(before);
  await pentad.press("12,-2");
  await expect(pentad.at("12,-2", ".black")).toBeVisible();
  await expect(pentad.stones).toHaveCount(2);
});

test("a board that is not allowed is refused with the reason", async ({ pentad, page }) => {
  await pentad.visit();
  await pentad.click("New");
  await pentad.choose("Board", "Another size");
  await page.getByLabel("Size").fill("33");
  await pentad.click("Start");
  await expect(pentad.alert).toContainText("each side must be from 3 to 32");
  await page.getByLabel("Size").fill("9x7");
  await pentad.click("Start");
  await pentad.sees("9×7 Freestyle");
});

test("an opening rule refuses a stone outside its square, and is saved", async ({ pentad }) => {
  await pentad.visit();
  await pentad.newGame({ Rule: "Renju", "Opening rule": "RIF" });
  await pentad.press("a1");
  await expect(pentad.alert).toContainText("Stone 1 must lie on the centre");
  for (const [count, point] of ["h8", "i9", "f6"].entries()) {
    await pentad.press(point);
    await expect(pentad.stones.nth(count)).toBeVisible();
  }
  await pentad.sees("Suisei (I13)");
  await settle(pentad, "RIF");
  expect(await pentad.sgf()).toMatch(/1 rif 7,7 8,6 5,9 .*offer=.* keep=/);
});

const pointsOf = (nodes: Element[]) => nodes.map((node) => node.getAttribute("data-point") ?? "");
const nameOf = ([x = 0, y = 0]: number[]) => `${"abcdefghijklmno"[x] ?? ""}${15 - y}`;

/** Takes the player's steps by what the page asks for, until the opening is over. */
async function settle(pentad: Pentad, rule: string) {
  const turn = pentad.page.getByRole("region", { name: "Turn" });
  for (;;) {
    await expect(turn.getByRole("heading")).toHaveText(/Your/);
    if (!(await turn.getByText(rule, { exact: true }).isVisible())) return;
    const asked = (await turn.getByRole("list").innerText()).toLowerCase();
    const before = await pentad.page.getByRole("main").innerText();
    const drawn = await pentad.board.locator("[data-point]").evaluateAll(pointsOf);
    const isFree = (point: number[]) => !drawn.includes(point.join());
    if (asked.includes("declare how many")) await pentad.click("Declare");
    else if (asked.includes("keep one")) {
      const [offer = ""] = await pentad.ghosts.locator("..").evaluateAll(pointsOf);
      await pentad.press(nameOf(offer.split(",").map(Number)));
    } else if (asked.includes("place stone")) {
      const near = [
        [7, 7],
        [7, 6],
        [8, 6],
        [8, 8],
        [6, 7],
        [9, 7],
        [5, 5],
      ];
      await pentad.press(nameOf(asked.includes("outside") ? [1, 1] : (near.find(isFree) ?? [])));
    } else {
      // These lie in one eighth of the board, so no two are twins.
      const count = Number(/pick (\d+)/.exec(asked)?.[1]);
      for (let x = 0; x < count; x++) await pentad.press(nameOf([2 + (x % 4), x >> 2]));
      await pentad.click(/^Offer \(/);
    }
    await expect(pentad.page.getByRole("main")).not.toHaveText(before, { useInnerText: true });
  }
}

for (const [rule, opener] of [
  ["Swap", "You"],
  ["Swap2", "Pentad"],
  ["Swap after one", "Pentad"],
  ["Pro", "You"],
  ["Long Pro", "Pentad"],
  ["Yamaguchi", "You"],
  ["Soosõrv-8", "Pentad"],
  ["Taraguchi-10", "You"],
] as const) {
  test(`${rule} is guided to its end, opened by ${opener.toLowerCase()}`, async ({ pentad }) => {
    await pentad.visit();
    await pentad.newGame({ Rule: "Renju", "Opening rule": rule }, opener);
    await settle(pentad, rule);
    await pentad.sees("Your move");
    expect(await pentad.stones.count()).toBeGreaterThanOrEqual(2);
  });
}

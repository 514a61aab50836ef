// A short tour of the page in the browsers that the main tests do not run in.

import { test } from "@playwright/test";
import { join } from "node:path";
import { preview, type PreviewServer } from "vite";
import { BROWSERS, freePort } from "./drivers";
import { Player } from "./player";

let server: PreviewServer;

test.beforeAll(async () => {
  server = await preview({
    configFile: false,
    root: join(import.meta.dirname, ".."),
    preview: { host: "127.0.0.1", port: await freePort() },
  });
});
test.afterAll(() => server.close());

for (const name of ["Firefox", "WebKit"] as const) {
  test.describe(name, () => {
    let player: Player;

    test.beforeAll(async () => {
      player = new Player(await BROWSERS[name](), server.resolvedUrls?.local[0] ?? "");
    });
    test.afterAll(() => player.driver.close());

    test("a game is played, and is still there after a reload", async () => {
      await player.visit();
      await player.press("c2");
      await player.hasStones(2);
      await player.click("Resign");
      await player.sees(/You resigned after 2 moves/);
      await player.visit();
      await player.sees(/You resigned after 2 moves/);
      await player.counts('[data-point="2,13"] > .stone.black', 1);
    });

    test("a position is analysed, and a move in it is kept", async () => {
      await player.visit("rule=renju&moves=h8h9i9");
      await player.sees(/Kagetsu/);
      await player.counts("ol.lines > li", 3);
      await player.press("a1");
      await player.hasStones(4);
      await player.counts(".board .best", 1);
      await player.visit();
      await player.hasStones(4);
    });

    test("a game is reviewed", async () => {
      await player.visit("moves=h8h7i8i9j8a15k8l8g8");
      await player.click("Review");
      await player.choose("Quick");
      await player.sees(/White lost the game with move \d/);
    });

    test("a win is solved, and holds against a defence", async () => {
      await player.visit("black=f8+g8+h6+h7&white=a1+c1");
      await player.click("Solve");
      await player.click("Find a VCT");
      await player.sees(/Black wins by threats/);
      await player.click("Try to defend");
      await player.hasStones(7);
      await player.press("o15");
      await player.hasStones(9);
    });

    test("a long search stops when its move is taken back", async () => {
      await player.visit();
      await player.read(() => {
        localStorage.setItem("pentad.settings.1", '{"level":7,"seconds":60}');
      });
      await player.visit("moves=h8i9");
      await player.click("Play on");
      await player.sees(/Your move/);
      await player.press("j7");
      await player.sees(/Pentad is thinking/);
      await player.click("Take back");
      // The hint waits for the search before it, so that has ended, and well before its minute.
      await player.click("Hint");
      await player.sees(/In your place/, 50_000);
      await player.hasStones(2);
    });
  });
}

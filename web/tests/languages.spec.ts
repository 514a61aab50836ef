import { expect, test } from "./pentad";
import { watchRequests } from "./requests";

for (const [locale, language, opening, foul] of [
  ["zh-CN", "zh-Hans", "花月", "黑方三三禁手，白方胜"],
  ["zh-HK", "zh-Hant", "花月", "黑方三三禁手，白方勝"],
  ["ja-JP", "ja", "花月", "三三禁で白の勝ち"],
  ["ko-KR", "ko", "화월", "삼삼 금수로 백 승"],
  ["ru-RU", "ru", "Кагэцу", "вилка 3×3"],
  ["vi-VN", "vi", "Hoa Nguyệt", "đôi ba"],
  ["fi-FI", "en", "Kagetsu", "double three"],
] as const) {
  test.describe(() => {
    test.use({ locale });

    test(`a browser in ${locale} gets ${language} alone, and every mode fits @phone`, async ({
      pentad,
      page,
      context,
    }) => {
      const requested = watchRequests(context);
      await pentad.restEngine();
      await pentad.visit("rule=renju&moves=h8h9i9");
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await pentad.sees(opening);
      await pentad.visit("rule=renju&moves=f8a1g8c1h6e1h7o15h8");
      await pentad.sees(foul);
      const loaded = [...requested].filter((file) => file.startsWith("languages/"));
      expect(loaded).toEqual(language === "en" ? [] : [`languages/${language}.js`]);

      const check = async () => {
        await pentad.stored();
        expect(await page.locator("#app").innerText()).not.toMatch(/{{|\b[a-z]+\.[a-z]+\b/);
        expect(await pentad.tooWide()).toEqual([]);
      };
      for (const mode of await page.getByRole("navigation").getByRole("button").all()) {
        await mode.click();
        await check();
      }
      for (const tool of (await page.locator(".tools button").all()).slice(2)) {
        await tool.click();
        await check();
        await page.keyboard.press("Escape");
      }
    });
  });
}

test.describe(() => {
  test.use({ locale: "ru", viewport: { width: 640, height: 360 } });

  test("the longest words fit the narrowest panel @phone", async ({ pentad }) => {
    await pentad.visit("rule=renju&moves=h8h7i8i9j8a15");
    for (const [buttons, text] of [
      [["Разбор"], "Форсированно проигрывает"],
      [["Решение", "Найти VCF"], "Сохранить доказательство"],
      [["Игра", "Играть отсюда"], "Подсказка"],
    ] as const) {
      await pentad.click(...buttons);
      await pentad.sees(text);
      expect(await pentad.tooWide()).toEqual([]);
    }
  });
});

test("the language is changed in Settings, and stays", async ({ pentad, page }) => {
  await pentad.visit("moves=h8i9");
  await pentad.click("Settings");
  await pentad.choose("Language", "Русский");
  await pentad.click("Закрыть");
  await pentad.reload();
  await pentad.click("Недавние");
  await expect(page.getByRole("dialog")).toContainText(/Позиция по ссылке.*2 хода/);
});

test("a language that cannot be loaded says so, and changes nothing", async ({
  pentad,
  context,
}) => {
  await context.route("**/languages/*", (route) => route.abort());
  await pentad.visit();
  await pentad.click("Settings");
  await pentad.choose("Language", "日本語");
  await expect(pentad.alert).toHaveText("That language could not be loaded.");
});

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { hostileShop } from "./support/hostile.js";
import { findProgram } from "./support/programs.js";

const executablePath = findProgram("chromium", "google-chrome", "chromium-browser");

test.skipIf(!executablePath)(
  "the page shows, filters and searches in a browser, and loads and runs nothing else",
  async () => {
    const shop = hostileShop();
    await shop.drift(["check", "--format", "html", "--output", "report.html"]);
    const browser = await chromium.launch({
      executablePath,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const events = [];
    for (const name of ["request", "dialog", "pageerror", "console"]) page.on(name, () => events.push(name));
    await page.goto(pathToFileURL(shop.path("report.html")).href);
    const titles = () => page.locator("main > details:visible summary b").allTextContents();

    expect(await page.locator("h1").textContent()).toBe("drift: 1 error");
    expect(await page.locator("ins:visible").first().textContent()).toContain(
      "</pre><script>alert(1)</script>",
    );
    expect(await titles()).toEqual(["장바구니 검사", "fine.md"]);

    await page.getByRole("searchbox").fill("kiosk");
    expect(await titles()).toEqual(["fine.md"]);
    await page.locator("summary:visible").click();
    await page.getByText("public class Kiosk").first().waitFor();
    await page.getByRole("searchbox").fill("");
    await page.getByRole("button", { name: /계산대/ }).click();
    expect(await titles()).toEqual(["장바구니 검사"]);
    await page.getByRole("button", { name: "1 fresh", exact: true }).click();
    expect(await titles()).toEqual([]);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    expect(events).toEqual(["request"]);
  },
);

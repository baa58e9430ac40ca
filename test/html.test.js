import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { render } from "../src/index.ts";
import { hostileShop } from "./support/hostile.js";
import { findProgram } from "./support/programs.js";
import { fence, Project, pinned } from "./support/project.js";

const executablePath = findProgram("chromium", "google-chrome", "chromium-browser");

const LOCKER = "src/Locker.java";
const LOCKER_CODE = `class Locker {
  int open(int code) {
    if (code < 1000) return refuse("too short");
    return release(code);
  }

  int fee(int hours) {
    return hours * 300;
  }

  void wipe() {
    slots.clear( );
  }
}
`;

/** Three commits break pinned documents in two folders, and respace a line that still holds. */
function lockers() {
  const project = Project.with({ [LOCKER]: LOCKER_CODE });
  const page = (body) => pinned(project.first, body);
  project.git("remote", "add", "origin", "https://ci:hunter2@git.example.com/depot/lockers.git");
  project.commit({
    "guide/fees.md": page("# Fees\n\nAn hour costs 300, says Locker.java:8. See also `Tariff`."),
    "guide/staff/all.md": page(
      "# Staff\n\nShort codes fail at Locker.java:3.\n\nPrices are at Locker.java:8.\n\nA wipe is at Locker.java:12.",
    ),
    "notes/open.md": page(
      `# Wiping\n\nA wipe does this:\n${fence("java", "void wipe() {", "  slots.clear();", "}")}`,
    ),
  });
  project.write({ [LOCKER]: ["clear( )", "clear()"] });
  project.commit({ [LOCKER]: ["  void wipe", "\n  void wipe"] }, "Tidy");
  project.commit({ [LOCKER]: ["300", "450"] }, "Raise the fee");
  project.commit({ [LOCKER]: ["code < 1000", "code < 1000 || isFull()"] }, "Refuse when full");
  return project;
}

describe.skipIf(!executablePath)("the page", () => {
  let browser;
  beforeAll(async () => {
    const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
    browser = await chromium.launch({ executablePath, args });
  });
  afterAll(() => browser.close());

  async function open(report, { hash = "", viewport, ...options } = {}) {
    const file = new Project().write({ "page.html": render(report, "html", options) }).path("page.html");
    const page = await browser.newPage({ viewport });
    onTestFinished(() => page.close());
    const events = [];
    for (const name of ["request", "dialog", "pageerror", "console"]) page.on(name, () => events.push(name));
    await page.goto(pathToFileURL(file).href + hash);
    const texts = (selector) => page.locator(selector).allTextContents();
    const expectTexts = (selector, wanted) => expect.poll(() => texts(selector)).toEqual(wanted);
    return { page, events, texts, expectTexts };
  }

  test("counts what the JSON counts, and ranks documents by their errors", async () => {
    const report = await lockers().check();
    const { page, texts } = await open(report);
    const { error, warning, drifted, unresolved } = report.totals;
    expect([error, warning, drifted, unresolved]).toEqual([3, 1, 2, 1]);
    expect(await texts("h1, output")).toEqual(["3 errors, 1 warning", "3 errors, 1 warning in 2 documents"]);
    expect(await page.locator("[data-level=error]").count()).toBe(error);
    expect(await page.locator("[data-level=warning]").count()).toBe(warning);
    expect(await texts(".tile")).toEqual(["3 documents", "2 drifted", "1 fresh"]);
    expect(await texts(".title")).toEqual(["Staff", "Fees"]);
    expect(await texts("blockquote")).toContain("An hour costs 300, says Locker.java:8. line 6");
  });

  test.each(["#level=any", "#view=holding"])('at %s, "Now" is the file', async (hash) => {
    const project = lockers();
    const { page } = await open(await project.check(), { hash });
    const rows = await page
      .locator("figure.after .line")
      .evaluateAll((lines) => lines.map(({ children }) => [...children].map((cell) => cell.textContent)));
    const lines = project.read(LOCKER).split("\n");
    expect(rows.length).toBeGreaterThan(0);
    expect(rows.map(([, text]) => text.trim())).toEqual(rows.map(([number]) => lines[number - 1].trim()));
  });

  test('has no "Now" where a stored report lacks the code at the head', async () => {
    const report = await lockers().check();
    for (const { head } of report.documents.flatMap(({ citations }) => citations))
      if (head) Object.assign(head, { code: undefined, sameCode: undefined });
    const { texts } = await open(report, { hash: "#view=holding" });
    expect(await texts("figcaption b")).toEqual(["Then"]);
  });

  test("filters findings, marks matches, and keeps the view through a reload and Back", async () => {
    const { page, expectTexts } = await open(await lockers().check());
    await page.locator(".row", { hasText: "staff/" }).click();
    await page.locator(".row", { hasText: "code-changed" }).click();
    await expectTexts("article h3 small", ["code-changed"]);
    await page.getByRole("searchbox").pressSequentially("prices");
    await expectTexts("mark", ["Prices"]);

    await page.reload();
    await expectTexts("output, mark", ["1 error in 1 document", "Prices"]);
    expect(await page.getByRole("searchbox").inputValue()).toBe("prices");

    await page.goBack();
    await expectTexts(".chosen, mark", ["guide/staff ×", "code-changed ×"]);
    expect(await page.getByRole("searchbox").inputValue()).toBe("");
    await page.goBack();
    await expectTexts("output", ["2 errors, 1 warning in 1 document"]);

    await page.locator(".group > summary").click();
    await page.waitForFunction(() => history.state?.opened);
    await page.reload();
    expect(await page.locator(".group[open]").count()).toBe(0);
  });

  test("opens by commit if asked to, and sums up what is unresolved", async () => {
    const { page, texts, expectTexts } = await open(await lockers().check(), { groupBy: "commit" });
    expect(await texts(".title")).toEqual(["Raise the fee", "Refuse when full", "No commit named"]);
    await page.getByRole("link", { name: "Unresolved 1" }).click();
    await expectTexts("article > code", ["Tariff"]);
    expect((await texts(".title"))[0]).not.toContain("Tariff");
  });

  test("links to the document, the code and the commit, without credentials", async () => {
    const project = lockers();
    const { page, texts } = await open(await project.check());
    const [web, head] = ["https://git.example.com/depot/lockers", project.git("rev-parse", "HEAD")];
    expect(await texts(".masthead span")).toEqual([`depot/lockers at ${head.slice(0, 7)}`]);
    expect(await page.locator("a[target]").evaluateAll((links) => links.map(({ href }) => href))).toEqual(
      expect.arrayContaining([
        `${web}/blob/${head}/guide/fees.md?plain=1#L6`,
        `${web}/blob/${project.first}/${LOCKER}#L8`,
        `${web}/blob/${head}/${LOCKER}#L8`,
        `${web}/commit/${head}`,
      ]),
    );
    expect(await page.content()).not.toContain("hunter2");
  });

  test("tells suspect, mended and record documents apart", async () => {
    const report = await lockers().check();
    const [fees, staff, notes] = report.documents;
    fees.mendedBy = fees.citations[0].findings.find(({ commit }) => commit).commit;
    staff.status = "suspect";
    notes.record = "it is under `notes/`";
    const { page, texts, expectTexts } = await open(report);
    expect(await texts(".name .badge:not(.pinned)")).toEqual(["suspect", "drifted", "may be mended"]);
    expect(await texts(".tile.fresh")).toEqual([]);
    await page.locator(".tile.mended").click();
    await expectTexts(".command", ["drift accept --resolved", "drift accept", "drift explain"]);
    expect((await texts("#list"))[0]).toMatch(/may have been mended by \w{7} Raise the fee/);
    expect((await texts("#list"))[0]).not.toContain("--update-quotes");
    await page.locator(".tile.record").click();
    await expectTexts(".name .badge:not(.pinned), .news code", ["record", "notes/"]);
  });

  test("has bars on a phone, and is no wider than it", async () => {
    const { page } = await open(await lockers().check(), { viewport: { width: 360, height: 700 } });
    expect((await page.locator(".bar i").first().boundingBox()).width).toBeGreaterThan(50);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("shows markup as text, in light and dark, and loads and runs nothing else", async () => {
    const { page, events, texts, expectTexts } = await open(await hostileShop().check());
    expect((await texts("ins"))[0]).toContain("</pre><script>alert(1)</script>");
    expect((await texts("h3 code"))[0]).toContain("``` `x` ::error");
    await page.getByRole("link", { name: /계산대/ }).click();
    await page.getByRole("searchbox").fill("장바구니 (".normalize("NFD"));
    await expectTexts(".title mark", ["장바구니"]);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    expect(events).toEqual(["request"]);
  });
});

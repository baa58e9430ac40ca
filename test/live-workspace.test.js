import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { LiveWorkspace } from "../src/servers/lsp/live-workspace.ts";
import { fence, Project, pinned } from "./support/project.js";
import { DRAWER, KIOSK, LIMITS, NEW_OPERAND, SHIFT, SHOP, TILL } from "./support/shop.js";

function documentedShop() {
  const shop = Project.with(SHOP);
  shop.commit({
    "line.md": pinned(shop.first, "Till.java:15-16", "evidence: [proof.txt]\n"),
    "quote.md": `Refunds:${fence("java", "takings -= receipt.totalInCents();")}`,
    "name.md": "`Till.isBusy()` asks `Drawer.isJammed()`.",
    "kiosk.md": "Kiosk.java:5",
    "proof.txt": "Seen.",
  });
  return shop;
}

/** Calls `scan` only where a server would: an edit of an open text is not followed by one. */
async function live(project) {
  const workspace = new LiveWorkspace({ cwd: project.folder });
  onTestFinished(() => workspace.workspace.close());
  const open = new Map();
  const update = async ({ scan }) => {
    const checked = [];
    if (scan) await workspace.scan(open);
    await workspace.update(open, (files) => checked.push(...files.map((file) => file.split("/").at(-1))));
    await workspace.prepare();
    return checked;
  };
  await update({ scan: true });
  const confirm = async () => {
    while (workspace.confirmSome()) await update({});
  };
  return { results: workspace.results, open, update, confirm };
}

test("an edit checks again only the documents that it concerns", async () => {
  const shop = documentedShop();
  const { open, update } = await live(shop);
  expect(await update({ scan: true })).toEqual([]);
  for (const call of ["isEmpty", "isOdd"]) {
    open.set(shop.path(KIOSK), SHOP[KIOSK].replace("isBlank", call));
    expect(await update({})).toEqual(["kiosk.md"]);
  }
  shop.write({ "proof.txt": null });
  expect(await update({ scan: true })).toEqual(["line.md"]);
  open.set(shop.path("name.md"), "`Till.refund()`");
  expect(await update({})).toEqual(["name.md"]);
});

const EDITS = [
  [TILL, ...NEW_OPERAND[TILL]],
  [TILL, ...SHIFT[TILL]],
  [TILL, "isBusy", "isRushed"],
  [TILL, "takings -= receipt.totalInCents();", ""],
  [TILL, "  public void refund", "  { public void refund"],
  [LIMITS, "50", "60"],
  [DRAWER, "isJammed", "isStuck"],
  [KIOSK, "  }\n}", "  }\n  void later() {}\n}"],
  ["name.md", "asks", "and `Kiosk.later()` ask"],
  ["kiosk.md", ":5", ":6"],
  ["line.md", "15-16", "20"],
];

test("after any edits, saves and commits, the results are those of a new check of the same texts", async () => {
  const step = fc.record({
    edit: fc.constantFrom(...EDITS),
    how: fc.constantFrom("type", "type", "undo", "save", "commit"),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 8 }), async (steps) => {
    const shop = documentedShop();
    const { results, open, update, confirm } = await live(shop);
    for (const { edit, how } of steps) {
      const [path, from, to] = edit;
      const text = (open.get(shop.path(path)) ?? shop.read(path)).replace(from, to);
      open.set(shop.path(path), how === "undo" ? shop.read(path) : text);
      if (how === "save" || how === "commit") shop.write({ [path]: text });
      if (how === "commit") shop.commit();
      await update({ scan: how === "save" || how === "commit" });

      const unsaved = [...open].map(([file, content]) => [file.slice(shop.folder.length + 1), content]);
      const saved = unsaved.map(([file]) => [file, shop.read(file)]);
      const { documents } = await shop.write(Object.fromEntries(unsaved)).check();
      shop.write(Object.fromEntries(saved));
      const kept = () => documents.map(({ path }) => results.get(shop.path(path)).document);
      expect(kept()).toEqual(documents);
      await confirm();
      expect(kept()).toEqual(documents);
    }
  });
  await fc.assert(property, { seed: 18, numRuns: 5, endOnFailure: true });
});

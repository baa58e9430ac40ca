import { chmodSync, linkSync, readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN, Project, run } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL, unpinnedShop } from "./support/shop.js";

const LONG = `Till.java:15\n${"\nA paragraph about the shop.\n".repeat(400)}`;

/** Runs a line of shell in which `drift` can write no file of more than a kilobyte or so. */
const onFullDisk = (shop, line) =>
  run("bash", ["-c", `ulimit -f 1; drift() { "$NODE" "$BIN" "$@"; }; ${line}`], {
    cwd: shop.folder,
    env: { NODE: process.execPath, BIN },
  });

test
  .skipIf(process.platform === "win32")
  .each([
    "drift fix",
    "drift accept doc.md",
    "drift accept doc.md --resolved",
    "drift check --format html --output report.html",
  ])("on a full disk, `%s` leaves every file as it was, and exits with 2", async (line) => {
  const shop = unpinnedShop(LONG, { "report.html": "the last report" });
  shop.commit(SHIFT);
  expect((await onFullDisk(shop, line)).code).toBe(2);
  expect(shop.git("status", "--porcelain")).toBe("");
});

test.skipIf(process.platform === "win32")(
  "a report that standard output cuts short exits with 2",
  async () => {
    expect((await onFullDisk(unpinnedShop(LONG), "drift check --format html > report.html")).code).toBe(2);
  },
);

test.skipIf(process.getuid?.() === 0)("a read-only document is not replaced", async () => {
  const shop = unpinnedShop("Till.java:15");
  shop.commit(SHIFT);
  chmodSync(shop.path("doc.md"), 0o444);
  expect((await shop.drift(["fix"])).code).toBe(2);
  expect([shop.read("doc.md"), readdirSync(shop.folder).sort()]).toEqual([
    "Till.java:15\n",
    [".git", "doc.md", "kiosk", "shop"],
  ]);
});

test.each([
  ["another spelling", "shop/../doc.md", () => {}],
  ["a symbolic link", "out.txt", symlinkSync],
  ["a hard link", "out.txt", linkSync],
])("--output does not reach a document by %s", async (_, output, link) => {
  const shop = unpinnedShop("Till.java:15");
  link(shop.path("doc.md"), shop.path("out.txt"));
  expect(await shop.drift(["check", "--output", output])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("would overwrite doc.md"),
  });
  expect(shop.read("doc.md")).toBe("Till.java:15\n");
});

test("without a terminal, accept passes the documents that are named, and no folder", async () => {
  const shop = Project.with({ ...SHOP, "docs/a.md": "Till.java:15\n", "docs/b.md": "Till.java:15\n" });
  shop.commit(NEW_OPERAND);
  expect(await shop.drift(["accept", "docs", "docs/b.md"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("left alone docs/a.md: a folder is not accepted unread"),
  });
  expect(shop.git("diff", "--name-only")).toBe("docs/b.md");
});

test("accept --resolved records the commit behind the alarm, and warns if there is none", async () => {
  const shop = pinnedShop("Till.java:15");
  expect((await shop.drift(["accept", "doc.md", "--resolved", "--dry-run"])).stdout).toContain(
    "nothing that doc.md cites has changed",
  );
  const mend = shop.commit(NEW_OPERAND);
  shop.commit({ [TILL]: ["import", "\nimport"] });
  await shop.drift(["accept", "doc.md", "--resolved"]);
  expect((await shop.document()).resolvedIn).toBe(mend);
});

test.each([
  ["a name in another case", "Shop", "Till.java:15", true, "drifted"],
  ["a name that is not mapped", "store", "Till.java:15", true, "unverified"],
  ["no configuration", "shop", "Till.java:15", false, "unverified"],
  ["another tool's key", "blog", "We wrote `Till` and `Main.java`.", false, "unchecked"],
])("project: with %s", async (_, project, body, isConfigured, status) => {
  const shop = Project.with(SHOP);
  const notes = Project.with({ "doc.md": `---\nproject: ${project}\n---\n${body}\n` });
  if (isConfigured)
    notes.write({ "drift.config.yml": `projects:\n  shop: ${JSON.stringify(shop.folder)}\n` });
  shop.write(NEW_OPERAND);
  const document = await notes.document();
  expect(document.status).toBe(status);
  if (status === "unverified") expect(document.findings[0].message).toContain(`its project \`${project}\``);
});

import { symlinkSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { BIN, Project, pinned } from "./support/project.js";
import { KIOSK, NEW_OPERAND, pinnedShop, SHOP } from "./support/shop.js";

async function agentIn({ folder }, ...args) {
  const client = new Client({ name: "agent", version: "1" });
  const server = { command: process.execPath, args: [BIN, "mcp", ...args], cwd: folder, env: process.env };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return `${isError ? "Refused: " : ""}${content[0].text}`;
  };
  return { client, call };
}

test("an agent asks `cited` before an edit, and `check` and `explain` after it", async () => {
  const shop = pinnedShop("An empty basket is refused at Till.java:15.");
  const { client, call } = await agentIn(shop);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ["check", true],
    ["cited", true],
    ["explain", true],
  ]);
  expect(await call("check")).toMatch(/^No drift/);
  expect(await call("cited", { target: "Till.ringUp" })).toMatch(/^doc\.md:4/);
  shop.write(NEW_OPERAND);
  expect(await call("check", {})).toMatch(
    /^1 error.*\ndoc\.md:4 error condition-changed .*Till\.java:15.*cashier == null.*An empty basket is refused/,
  );
  expect(await call("explain", { target: "doc.md:4" })).toMatch(/if \(basket[\s\S]*if \(cashier == null/);
});

test("`since` leaves out what the agent did not cause", async () => {
  const shop = pinnedShop("Till.java:15", "", { "kiosk.md": "Kiosk.java:5" });
  shop.commit(NEW_OPERAND);
  const { call } = await agentIn(shop.write({ [KIOSK]: ["isBlank", "isEmpty"] }));
  const answer = await call("check", { since: "HEAD" });
  expect([answer.includes("kiosk.md:1 error"), answer.includes("doc.md")]).toEqual([true, false]);
  expect(await call("check", { since: "--output=x" })).toMatch(/^Refused: .*names no commit/);
});

test("answers stay short, and say what was left out", async () => {
  const shop = Project.with(SHOP);
  const many = Array.from({ length: 400 }, (_, i) => [`notes/${i}.md`, pinned(shop.first, "Till.java:15")]);
  shop.commit({
    ...NEW_OPERAND,
    ...Object.fromEntries(many),
    "long.md": pinned(shop.first, "Till.java:15\n\n".repeat(300)),
  });
  const { call } = await agentIn(shop);
  const answers = [
    await call("check"),
    await call("cited", { target: "Till" }),
    await call("explain", { target: "long.md" }),
  ];
  for (const answer of answers) {
    expect(answer.length).toBeLessThan(10_000);
    expect(answer).toMatch(/\d+ more lines left out/);
  }
  expect(answers[0]).toMatch(/^401 errors/);
});

test("nothing is read outside the repositories that the server was started with", async () => {
  const outside = pinnedShop("Till.java:15");
  const documents = Project.with({ "a.md": pinned(outside.first, "Till.java:15", "project: shop\n") });
  symlinkSync(outside.folder, documents.path("link"));
  symlinkSync(outside.path("doc.md"), documents.path("linked.md"));
  const { call } = await agentIn(documents);
  const refusal = /^Refused: .* is outside the repositories/;
  for (const path of [outside.path("doc.md"), "link/doc.md", "linked.md", "link/none.md", "../"]) {
    expect(await call("explain", { target: path })).toMatch(refusal);
    expect(await call("check", { paths: [path] })).toMatch(refusal);
    expect(await call("cited", { target: "Till", paths: [path] })).toMatch(refusal);
  }
  documents.write({ "drift.config.yml": `projects: {shop: ${outside.folder}}` });
  expect(await call("explain", { target: "a.md" })).toMatch(refusal);
  expect(await (await agentIn(documents)).call("explain", { target: "a.md" })).toContain("basket.isEmpty()");
});

test.each(["--depth=1", "--filter=blob:none"])(
  "nothing is fetched into a clone made with %s",
  async (option) => {
    const shop = pinnedShop("Till.java:15");
    shop.commit(NEW_OPERAND);
    shop.git("config", "uploadpack.allowFilter", "true");
    const clone = shop.clone(option);
    const objects = clone.git("count-objects", "-v");
    expect(await (await agentIn(clone)).call("check")).toContain("could not be verified");
    expect(clone.git("count-objects", "-v")).toBe(objects);
  },
);

test("a wrong option is named at the start", async () => {
  expect(await Project.with(SHOP).drift(["mcp", "--repo", "nowhere"])).toMatchObject({
    code: 2,
    stderr: "drift: --repo nowhere does not exist\n",
  });
});

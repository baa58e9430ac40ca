import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BOT, GitHub, pullRequest } from "./support/github.js";
import { hostileShop, outsideCode } from "./support/hostile.js";
import { Project, pinned } from "./support/project.js";
import { KIOSK, NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL } from "./support/shop.js";

async function driftingChange() {
  const shop = pinnedShop("Till.java:15");
  return {
    shop,
    github: await GitHub.start(),
    event: pullRequest(shop.base, shop.commit(NEW_OPERAND, "Need a cashier")),
  };
}

describe("a pull request", () => {
  test("at depth 1 gets annotations at its own head's lines, a summary, outputs and a comment", async () => {
    const github = await GitHub.start();
    const shop = pinnedShop("Till.java:15");
    shop.git("checkout", "-b", "topic");
    const head = shop.commit(NEW_OPERAND, "Need a cashier");
    shop.git("checkout", "main");
    shop.commit(SHIFT);
    shop.git("merge", "--no-edit", "topic");
    const clone = shop.clone("--depth=1");
    const { code, commands, summary, outputs } = await github.run(
      clone,
      "pull_request",
      pullRequest(shop.base, head),
    );
    expect(code).toBe(1);
    expect(commands).toEqual([
      `::error title=drift%3A condition-changed,file=${TILL},line=15::doc.md:4 cites this code: condition gained \`cashier == null\``,
      expect.stringMatching(/^::error .*file=doc.md,line=4,col=1::/),
    ]);
    expect(outputs).toMatchObject({ errors: "1", drifted: "1", checked: "1" });
    expect(JSON.parse(readFileSync(outputs.report, "utf8")).commits[head].subject).toBe("Need a cashier");
    for (const text of [summary, github.comments[0].body])
      expect(text).toContain(`(${github.origin}/acme/app/blob/${shop.first}/${TILL}#L15)`);
    expect(clone.git("status", "--porcelain", "--ignored")).toBe("");
  });

  test("has one comment, found on a later page past a pasted marker, and updated when the drift goes", async () => {
    const { shop, github, event } = await driftingChange();
    const pasted = "<!-- drift-comment: drift -->\npasted";
    github.comments.push(
      { id: 1, user: { login: "someone" }, body: pasted },
      { id: 2, user: BOT, body: "another tool" },
    );
    await github.run(shop, "pull_request", event);
    await github.run(shop, "pull_request", pullRequest(shop.base, shop.commit({ [TILL]: SHOP[TILL] })));
    expect(github.comments.map(({ body }) => body)).toEqual([
      pasted,
      "another tool",
      expect.stringContaining("No drift"),
    ]);
  });

  test("that is clean, or only inherits drift, gets no comment", async () => {
    const { shop, github, event } = await driftingChange();
    const { code, summary } = await github.run(
      shop,
      "pull_request",
      pullRequest(event.pull_request.head.sha, shop.commit(SHIFT)),
    );
    expect([code, github.comments]).toEqual([0, []]);
    expect(summary).toContain("1 finding from before this change");
  });

  test("whose head has moved on is left to the newer run", async () => {
    const { shop, github, event } = await driftingChange();
    github.currentHead = "newer";
    expect([(await github.run(shop, "pull_request", event)).code, github.comments]).toEqual([1, []]);
  });

  const create = /POST .*comments/;
  test.each([
    ["a read-only token", { request: create, status: 403, times: 9 }, 0],
    ["a 404", { request: /comments/, status: 404, times: 9 }, 0],
    ["a 422", { request: create, status: 422, times: 9 }, 0],
    ["a 502 that did create the comment", { request: create, status: 502, afterDoing: true }, 1],
    ["a 502 that did not", { request: create, status: 502 }, 1],
    ["a 502 on the list", { request: /GET .*comments/, status: 502 }, 1],
    [
      "a secondary rate limit",
      {
        request: create,
        status: 403,
        message: "You have exceeded a secondary rate limit",
        headers: { "retry-after": "1" },
      },
      1,
    ],
    [
      "a rate limit of an hour",
      {
        request: /comments/,
        status: 429,
        times: 9,
        headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "99999999999" },
      },
      0,
    ],
  ])("keeps its verdict, and never has two comments, after %s", async (_, fault, comments) => {
    const { shop, github, event } = await driftingChange();
    github.faults.push({ ...fault });
    const { code, summary, commands } = await github.run(shop, "pull_request", event);
    expect([code, github.comments.length]).toEqual([1, comments]);
    expect(summary).toContain("condition-changed");
    expect(commands.some((command) => command.startsWith("::notice"))).toBe(!comments);
  });

  test("quotes nothing that the runner or GitHub would act on", async () => {
    const [shop, github] = [hostileShop(), await GitHub.start()];
    const { stdout, commands, summary } = await github.run(
      shop,
      "pull_request",
      pullRequest(shop.base, shop.cause),
    );
    expect(commands.map((command) => command.split(" ")[0])).toEqual(["::error", "::error"]);
    expect(stdout).not.toContain("##[");
    for (const text of [summary, github.comments[0].body.replace(/^<!--.*/, "")])
      expect(outsideCode(text)).not.toMatch(/[@<`]|#\d|\]\(/);
  });
});

test.each([
  ["merge_group", (base) => ({ merge_group: { base_sha: base } })],
  ["push", (base) => ({ before: base })],
  ["push", (_, head) => ({ before: "0".repeat(40), commits: [{ id: head }] })],
])("%s fails for its own drift alone, with no comment", async (name, payload) => {
  const { shop, github, event } = await driftingChange();
  const drifted = event.pull_request.head.sha;
  expect((await github.run(shop.clone("--depth=1"), name, payload(shop.base, drifted))).code).toBe(1);
  const next = shop.commit(SHIFT);
  expect((await github.run(shop.clone("--depth=1"), name, payload(drifted, next))).code).toBe(0);
  expect(github.comments).toEqual([]);
});

test("pull_request_target is refused, since it would check the wrong code", async () => {
  const { shop, github, event } = await driftingChange();
  expect(await github.run(shop, "pull_request_target", event)).toMatchObject({
    code: 2,
    commands: [expect.stringContaining("Nothing was checked")],
  });
});

describe("a schedule", () => {
  test("keeps one issue: opened, with what is new first, closed, and opened again", async () => {
    const { shop, github } = await driftingChange();
    github.issues.push(
      { number: 1, user: BOT, body: "<!-- drift-issue: drift -->", pull_request: {} },
      { number: 2, user: BOT, body: "other" },
    );
    const issueAfter = async (files) => {
      shop.commit(files);
      await github.run(shop.clone("--depth=1"), "schedule");
      expect(github.issues).toHaveLength(3);
      return github.issues[2];
    };
    expect((await issueAfter({ "kiosk.md": "Kiosk.java:5" })).body).toMatch(/### `\w{7}` `Need a cashier`/);
    expect((await issueAfter({ [KIOSK]: ["isBlank", "isEmpty"] })).body).toMatch(
      /New since the last run \(1\)\n\n.*kiosk.md[\s\S]*doc.md/,
    );
    expect((await issueAfter(SHOP)).state).toBe("closed");
    expect((await issueAfter(NEW_OPERAND)).state).toBe("open");
  });

  test("that failed neither opens nor closes the issue", async () => {
    const { shop, github } = await driftingChange();
    shop.commit({ "bad.md": "---\nsourceRevision: [\n---\n" });
    expect([(await github.run(shop, "schedule")).code, github.issues]).toEqual([2, []]);
    github.issues.push({ number: 1, user: BOT, state: "open", body: "<!-- drift-issue: drift -->" });
    shop.commit(SHOP);
    await github.run(shop, "workflow_dispatch");
    expect(github.issues[0].state).toBe("open");
  });

  test("fits a thousand documents into GitHub's limits", async () => {
    const [shop, github] = [Project.with(SHOP), await GitHub.start()];
    // Findings that are the same are said once, so each document has code of its own.
    const each = (entry) => Object.fromEntries(Array.from({ length: 1000 }, (_, i) => entry(i)));
    const gate = (i, operator) =>
      `class Gate${i} {\n  void pass(int n) {\n    if (n ${operator} ${i}) stop();\n  }\n}\n`;
    const pin = shop.commit(each((i) => [`Gate${i}.java`, gate(i, ">")]));
    shop.commit(each((i) => [`기록/${i}.md`, pinned(pin, `Gate${i}.java:3 and Kiosk.java:5`)]));
    shop.commit({
      ...each((i) => [`Gate${i}.java`, gate(i, "<")]),
      [KIOSK]: ["public class", "\npublic class"],
    });
    const { summary, commands } = await github.run(shop, "schedule");
    expect(Buffer.byteLength(github.issues[0].body)).toBeLessThanOrEqual(60_000);
    expect(github.issues[0].body).toMatch(/1000 citations only moved[\s\S]* more[\s\S]*drift-seen/);
    expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
    expect(commands.filter((command) => command.startsWith("::error"))).toHaveLength(10);
  });
});

test("shards stay silent, and the job that merges them speaks", async () => {
  const { shop, github, event } = await driftingChange();
  const results = new Project();
  for (const index of [1, 2]) {
    const { outputs } = await github.run(shop, "pull_request", event, { DRIFT_SHARD: `${index}/2` });
    results.write({ [`${outputs.artifact}/report.json`]: readFileSync(outputs.report) });
  }
  expect(github.comments).toEqual([]);
  expect((await github.run(shop, "pull_request", event, { DRIFT_RESULTS: results.folder })).code).toBe(1);
  expect(github.comments).toHaveLength(1);
});

describe("a push to another branch than the default one", () => {
  const push = (before) => ({ ref: "refs/heads/topic", before, commits: [] });

  test.each([[["--depth=1"]], [[]]])("answers for that branch alone, cloned with %j", async (options) => {
    const [shop, github] = [pinnedShop("Till.java:15", "", { "k.md": "Kiosk.java:5" }), await GitHub.start()];
    const codeOf = async (before) => (await github.run(shop.clone(...options), "push", push(before))).code;
    shop.git("checkout", "-b", "topic");
    const beforeRebase = shop.commit({ "note.txt": "" });
    shop.git("checkout", "main");
    shop.commit(NEW_OPERAND);
    for (let i = 0; i < 70; i++) shop.git("commit", "--allow-empty", "--message", "More");
    shop.git("rebase", "main", "topic");
    expect([await codeOf("0".repeat(40)), await codeOf(beforeRebase)]).toEqual([0, 0]);

    const drifting = shop.commit({ [KIOSK]: ["isBlank", "isEmpty"] });
    shop.commit({ "note.txt": "later" });
    expect(await codeOf(drifting)).toBe(1);
  });

  test("takes the default branch as the checkout has it, if nothing can be fetched", async () => {
    const { shop, github } = await driftingChange();
    shop.git("checkout", "-b", "topic");
    shop.commit(SHIFT);
    const clone = shop.clone();
    clone.git("remote", "set-url", "origin", clone.path("gone"));
    expect((await github.run(clone, "push", push("0".repeat(40)))).code).toBe(0);
  });
});

describe("checkouts of another user, as in a container job,", () => {
  const FOREIGN = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };

  test("are read in the workspace, by the Action alone", async () => {
    const { shop, github, event } = await driftingChange();
    expect((await github.run(shop, "pull_request", event, FOREIGN)).code).toBe(1);
    expect((await shop.drift(["check"], FOREIGN)).stderr).toContain("dubious ownership");
  });

  test("are not trusted outside it, wherever a link leads", async () => {
    const [outside, github] = [Project.with(SHOP), await GitHub.start()];
    const documents = Project.with({
      "doc.md": pinned(outside.first, "Till.java:15", "project: shop\n"),
      "drift.config.yml": "projects: {shop: link}",
    });
    symlinkSync(outside.folder, documents.path("link"));
    const mapped = await github.run(documents, "schedule", {}, FOREIGN);
    expect([mapped.code, mapped.stdout]).toEqual([2, expect.stringContaining("outside the workspace")]);
    const given = await github.run(documents, "schedule", {}, { ...FOREIGN, DRIFT_REPO: "link" });
    expect([given.code, given.stdout]).toEqual([2, expect.stringContaining("dubious ownership")]);
  });
});

describe("the runner's proxy", () => {
  test.each([
    ["is used", {}, true],
    ["is passed by for a host in no_proxy", { no_proxy: "127.0.0.1" }, false],
  ])("%s", async (_, more, isUsed) => {
    const { shop, github, event } = await driftingChange();
    const proxy = await github.startProxy();
    const env = { http_proxy: proxy.address, no_proxy: "", NO_PROXY: "", ...more };
    const { code, stderr } = await github.run(shop, "pull_request", event, env);
    expect([code, stderr, github.comments.length, proxy.tunnels > 0]).toEqual([1, "", 1, isUsed]);
  });

  test("that is no address costs the comment, and not the verdict", async () => {
    const { shop, github, event } = await driftingChange();
    const { code, commands } = await github.run(shop, "pull_request", event, { http_proxy: "no address" });
    expect([code, commands.at(-1)]).toEqual([1, expect.stringContaining("The comment could not be written")]);
  });
});

test("a suspect document is in the comment, the issue and the outputs", async () => {
  const [shop, github] = [
    pinnedShop("Till.java:20", "", { "drift.config.yml": "severities: {guard-changed: warning}" }),
    await GitHub.start(),
  ];
  const event = pullRequest(shop.base, shop.commit(NEW_OPERAND));
  const { code, outputs } = await github.run(shop, "pull_request", event);
  await github.run(shop, "schedule");
  expect([code, outputs.suspect]).toEqual([0, "1"]);
  for (const { body } of [github.comments[0], github.issues[0]])
    expect(body).toMatch(/suspect[\s\S]*doc\.md/);
});

test.each([
  ["documents", "doc.md"],
  ["code", TILL],
])("SARIF has the key as its category, and paths from the root of the %s", async (own, path) => {
  const [workspace, github] = [new Project(), await GitHub.start()];
  const code = Project.with(SHOP, { folder: workspace.path("code") });
  const files = { "doc.md": pinned(code.first, "Till.java:15") };
  const documents = Project.with(files, { folder: workspace.path("documents") });
  code.commit(NEW_OPERAND);
  const inputs = {
    DRIFT_PATHS: "documents",
    DRIFT_REPO: "code",
    DRIFT_SARIF: "out.sarif",
    DRIFT_KEY: "guides",
  };
  await github.run(
    { code, documents }[own],
    "schedule",
    {},
    { ...inputs, GITHUB_WORKSPACE: workspace.folder },
  );
  expect(JSON.parse(workspace.read("out.sarif")).runs[0]).toMatchObject({
    automationDetails: { id: "guides/" },
    results: [{ locations: [{ physicalLocation: { artifactLocation: { uri: path } } }] }],
  });
});

describe("the pull request with fixes", () => {
  const FIX = { DRIFT_FIX: "true" };
  async function moved() {
    const [shop, github] = [pinnedShop("Till.java:15"), await GitHub.start()];
    shop.commit(SHIFT);
    const entries = () =>
      github.objects.get(github.objects.get(github.refs.get("heads/drift-fix")).tree).tree;
    return { shop, github, entries, proposed: () => entries()[0].content };
  }

  test("is opened once, updated, and closed when nothing is left to fix", async () => {
    const { shop, github, proposed } = await moved();
    await github.run(shop, "schedule", {}, FIX);
    expect(proposed()).toContain("Till.java:17");
    const head = shop.commit({ [TILL]: ["import", "\nimport"] });
    await github.run(shop, "schedule", {}, FIX);
    expect(proposed()).toBe(pinned(head, "Till.java:18"));
    expect(github.pulls).toMatchObject([{ head: "drift-fix", base: "main", state: "open" }]);
    expect(shop.git("status", "--porcelain")).toBe("");
    shop.commit({ "doc.md": proposed() });
    await github.run(shop, "schedule", {}, FIX);
    expect(github.pulls).toMatchObject([{ state: "closed" }]);
  });

  test.each([
    ["LF that the checkout turned into CRLF", "\n", ["--config", "core.autocrlf=true"]],
    ["CRLF", "\r\n", []],
  ])("keeps the committed line ends and mode: %s", async (_, end, options) => {
    const { shop, github, proposed, entries } = await moved();
    shop.commit({ "doc.md": shop.read("doc.md").replaceAll("\n", end) });
    shop.git("update-index", "--chmod=+x", "doc.md");
    shop.git("commit", "--message", "Mode");
    const clone = shop.clone(...options);
    chmodSync(clone.path("doc.md"), 0o644);
    expect(clone.read("doc.md")).toContain("\r\n");
    await github.run(clone, "schedule", {}, FIX);
    expect(proposed()).toBe(pinned(shop.git("rev-parse", "HEAD"), "Till.java:17").replaceAll("\n", end));
    expect(entries()[0].mode).toBe("100755");
  });

  test("leaves out what an earlier step wrote", async () => {
    const { shop, github, entries } = await moved();
    shop.commit({ "edited.md": shop.read("doc.md") });
    shop.write({ "edited.md": `${shop.read("doc.md")}Generated\n`, "new.md": shop.read("doc.md") });
    await github.run(shop, "schedule", {}, FIX);
    expect(entries().map(({ path }) => path)).toEqual(["doc.md"]);
  });

  test("never replaces a person's commit, even an amended one of ours", async () => {
    const { shop, github } = await moved();
    await github.run(shop, "schedule", {}, FIX);
    github.objects.set("amended", {
      ...github.objects.get(github.refs.get("heads/drift-fix")),
      tree: "edited",
    });
    github.refs.set("heads/drift-fix", "amended");
    const { commands } = await github.run(shop, "schedule", {}, FIX);
    expect([github.refs.get("heads/drift-fix"), commands.at(-1)]).toEqual([
      "amended",
      expect.stringContaining("has a person's commits"),
    ]);
  });

  test("names the setting when GitHub refuses it", async () => {
    const { shop, github } = await moved();
    github.faults.push({ request: /POST \/pulls/, status: 403 });
    expect((await github.run(shop, "schedule", {}, FIX)).commands.at(-1)).toContain(
      "Allow GitHub Actions to create and approve pull requests",
    );
  });
});

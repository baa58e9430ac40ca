import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BOT, GitHub, pullRequest } from "./support/github.js";
import { hostileShop, outsideCode } from "./support/hostile.js";
import { Project, pinned, scratch } from "./support/project.js";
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
    shop.commit({ "bad.md": "---\na: [\n---\n" });
    expect([(await github.run(shop, "schedule")).code, github.issues]).toEqual([2, []]);
    github.issues.push({ number: 1, user: BOT, state: "open", body: "<!-- drift-issue: drift -->" });
    shop.commit(SHOP);
    await github.run(shop, "workflow_dispatch");
    expect(github.issues[0].state).toBe("open");
  });

  test("fits a thousand documents into GitHub's limits", async () => {
    const [shop, github] = [Project.with(SHOP), await GitHub.start()];
    shop.commit(
      Object.fromEntries(
        Array.from({ length: 1000 }, (_, i) => [`기록/${i}.md`, pinned(shop.first, "Till.java:15,21,30")]),
      ),
    );
    shop.commit(SHIFT);
    shop.commit(NEW_OPERAND);
    const { summary, commands } = await github.run(shop, "schedule");
    expect(Buffer.byteLength(github.issues[0].body)).toBeLessThanOrEqual(60_000);
    expect(github.issues[0].body).toMatch(
      /2000 citations only moved[\s\S]*more did not fit[\s\S]*drift-seen/,
    );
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

describe("a public repository beside another", () => {
  async function sideBySide() {
    const [workspace, github] = [scratch(), await GitHub.start()];
    const code = Project.with(SHOP, { folder: `${workspace}/code` });
    const documents = Project.with(
      { "a.md": pinned(code.first, "# Secret title\nTill.java:15", "evidence: [secret.txt]\n") },
      { folder: `${workspace}/documents` },
    );
    code.commit(NEW_OPERAND, "Secret subject");
    for (const [project, name] of [
      [code, "code"],
      [documents, "documents"],
    ])
      project.git("remote", "add", "origin", `${github.origin}/acme/${name}`);
    const published = async (own) => {
      const inputs = { GITHUB_WORKSPACE: workspace, DRIFT_PATHS: "documents", DRIFT_REPO: "code" };
      const { stdout, summary, outputs } = await github.run(
        own,
        "schedule",
        { repository: { private: false } },
        inputs,
      );
      return [
        stdout,
        summary,
        github.issues.at(-1).body,
        readFileSync(outputs.report, "utf8"),
        readFileSync(`${outputs.folder}/report.html`, "utf8"),
      ].join("\n");
    };
    return { code, documents, github, published };
  }

  test("quotes nothing from private documents", async () => {
    const { code, published } = await sideBySide();
    const text = await published(code);
    expect(text).toContain("cashier == null");
    expect(text).not.toMatch(/Secret title|secret\.txt/);
  });

  test("quotes the code only if that is public", async () => {
    const { documents, github, published } = await sideBySide();
    expect(await published(documents)).not.toMatch(/cashier|Secret subject|basket|shop\//);
    github.publicRepositories.push("acme/code");
    expect(await published(documents)).toMatch(/cashier == null[\s\S]*Secret subject/);
  });
});

describe("the pull request with fixes", () => {
  const FIX = { DRIFT_FIX: "true" };
  async function moved() {
    const [shop, github] = [pinnedShop("Till.java:15"), await GitHub.start()];
    shop.commit(SHIFT);
    const proposed = () =>
      github.objects.get(github.objects.get(github.refs.get("heads/drift-fix")).tree).tree[0].content;
    return { shop, github, proposed };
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

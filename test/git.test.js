import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Repository } from "../src/git/repository.ts";
import { BIN, findingsOf, Project, pinned, rulesOf, scratch } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHOP, TILL, unpinnedShop } from "./support/shop.js";

function drifted(make = pinnedShop) {
  const shop = make("Till.java:15");
  shop.cause = shop.commit(NEW_OPERAND);
  shop.git("config", "uploadpack.allowFilter", "true");
  return shop;
}

const causeOf = async (project, options) =>
  findingsOf(await project.document(options)).find(({ rule }) => rule === "condition-changed")?.commit;

describe("the same verdict and cause", () => {
  test.each([
    ["a blobless clone", ["--filter=blob:none"]],
    ["a treeless clone", ["--filter=tree:0"]],
    ["a sparse checkout without the code", ["--sparse"]],
    ["autocrlf", ["--config", "core.autocrlf=true"]],
    [
      "settings that change diff and log",
      [
        "diff.noprefix=true",
        "diff.renames=copies",
        "log.showSignature=true",
        "color.ui=always",
        "status.branch=false",
        "status.relativePaths=true",
        "core.abbrev=5",
        "diff.orderFile=/dev/null",
      ].flatMap((setting) => ["--config", setting]),
    ],
  ])("in %s", async (_, options) => {
    const shop = drifted();
    expect(await causeOf(shop.clone(...options))).toBe(shop.cause);
  });

  test("with a bare --repo, and documents outside git", async () => {
    const shop = drifted();
    const documents = new Project().write({ "doc.md": shop.read("doc.md") });
    expect(await causeOf(documents, { repo: shop.clone("--bare").folder })).toBe(shop.cause);
  });

  test("in a linked worktree", async () => {
    const shop = drifted();
    const folder = join(scratch(), "tree");
    shop.git("worktree", "add", folder);
    expect(await causeOf(new Project(folder))).toBe(shop.cause);
  });

  test("with the code in a submodule, mapped from project:", async () => {
    const shop = drifted();
    const documents = Project.with({
      "doc.md": pinned(shop.first, "Till.java:15", "project: shop\n"),
      "drift.config.yml": "projects: {shop: code}",
    });
    documents.git("submodule", "add", shop.folder, "code");
    expect(await causeOf(documents)).toBe(shop.cause);
  });

  test("with SHA-256", async () => {
    const shop = Project.with(SHOP, { init: ["--object-format=sha256"] });
    const cause = shop.commit({ ...NEW_OPERAND, "doc.md": pinned(shop.first, "Till.java:15") });
    expect(await causeOf(shop)).toBe(cause);
  });

  test("from a hook, which points git elsewhere", async () => {
    expect((await drifted().drift(["check"], { GIT_DIR: "/nowhere", GIT_INDEX_FILE: "/nowhere" })).code).toBe(
      1,
    );
  });
});

describe("a shallow clone", () => {
  test("fetches just the pinned commit, and says that the cause is out of reach", async () => {
    const clone = drifted().clone("--depth=1");
    expect((await clone.drift(["check"])).stdout).toMatch(/condition-changed[\s\S]*the history is shallow/);
    expect(clone.git("rev-list", "--count", "HEAD")).toBe("1");
  });

  test("is deepened for an unpinned document", async () => {
    const shop = drifted(unpinnedShop);
    expect(await causeOf(shop.clone("--depth=1"))).toBe(shop.cause);
  });

  test.each([pinnedShop, unpinnedShop])("never passes with --no-fetch", async (make) => {
    const { code, stdout } = await drifted(make).clone("--depth=1").drift(["check", "--no-fetch"]);
    expect([code, stdout]).toEqual([2, expect.stringMatching(/shallow clone.*fetching is switched off/)]);
  });

  test("can be checked by several runs at once", async () => {
    const clone = drifted().clone("--depth=1");
    expect((await Promise.all([1, 2, 3].map(() => clone.drift(["check"])))).map(({ code }) => code)).toEqual([
      1, 1, 1,
    ]);
  });

  test.each([
    ["hangs", () => {}, "did not answer in time"],
    [
      "asks for a password",
      (_, response) => response.writeHead(401, { "www-authenticate": "Basic" }).end(),
      "could not read Username",
    ],
  ])("gives up on a remote that %s", async (_, answer, message) => {
    const server = createServer(answer).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    const clone = drifted().clone("--depth=1");
    clone.git("remote", "set-url", "origin", `http://127.0.0.1:${server.address().port}/shop.git`);
    const { code, stdout } = await clone.drift(["check"], {
      DRIFT_FETCH_TIMEOUT: "2",
      no_proxy: "127.0.0.1",
    });
    expect([code, stdout]).toEqual([2, expect.stringContaining(message)]);
  });
});

test("a full clone stays full when it fetches a pin from no branch", async () => {
  const shop = Project.with(SHOP);
  const clone = shop.clone();
  const hidden = shop.commit({ "note.txt": "" });
  shop.git("update-ref", "refs/pull/1/head", hidden);
  shop.git("reset", "--hard", shop.first);
  expect((await clone.write({ "doc.md": pinned(hidden, "Till.java:15") }).document()).status).toBe("fresh");
  expect(clone.git("rev-parse", "--is-shallow-repository")).toBe("false");
});

test("check writes neither to the index nor to the working tree", async () => {
  const shop = drifted();
  utimesSync(shop.path(TILL), 1, 1);
  const index = readFileSync(shop.path(".git/index"));
  await shop.check();
  expect(readFileSync(shop.path(".git/index"))).toEqual(index);
  expect(shop.git("status", "--porcelain")).toBe("");
});

test("--at takes a revision instead of the working tree", async () => {
  const shop = drifted();
  expect(rulesOf(await shop.document({ at: "HEAD~1" }))).toEqual([]);
});

test("a repository with no commits is checked against its files", async () => {
  const shop = new Project().write({ ...SHOP, "doc.md": "Till.java:15" });
  shop.git("init");
  expect((await shop.document()).status).toBe("fresh");
});

test("without a repository, or without git, the cause is named", async () => {
  expect(await new Project().write({ "doc.md": "`Till`" }).drift(["check"])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("Pass --repo"),
  });
  expect(await drifted().drift(["check"], { PATH: scratch() })).toMatchObject({
    code: 2,
    stderr: "drift: git was not found. Install it, or put it on the PATH\n",
  });
});

test("a closed pipe changes no verdict", async () => {
  const child = spawn(process.execPath, [BIN, "check"], { cwd: drifted().folder });
  child.stdout.destroy();
  const [complaints, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  expect([code, complaints]).toEqual([1, []]);
});

test("a tree that cannot be had fails only the documents that need it", async () => {
  const shop = drifted();
  shop.commit({ "new.md": pinned(shop.cause, "Till.java:15"), "old.md": pinned(shop.base, "Till.java:15") });
  const tree = shop.git("rev-parse", `${shop.first}:shop/src`);
  rmSync(shop.path(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
  const { documents } = await shop.check();
  expect(documents.map(({ status }) => status)).toEqual(["unverified", "fresh", "unverified"]);
  expect(documents[0].findings[0].message).toContain("the repository is damaged");
});

test("a watched folder that is deleted, but not yet in a commit, is gone", async () => {
  const shop = pinnedShop("Text.", "watch: [kiosk]\n");
  rmSync(shop.path("kiosk"), { recursive: true });
  expect((await shop.document()).citations[0].status).toBe("removed");
});

/** An environment whose git claims this version, and lacks `cat-file --batch-command`. */
function olderGit(version) {
  const real = execSync("command -v git", { encoding: "utf8" }).trim();
  const old = new Project().write({
    git: `#!/bin/sh\ncase "$*" in\n  version) echo git version ${version} ;;\n  *--batch-command*) exit 129 ;;\n  *) exec ${real} "$@" ;;\nesac\n`,
  });
  chmodSync(old.path("git"), 0o755);
  return { PATH: `${old.folder}:${process.env.PATH}` };
}

test("a git from before cat-file --batch-command gives the same result", async () => {
  const shop = drifted();
  const result = await shop.drift(["check"], olderGit("2.34.1"));
  expect(result).toEqual(await shop.drift(["check"]));
  expect(result.code).toBe(1);
});

test("a git from before 2.29 is named as the reason why nothing is fetched", async () => {
  const { code, stdout } = await drifted().clone("--depth=1").drift(["check"], olderGit("2.25.1"));
  expect([code, stdout]).toEqual([2, expect.stringContaining("fetching needs git 2.29")]);
});

test("a bare --repo is read under safe.bareRepository=explicit, but not if another user owns it", async () => {
  const shop = drifted();
  const documents = new Project().write({
    "doc.md": shop.read("doc.md"),
    settings: "[safe]\nbareRepository = explicit\n",
  });
  const args = ["check", "--repo", shop.clone("--bare").folder];
  const env = { GIT_CONFIG_GLOBAL: documents.path("settings") };
  expect((await documents.drift(args, env)).code).toBe(1);
  expect(await documents.drift(args, { ...env, GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" })).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("dubious ownership"),
  });
});

test.each([
  ["CP949", "b0e1c1a6", "결제"],
  ["Shift_JIS", "955c8ea6", "表示"],
  ["ISO-8859-1", "5a6feb", "Zoë"],
  ["no-such-encoding", "4b696d", "Kim"],
])("a commit in %s gives its author and subject", async (encoding, hex, text) => {
  const shop = drifted();
  const word = Buffer.from(hex, "hex").toString("latin1");
  const [tree, person] = [shop.git("rev-parse", "HEAD^{tree}"), `${word} <a@example.com> 1700000000 +0000`];
  const object = `tree ${tree}\nparent ${shop.base}\nauthor ${person}\ncommitter ${person}\nencoding ${encoding}\n\n${word}\n\nMore\n`;
  shop.write({ ".git/object": Buffer.from(object, "latin1") });
  const id = shop.git("hash-object", "-w", "-t", "commit", ".git/object");
  shop.git("reset", "--hard", id);
  expect((await shop.check()).commits[id]).toMatchObject({ author: text, subject: text });
});

describe("a HEAD that cannot be read", () => {
  const BRANCH = ".git/refs/heads/main";
  test.each([
    ["a ref of other bytes", { [BRANCH]: "rubbish\n" }, "the ref of its branch is corrupt"],
    ["an empty ref", { [BRANCH]: "" }, "the ref of its branch is corrupt"],
    ["a lost ref", { [BRANCH]: null }, "refs/heads/main has been lost"],
    ["a missing commit", { [BRANCH]: `${"1".repeat(40)}\n` }, `${"1".repeat(40)} is missing`],
    ["a missing commit, detached", { ".git/HEAD": `${"1".repeat(40)}\n` }, "is missing"],
    ["a HEAD of other bytes", { ".git/HEAD": "rubbish\n" }, "its HEAD or its .git is damaged"],
  ])("is named, with exit code 2: %s", async (_, damage, cause) => {
    const { code, stdout, stderr } = await drifted(unpinnedShop).write(damage).drift(["check"]);
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  test("is not replaced by that of a repository around it", async () => {
    const outer = Project.with(SHOP);
    const inner = Project.with({ ...SHOP, "doc.md": "Till.java:15" }, { folder: outer.path("inner") });
    expect((await inner.write({ ".git/HEAD": "" }).drift(["check"])).code).toBe(2);
  });

  test("is named in a bare repository whose default branch is gone", async () => {
    const shop = drifted();
    const bare = shop.clone("--bare");
    bare.git("symbolic-ref", "HEAD", "refs/heads/master");
    const { code, stdout } = await shop.drift(["check", "--repo", bare.folder]);
    expect([code, stdout]).toEqual([2, expect.stringContaining("refs/heads/master does not exist")]);
  });
});

describe("a repository that is kept open", () => {
  async function opened() {
    const shop = Project.with(SHOP);
    const repository = await Repository.open(shop.folder, false);
    onTestFinished(() => repository.objects.close());
    const blob = async () => (await repository.workingTree()).blobAt(TILL);
    return { shop, repository, blob, text: async () => String(await repository.blob(await blob())) };
  }

  test("follows saves, commits and checkouts once it is refreshed", async () => {
    const { shop, repository, text } = await opened();
    for (const change of [
      () => shop.write({ [TILL]: "class A {}" }),
      () => shop.write({ [TILL]: "class B {}" }),
      () => shop.commit(),
      () => shop.git("checkout", shop.first),
    ]) {
      change();
      repository.refresh();
      expect(await text()).toBe(shop.read(TILL));
      expect((await repository.head()).commit).toBe(shop.git("rev-parse", "HEAD"));
    }
  });

  test("gives an unsaved text the id that it keeps when it is saved", async () => {
    const { shop, repository, blob, text } = await opened();
    repository.setUnsaved(new Map([[TILL, Buffer.from("class A {}")]]));
    const unsaved = await blob();
    expect(await text()).toBe("class A {}");
    repository.setUnsaved(new Map());
    expect(await text()).toBe(SHOP[TILL]);
    shop.write({ [TILL]: "class A {}" });
    repository.refresh();
    expect(await blob()).toBe(unsaved);
  });

  test("never gives other bytes for an id", async () => {
    const { shop, repository } = await opened();
    shop.write({ [TILL]: "class A {}", "a.sql": "one" });
    const tree = await repository.workingTree();
    shop.write({ [TILL]: "class B {}", "a.sql": "other" });
    expect(String(await repository.blob(tree.blobAt(TILL)))).toBe("class A {}");
    await expect(repository.blob(tree.blobAt("a.sql"))).rejects.toThrow("changed while it was being checked");
  });
});

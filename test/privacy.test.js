import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { redacted } from "../src/github/redaction.ts";
import { reportSchema } from "../src/report/schema.ts";
import { GitHub } from "./support/github.js";
import { findingsOf, Project, pinned, scratch } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHOP } from "./support/shop.js";

const OWN_RULE = "rules: {calls: {message: Hushed rule, help: Hushed help, query: '(identifier) @watched'}}";

/** Each word that only the documents have starts with "hushed". */
async function sideBySide() {
  const [workspace, github] = [scratch(), await GitHub.start()];
  const code = Project.with(SHOP, { folder: `${workspace}/code` });
  const documents = Project.with(
    {
      "a.md": pinned(
        code.first,
        "# Hushed title\nA hushed sentence, Till.java:15.",
        "evidence: [hushed.txt]\n",
      ),
      "b.md": pinned(code.first, "`hushedCall()` at Till.java:999.", "topic: hushed\nwatch: [hushed]\n"),
      "adr/0001-plan.md": "# Hushed plan\n\nStatus: superseded\n\nSee `Till.ringUp`.\n",
      "drift.config.yml": OWN_RULE,
    },
    { folder: `${workspace}/documents` },
  );
  code.commit(NEW_OPERAND, "Secret subject");
  code.git("remote", "add", "origin", `${github.origin}/acme/code`);
  documents.git("remote", "add", "origin", `${github.origin}/acme/documents`);
  const published = async (own) => {
    const sarif = `${workspace}/drift.sarif`;
    const inputs = {
      GITHUB_WORKSPACE: workspace,
      DRIFT_PATHS: "documents",
      DRIFT_REPO: "code",
      DRIFT_SARIF: sarif,
    };
    const event = { repository: { private: false } };
    const { stdout, summary, outputs } = await github.run(own, "schedule", event, inputs);
    reportSchema.parse(JSON.parse(readFileSync(outputs.report)));
    const files = [outputs.report, `${outputs.folder}/report.html`, sarif].map((file) => readFileSync(file));
    return [stdout, summary, github.issues.at(-1).body, ...files].join("\n");
  };
  return { code, documents, github, published };
}

test("a public repository quotes documents only if those are public", async () => {
  const { code, github, published } = await sideBySide();
  const text = await published(code);
  expect(text).toContain("cashier == null");
  expect(text).not.toMatch(/hushed/i);
  github.publicRepositories.push("acme/documents");
  const open = await published(code);
  for (const words of ["Hushed title", "A hushed sentence", "hushed.txt", "Hushed rule"])
    expect(open).toContain(words);
});

test("a public repository quotes code only if that is public", async () => {
  const { documents, github, published } = await sideBySide();
  const text = await published(documents);
  expect(text).toContain("A hushed sentence");
  expect(text).not.toMatch(/cashier|Secret subject|basket|shop\//);
  github.publicRepositories.push("acme/code");
  expect(await published(documents)).toMatch(/cashier == null[\s\S]*Secret subject/);
});

test.each([
  { document: true, code: false },
  { document: false, code: true },
])("a field that is added later is left out where only one side is public: %j", async (access) => {
  const shop = pinnedShop("Till.java:15");
  shop.commit(NEW_OPERAND);
  const report = await shop.check();
  const [document] = report.documents;
  const parts = [document, document.home, document.code, ...document.citations, ...findingsOf(document)];
  for (const part of [report, ...parts]) part.later = "leaked";
  expect(JSON.stringify(redacted(report, { accessTo: () => access, isConfigPublic: true }))).not.toContain(
    "leaked",
  );
});

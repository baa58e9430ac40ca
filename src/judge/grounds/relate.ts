import { isTestPath } from "../../code/codebase.js";
import type { SymbolCitation } from "../../documents/citation.js";
import { stem } from "../../support/paths.js";
import type { Judging } from "../rule.js";
import type { Finding, Judged } from "../verdict.js";

const MOST_USERS = 20;

/** Says of each finding how it stands to this document's text. */
export function relateToText(followed: Judged[], judging: Judging): Promise<Judged[]> {
  return Promise.all(
    followed.map(async (item) => {
      const { citation, verdict } = item;
      const isInUse =
        citation.kind === "symbol" && verdict.status === "removed" && (await isStillInUse(citation, judging));
      const findings = verdict.findings.map(
        (finding): Finding =>
          isInUse
            ? {
                ...finding,
                message: `${finding.message}, but other code still uses that name`,
                relation: "harmless",
              }
            : { ...finding, relation: relationOf(finding, item, judging) },
      );
      return { ...item, verdict: { ...verdict, findings } };
    }),
  );
}

function relationOf(
  { relation, rule }: Finding,
  { resolution }: Judged,
  { context: { document } }: Judging,
): Finding["relation"] {
  const isNearby = relation === "nearby" && rule !== "member-changed";
  if (document.frontMatter?.pin) return isNearby ? "bearing" : relation;
  const isExample =
    "file" in resolution &&
    isTestPath(resolution.file.path) &&
    !document.text.content.includes(stem(resolution.file.path));
  return isExample || (isNearby && rule !== "guard-changed") ? "harmless" : relation;
}

async function isStillInUse(
  citation: SymbolCitation,
  { context: { codebase, head, document } }: Judging,
): Promise<boolean> {
  const { types, member, packageName } = citation.symbol;
  if (
    document.frontMatter?.pin ||
    packageName ||
    citation.names.some(({ path }) => path.includes("/")) ||
    (member && types.length)
  )
    return false;
  const name = member ?? types.at(-1) ?? "";
  const paths = (await codebase.java.holding(head, [name])).filter((path) => !isTestPath(path));
  return (await codebase.filesAt(head, paths.slice(0, MOST_USERS))).some(({ source }) =>
    source.words.includes(name),
  );
}

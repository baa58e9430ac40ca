import { type CodeFile, isTestPath } from "../../code/codebase.js";
import type { Snapshot } from "../../git/snapshot.js";
import { packageOf } from "../../java/declarations.js";
import { type Node, titleOf } from "../../java/node.js";
import type { Source } from "../../java/source.js";
import type { SymbolAnchor } from "../../resolve/anchor.js";
import { fileName } from "../../support/paths.js";
import { code, listed } from "../../support/words.js";
import { isRenameOf } from "../../track/files.js";
import type { Tracker } from "../../track/tracker.js";
import { plainHomeOf } from "../compare/home.js";
import { subjectPair } from "../follow/search.js";
import type { Owned, RuleModule } from "../rule.js";
import { type Observation, viewOf } from "../verdict.js";

export const referencesChanged: RuleModule = {
  async onCitations(judged, { tracker }) {
    const found: Owned[] = [];
    for (const owner of judged) {
      const { resolution } = owner;
      if (resolution.kind !== "search" || resolution.baseline.snapshot.root === tracker.head.root) continue;
      for (const subject of resolution.subjects) {
        const change = await referenceChange(subject, tracker);
        if (change) found.push({ owner, ...change, relation: resolution.isImplied ? "nearby" : "stated" });
      }
    }
    return found;
  },

  async dependsOn(anchor, context) {
    if (anchor.kind !== "search") return {};
    const homes = await Promise.all(anchor.subjects.map((subject) => plainHomeOf(subject, context)));
    // Under a new name, any file may have come to use it.
    return {
      paths: homes.flatMap((home) => home?.path ?? []),
      words: anchor.subjects.flatMap(({ nodes }) => nodes.map(({ name }) => name)),
      isEverything: homes.includes(undefined),
    };
  },
};

/** The tokens at which a file's code uses a declaration. An import alone is no use, and a namesake from another package is not it. */
function usesOf(node: Node, source: Source): number[] {
  const type = node.kind === "type" ? node : node.parent;
  if (!source.text.includes(node.name) || !source.text.includes(type?.name ?? "")) return [];
  const { words } = source;
  const importOf = (token: number): number | undefined => {
    const start = words.lastIndexOf(";", token) + 1;
    return words[start] === "import" && words[start + 1] !== "static" ? start : undefined;
  };
  const isNamesake = source.find([type?.name ?? "", ";"]).some((token) => {
    const start = importOf(token);
    return (
      start !== undefined &&
      !words
        .slice(start + 1, token)
        .join("")
        .startsWith(packageOf(node.source))
    );
  });
  return isNamesake
    ? []
    : source
        .find([node.name])
        .filter(
          (token) => importOf(token) === undefined && !(source === node.source && token === node.nameAt),
        );
}

async function usersOf(
  node: Node,
  home: CodeFile,
  snapshot: Snapshot,
  { codebase }: Tracker,
): Promise<CodeFile[]> {
  const paths = (await codebase.java.holding(snapshot, [node.name])).filter(
    (path) => !isTestPath(path) && (path !== home.path || node.kind !== "type"),
  );
  return (await codebase.filesAt(snapshot, paths)).filter(({ source }) => usesOf(node, source).length);
}

async function referenceChange(subject: SymbolAnchor, tracker: Tracker): Promise<Observation | undefined> {
  const pair = await subjectPair(subject, tracker);
  if (!pair) return undefined;
  const [was, is] = await Promise.all([
    usersOf(pair.from, pair.before, subject.baseline.snapshot, tracker),
    usersOf(pair.to, pair.after, tracker.head, tracker),
  ]);
  const onlyIn = (files: CodeFile[], others: CodeFile[]): CodeFile[] =>
    files.filter(({ path }) => !others.some((other) => other.path === path));
  const gained = onlyIn(is, was);
  const lost = onlyIn(was, is).filter((file) => {
    const renamed = tracker.head.blobAt(file.path)
      ? -1
      : gained.findIndex((other) => !subject.baseline.snapshot.blobAt(other.path) && isRenameOf(file, other));
    return renamed < 0 || !gained.splice(renamed, 1);
  });
  const [changed] = [...gained, ...lost];
  if (!changed) return undefined;
  const names = (files: CodeFile[]): string => listed(files.map(({ path }) => code(fileName(path))));
  const parts = [
    gained.length && `now used by ${names(gained)}`,
    lost.length && `no longer used by ${names(lost)}`,
  ];
  const firstUse = (file: CodeFile | undefined, node: Node): Observation["after"] => {
    const [start = 0] = file ? usesOf(node, file.source) : [];
    return file && viewOf(file, { start, end: start + 1 });
  };
  return {
    message: `${code(titleOf(pair.from))} is ${parts.filter(Boolean).join(", and ")}`,
    before: firstUse(lost[0], pair.from),
    after: firstUse(gained[0], pair.to),
    state: [...gained, ...lost].map(({ path }) => fileName(path)).join(),
    trace: { kind: "text", path: changed.path, text: (gained.length ? pair.to : pair.from).name },
  };
}

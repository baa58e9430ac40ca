import { type CodeFile, isTestPath } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import { packageOf } from "../java/declarations.js";
import { type Node, sameTokens, titleOf } from "../java/node.js";
import type { Source } from "../java/source.js";
import type { PathAnchor, SearchAnchor, SymbolAnchor } from "../resolve/anchor.js";
import { sameItems, unique } from "../support/collections.js";
import { fileName, isAtOrBelow } from "../support/paths.js";
import { code, listed } from "../support/words.js";
import type { Counterpart } from "../track/counterpart.js";
import { isRenameOf, movedFile } from "../track/files.js";
import type { Tracker } from "../track/tracker.js";
import { describeEdit } from "./differences.js";
import { pairsOf } from "./symbols.js";
import { type Finding, type Verdict, viewOf, viewsOf } from "./verdict.js";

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

async function referenceFinding(
  subject: SymbolAnchor,
  counterpart: Counterpart | undefined,
  tracker: Tracker,
): Promise<Finding | undefined> {
  const [pair] = pairsOf(subject, counterpart);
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
  const firstUse = (file: CodeFile | undefined, node: Node): Finding["after"] => {
    const [start = 0] = file ? usesOf(node, file.source) : [];
    return file && viewOf(file, { start, end: start + 1 });
  };
  const uses = (source: Source): boolean =>
    usesOf(pair.from, source).length + usesOf(pair.to, source).length > 0;
  return {
    rule: "references-changed",
    message: `${code(titleOf(pair.from))} is ${parts.filter(Boolean).join(", and ")}`,
    before: firstUse(lost[0], pair.from),
    after: firstUse(gained[0], pair.to),
    state: [...gained, ...lost].map(({ path }) => fileName(path)).join(),
    findCause: () => tracker.lastToTurn(changed.path, uses, gained.length > 0),
  };
}

export async function judgeSearch(
  { subjects, isImplied, baseline, file, lines }: SearchAnchor,
  tracker: Tracker,
): Promise<Verdict> {
  if (baseline.snapshot.root === tracker.head.root)
    return { status: "fresh", head: { path: file.path, ...lines }, findings: [] };
  const trails = subjects.map((subject) =>
    tracker.track(baseline.snapshot, subject.file, subject.nodes, "names"),
  );
  const counterparts = await Promise.all(trails.map((trail) => trail.counterpart()));
  const findings = (
    await Promise.all(subjects.map((subject, i) => referenceFinding(subject, counterparts[i], tracker)))
  ).flatMap((finding) =>
    finding ? { ...finding, atMost: isImplied ? ("warning" as const) : undefined } : [],
  );
  const [pair] = subjects.flatMap((subject, i) => pairsOf(subject, counterparts[i]));
  if (pair)
    return {
      status: findings.length ? "changed" : "fresh",
      head: {
        path: pair.after.path,
        ...pair.after.source.linesOf({ start: pair.to.nameAt, end: pair.to.end }),
      },
      findings,
    };
  const title = code(titleOf(subjects[0]?.nodes[0] as Node));
  const gone: Finding = {
    rule: "code-removed",
    message: `${title}, which was searched for, is gone`,
    findCause: async () => trails[0]?.causeOf((counterpart) => !counterpart),
  };
  return { status: "removed", findings: isImplied ? [] : [gone] };
}

/** For a symbol under `watch:`, any change to its tokens counts. */
export function watchFindings(anchor: SymbolAnchor, counterpart: Counterpart | undefined): Finding[] {
  const pairs = pairsOf(anchor, counterpart);
  const title = code(titleOf(anchor.nodes[0] as Node));
  const changed = pairs.find(({ from, to }) => !sameTokens(from, to));
  if (changed)
    return [
      {
        rule: "subject-changed",
        message: `the watched ${title} ${describeEdit(changed.from, changed.to)}`,
        ...viewsOf(changed, changed.from, changed.to),
      },
    ];
  return pairs.length < anchor.nodes.length
    ? [{ rule: "subject-changed", message: `the watched ${title} is gone` }]
    : [];
}

export async function judgePath(
  { path, baseline: { snapshot } }: PathAnchor,
  tracker: Tracker,
): Promise<Verdict> {
  const { codebase, head } = tracker;
  const differences = snapshot.differencesTo(head).filter((difference) => isAtOrBelow(path, difference.path));
  const changed: { path: string; before?: CodeFile; after?: CodeFile }[] = [];
  let headPath = path;
  for (const difference of differences) {
    const before = await codebase.fileAt(snapshot, difference.path);
    const after =
      (await codebase.fileAt(head, difference.path)) ??
      (before?.path === path ? await movedFile({ codebase, from: snapshot, to: head }, before) : undefined);
    if (before?.path === path && after) headPath = after.path;
    if (!before || !after || !hasSameContent(before.source, after.source))
      changed.push({ path: difference.path, before, after });
  }
  const place = head.hasPath(headPath) ? { path: headPath, line: 1, endLine: 1 } : undefined;
  const [first] = changed;
  if (!first) return { status: headPath === path ? "fresh" : "moved", head: place, findings: [] };
  const whole = (file: CodeFile | undefined): Finding["before"] =>
    file && { file, start: 0, end: file.source.text.length };
  const what = !place
    ? "is gone"
    : first.path === path
      ? "changed"
      : `changed in ${listed(unique(changed.map((file) => code(fileName(file.path)))))}`;
  const isChanged = (source: Source): boolean =>
    !first.before || !hasSameContent(first.before.source, source);
  const finding: Finding = {
    rule: "subject-changed",
    message: `the watched ${code(path)} ${what}`,
    before: whole(first.before),
    after: whole(first.after),
    findCause: () =>
      first.after
        ? tracker.lastToTurn(first.after.path, isChanged, true)
        : tracker.lastToTurn(first.path, () => true, false),
  };
  return { status: place ? "changed" : "removed", head: place, findings: [finding] };
}

/** Outside Java, indentation may carry meaning. */
const hasSameContent = (a: Source, b: Source): boolean =>
  a.isJava ? sameItems(a.words, b.words) : a.text === b.text;

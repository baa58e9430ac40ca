import type { DocumentContext } from "../baseline/baseline.js";
import { isIdentifier, isText } from "../java/lexer.js";
import { type Anchor, type CodeAnchor, isAnchor, pathOf, type SymbolAnchor } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { unique } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { indexesIn } from "../support/range.js";
import { plainHomeOf } from "./compare/home.js";
import { RULE_MODULES } from "./rules/index.js";
import type { Verdict } from "./verdict.js";

// The one answer to "can this change matter to that document?". `--since`, the cache and the servers all ask here.

/** What a change must touch to alter a document's findings. It is plain data, and may be stored. */
export interface Dependencies {
  /** Files and folders. */
  paths: string[];
  /** Any file that has or had one of these names, or a declaration of it. */
  declared: string[];
  /** Any file in which a line with one of these words changed. */
  words: string[];
  /** The words of code that has left its file. It may be in any file that has half of them. */
  strays: string[][];
  /** True if nothing narrower can be said. */
  isEverything: boolean;
}

/** A binding, with its verdict if it has been followed. */
type Cited = Binding & { verdict?: Verdict };

/** Of citations that are only bound, this is told without following them. Their verdicts only add the files that they lead to. */
export async function dependenciesOf(
  citations: readonly Cited[],
  context: DocumentContext,
): Promise<Dependencies> {
  const parts: Partial<Dependencies>[] = [];
  for (const { citation, resolution: anchor, verdict } of citations) {
    if (!isAnchor(anchor)) continue;
    parts.push(await ownDependencies(anchor, verdict, context));
    for (const [, { dependsOn }] of RULE_MODULES)
      if (dependsOn) parts.push(await dependsOn(anchor, context, citation));
  }
  const all = (key: "paths" | "declared" | "words"): string[] =>
    unique(parts.flatMap((part) => part[key] ?? []));
  return {
    paths: all("paths"),
    declared: all("declared"),
    words: all("words"),
    strays: parts.flatMap(({ strays }) => strays ?? []),
    isEverything: parts.some(({ isEverything }) => isEverything),
  };
}

/** Where the cited code was, and where it is or may be. */
async function ownDependencies(
  anchor: Anchor,
  verdict: Verdict | undefined,
  context: DocumentContext,
): Promise<Partial<Dependencies>> {
  const path = pathOf(anchor);
  const shown = verdict?.findings.flatMap(({ after }) => after?.file.path ?? []) ?? [];
  const paths = [path, ...(verdict?.head ? [verdict.head.path] : []), ...shown];
  // A file that has left its path may come to any other.
  const declared = context.head.hasPath(path) ? [] : [stem(path)];
  if (anchor.kind === "fact") return { paths, words: anchor.words };
  if (anchor.kind !== "code" && anchor.kind !== "symbol") return { paths, declared };
  // Code that was found only by following it may be found elsewhere once another file has it too.
  const home = await plainHomeOf(anchor, context);
  if (home) return { paths: [...paths, home.path], declared };
  const names = anchor.kind === "symbol" ? anchor.nodes.map(({ name }) => name) : [];
  return { paths, declared: [...declared, ...names], strays: [wordsOf(anchor)] };
}

function wordsOf(anchor: CodeAnchor | SymbolAnchor): string[] {
  const { words } = anchor.file.source;
  const tokens = indexesIn(anchor.kind === "symbol" ? anchor.nodes : anchor.runs);
  return unique(tokens.map((token) => words[token] as string)).filter(
    (word) => isIdentifier(word) || isText(word),
  );
}

import type { CodeFile } from "../../code/codebase.js";
import { isConstant } from "../../java/declarations.js";
import { isConstantName } from "../../java/lexer.js";
import { declarationsNamed } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import type { CodeAnchor } from "../../resolve/anchor.js";
import { only, uniqueBy } from "../../support/collections.js";
import { holds, indexesIn, overlaps, type Range } from "../../support/range.js";
import type { Tracker } from "../../track/tracker.js";
import type { Observation } from "../verdict.js";
import { haveSameCode } from "./intact.js";
import { conditionsIn, declarationsIn } from "./queries.js";
import { valueChange } from "./value.js";

const MOST_CONSTANTS = 12;
const STATEMENT_REACH = 100;

/** A constant can change its value in another file while the cited condition stays as it is. */
export async function constantChanges(anchor: CodeAnchor, tracker: Tracker): Promise<Observation[]> {
  const { file, runs, baseline } = anchor;
  const { source } = file;

  const findings: Observation[] = [];
  for (const use of uniqueBy(constantsAround(anchor), (token) => source.words[token]).slice(
    0,
    MOST_CONSTANTS,
  )) {
    const name = source.words[use] as string;
    const home = await homeOf(anchor, use, tracker);
    // Parsing waits until the constant's file is known to have changed.
    if (!home || tracker.head.blobAt(home.path) === home.blob) continue;
    const now = await tracker.codebase.fileAt(tracker.head, home.path);
    if (now && haveSameCode(home.source, now.source)) continue;
    const from = only(
      declarationsNamed(home.source, name).filter((node) => node.kind === "field" && isConstant(node)),
    );
    if (!from) continue;
    const counterpart = await tracker.track(baseline.snapshot, home, [from]).counterpart();
    const to = counterpart?.nodes.get(from);
    if (!counterpart || !to) continue;
    const pair = { before: home, after: counterpart.file, from, to };
    const change = valueChange(pair);
    const isReadByCondition = (): boolean =>
      declarationsIn(source, runs)
        .filter(({ kind }) => kind !== "type")
        .flatMap(conditionsIn)
        .some(
          (condition) =>
            runs.some((run) => overlaps(run, condition)) && source.wordsIn(condition).includes(name),
        );
    if (
      !change ||
      (home.source === source && runs.some((run) => holds(run, from.nameAt))) ||
      !isReadByCondition()
    )
      continue;
    findings.push({
      ...change,
      message: `${change.message}, and the cited condition reads it`,
      trace: { kind: "words", base: baseline.snapshot, pair, words: [] },
    });
  }
  return findings;
}

/** The tokens of the cited statements that are named as constants are. */
export function constantsAround({ file: { source }, runs }: CodeAnchor): number[] {
  const statements = source.isJava ? runs.map((run) => toStatementEnds(source, run)) : [];
  return indexesIn(statements).filter((token) => isConstantName(source.words[token] ?? ""));
}

/** A condition may go on past the cited line. */
function toStatementEnds({ words }: Source, run: Range): Range {
  const goesOn = (token: number): boolean => !/^[;{}]?$/.test(words[token] ?? "");
  let { start, end } = run;
  while (run.start - start < STATEMENT_REACH && goesOn(start - 1)) start--;
  while (end - run.end < STATEMENT_REACH && goesOn(end - 1) && goesOn(end)) end++;
  return { start, end };
}

/** The file that declares the constant used at a token: that of its qualifier or static import, its own, or a supertype's. */
async function homeOf(
  { file, baseline: { snapshot } }: CodeAnchor,
  use: number,
  { codebase }: Tracker,
): Promise<CodeFile | undefined> {
  const { source } = file;
  const { words } = source;
  const name = words[use] as string;
  const declares = (other: Source): boolean =>
    other.text.includes(name) && other.find([name, "="]).length > 0;
  const qualified = (words[use - 1] === "." ? [use] : source.find([name, ";"])).filter(
    (token) => words[token - 1] === ".",
  );
  if (words[use - 1] !== "." && declares(source)) return file;
  const supertypes = [...source.find(["implements"]), ...source.find(["extends"])]
    .slice(0, 4)
    .map((token) => words[token + 1]);
  const types = qualified.length
    ? qualified.flatMap((token) => [words[token - 2], words[token - 4]])
    : supertypes;
  const files = await codebase.filesAt(
    snapshot,
    [...new Set(types)].flatMap((type) => snapshot.named(`${type}.java`)),
  );
  return (
    only(files.filter((other) => declares(other.source))) ??
    (qualified.length && !files.length && declares(source) ? file : undefined)
  );
}

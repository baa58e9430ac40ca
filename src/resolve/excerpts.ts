import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import { searchWords } from "../code/search.js";
import type { NumberedQuote } from "../documents/citation.js";
import type { Snapshot } from "../git/snapshot.js";
import { findPhrase, proseWords } from "../java/comments.js";
import type { Source } from "../java/source.js";
import { best, groupBy, only, sum, unique } from "../support/collections.js";
import { derivedPair } from "../support/memo.js";
import { fileName } from "../support/paths.js";
import { squeezed } from "../support/words.js";
import { type Resolution, type Unresolved, unresolved } from "./anchor.js";
import { anchorLines } from "./cited-lines.js";
import { ANYWHERE, fragmentOf, MOST_CANDIDATES, SETTING_COMMENT, wordsToSearch } from "./fragments.js";
import { isSignificant } from "./match.js";
import { pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";
import { settingsFilesFor } from "./settings.js";

/** A row may show a statement that the source wraps. */
const WRAPPED_TOKENS = 80;
/** With its number right, a row needs little else to be no accident. */
const WITH_ITS_NUMBER = 1;
const MOST_FILES_IN_AN_EXCERPT = 20;
const MOST_VOTERS = 40;
const COMMENT_LETTERS_PER_WEIGHT = 10;

/** Whether a row's text stands on a line, apart from layout, `...` and the author's comments. */
function standsOnLine(row: NumberedQuote, source: Source, line: number): boolean {
  if (line > source.lineCount) return false;
  const text = source.lineText(line);
  if (squeezed(text).includes(squeezed(row.code))) return true;
  if (!source.isJava) return squeezed(text).includes(squeezed(row.code.replace(SETTING_COMMENT, "")) || "\n");
  const { pieces, comments } = fragmentOf(row);
  if (!pieces.length) {
    const phrases = comments.flatMap((comment) => comment.phrases);
    return phrases.length > 0 && phrases.every((phrase) => findPhrase(proseWords(text), phrase) >= 0);
  }
  // Most files that are tried fail here, and are never lexed.
  if (!text.includes(pieces[0]?.words[0]?.trimEnd() ?? "")) return false;
  const tokens = source.tokensOn({ line, endLine: line });
  let at = tokens.start;
  return pieces.every(({ words }, i) => {
    const limit = tokens.end + (i ? WRAPPED_TOKENS : 0);
    while (at < limit && !source.hasAt(words, at)) at++;
    at += words.length;
    return at - words.length < limit;
  });
}

const isOnItsLine = (row: NumberedQuote, source: Source): boolean =>
  standsOnLine(row, source, row.number.value);

/** The line nearest to its number on which a row's text does stand. */
function trueLineOf(row: NumberedQuote, source: Source): number | undefined {
  const piece = source.isJava ? fragmentOf(row).pieces.find(isSignificant) : undefined;
  const index = source.text.indexOf(row.code.trim());
  const lines = piece
    ? source.find(piece.words).map((token) => source.lineOf(token))
    : index < 0
      ? []
      : [source.lineAt(index)];
  return best(
    lines.filter((line) => standsOnLine(row, source, line)),
    (line) => -Math.abs(line - row.number.value),
  )[0];
}

const weightOfRows = (rows: NumberedQuote[]): number =>
  sum(rows, (row) =>
    fragmentOf(row).pieces.length
      ? fragmentOf(row).weight
      : row.code.trim().length / COMMENT_LETTERS_PER_WEIGHT,
  );

type Ballot = Map<NumberedQuote, CodeFile | Unresolved>;

const ballotsOf = derivedPair((_scope: Scope, _excerpt: NumberedQuote[]) => new Map<Snapshot, Ballot>());

/** The file that a row's excerpt gives it. After a tie, a row that asks again gets a new vote, with what has been bound since. */
async function fileOf(row: NumberedQuote, snapshot: Snapshot, scope: Scope): Promise<CodeFile | Unresolved> {
  const ballots = ballotsOf(scope, row.excerpt);
  const standing = ballots.get(snapshot);
  const ballot = standing?.has(row) ? standing : await vote(row.excerpt, snapshot, scope);
  ballots.set(snapshot, ballot);
  const file = ballot.get(row) as CodeFile | Unresolved;
  if ("kind" in file && file.cause === "ambiguous") ballot.delete(row);
  return file;
}

export async function resolveRow(row: NumberedQuote, baseline: Baseline, scope: Scope): Promise<Resolution> {
  const file = await fileOf(row, baseline.snapshot, scope);
  if ("kind" in file) return file;
  const { value: line } = row.number;
  const why = row.names.length
    ? "the row names this file"
    : "the rows of its excerpt stand on their lines in this file";
  if (isOnItsLine(row, file.source)) {
    const anchor = anchorLines(file, { line, endLine: line }, baseline, why, true);
    return anchor.kind === "code" ? { ...anchor, doubt: scope.doubtAbout(file.path) } : anchor;
  }
  const { pieces, comments } = fragmentOf(row);
  if (!pieces.length && !comments.length) return unresolved("foreign", "the row has no code");
  const actual = trueLineOf(row, file.source);
  const name = fileName(file.path);
  return {
    kind: "wrong",
    baseline,
    file,
    lines: { line: actual ?? line, endLine: actual ?? line },
    why: actual
      ? `this text is on line ${actual} of ${name}, not on line ${line}`
      : `this text is not on line ${line} of ${name}, nor anywhere else in it`,
  };
}

/** One line seldom names a single file, so the rows of an excerpt vote together. */
async function vote(excerpt: NumberedQuote[], snapshot: Snapshot, scope: Scope): Promise<Ballot> {
  const ballot: Ballot = new Map();
  for (const rows of groupBy(excerpt, ({ names }) => names[0]?.path).values()) {
    const name = rows[0]?.names[0];
    const named =
      name && (await scope.codebase.filesAt(snapshot, pathsFor(name, snapshot, scope.documentPath)));
    let remaining = rows;
    let first: CodeFile | Unresolved | undefined;
    // The output of one search may run over several files.
    for (let round = 0; remaining.length && round < MOST_FILES_IN_AN_EXCERPT; round++) {
      const winner = elect(
        remaining,
        named ?? (await candidatesFor(remaining, snapshot, scope)),
        !first,
        scope,
      );
      first ??= winner;
      const won =
        winner && !("kind" in winner) ? remaining.filter((row) => isOnItsLine(row, winner.source)) : [];
      if (!winner || !won.length) break;
      for (const row of won) ballot.set(row, winner);
      remaining = remaining.filter((row) => !ballot.has(row));
    }
    const rest = first ?? only(named ?? []) ?? unresolved("absent", "no file has its text");
    for (const row of remaining) ballot.set(row, rest);
  }
  return ballot;
}

async function candidatesFor(rows: NumberedQuote[], snapshot: Snapshot, scope: Scope): Promise<CodeFile[]> {
  const { codebase } = scope;
  const voters = rows.slice(0, MOST_VOTERS);
  const search = async (some: NumberedQuote[]): Promise<string[]> => {
    const paths = await codebase.java.holding(
      snapshot,
      some.flatMap((row) => wordsToSearch(fragmentOf(row))),
    );
    return paths.length <= MOST_CANDIDATES ? paths : [];
  };
  const cited = scope.filesNear(rows[0] as NumberedQuote);
  const together = await codebase.filesAt(snapshot, unique([...cited, ...(await search(voters))]));
  if (together.some(({ source }) => rows.every((row) => isOnItsLine(row, source)))) return together;
  const [first] = voters as [NumberedQuote];
  if (!voters.some(({ code }) => /[;{}]\s*$/.test(code))) {
    const words = voters.flatMap(({ code }) => searchWords(code.replace(SETTING_COMMENT, "")));
    const settings = await settingsFilesFor(first, words, snapshot, scope);
    if (settings.length) return settings;
  }
  const alone = await Promise.all(voters.map((row) => search([row])));
  return codebase.filesAt(snapshot, unique([...together.map(({ path }) => path), ...alone.flat()]));
}

/** The file that has most rows on their lines or, if `orElsewhere`, all of them on others. */
function elect(
  rows: NumberedQuote[],
  files: CodeFile[],
  orElsewhere: boolean,
  scope: Scope,
): CodeFile | Unresolved | undefined {
  const [first] = rows as [NumberedQuote];
  const tallies = files.map((file) => ({ file, exact: rows.filter((row) => isOnItsLine(row, file.source)) }));
  const isEnough = ({ file, exact }: (typeof tallies)[number]): boolean =>
    weightOfRows(exact) >= WITH_ITS_NUMBER ||
    (exact.length === rows.length && (first.names.length > 0 || scope.cites(file.path)));
  const most = best(tallies.filter(isEnough), ({ exact }) => exact.length);
  // Files that have other rows are no rivals: they get the next round.
  let leaders = most.filter(({ exact }) => exact[0] === most[0]?.exact[0]).map(({ file }) => file);
  // An excerpt that is numbered from 1 counts its own lines.
  if (!leaders.length && orElsewhere && first.number.value > 1) {
    const isKnown = (path: string): boolean => scope.cites(path) || scope.isNamedAt(first, path);
    const distinctive = files.filter(
      ({ path }) => weightOfRows(rows) >= (isKnown(path) ? WITH_ITS_NUMBER : ANYWHERE),
    );
    leaders = distinctive.filter(({ source }) => rows.every((row) => trueLineOf(row, source)));
  }
  return leaders.length ? scope.choose(leaders, first) : undefined;
}

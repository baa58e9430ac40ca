import type { CodeFile } from "../../code/codebase.js";
import { isCompound } from "../../documents/symbols.js";
import { importsOf } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import { groupBy } from "../../support/collections.js";
import { derived, derivedPair } from "../../support/memo.js";
import { fileName } from "../../support/paths.js";
import { code } from "../../support/words.js";
import { editOf } from "../compare/edit.js";
import type { Judging, Owned } from "../rule.js";
import { type Finding, type Judged, type View, viewOf } from "../verdict.js";
import { mentionsOfNew, safeguardBearingOf, told } from "./bearing.js";
import { listedPartsBearingOf } from "./listed-parts.js";
import { textInViewOf } from "./pinned.js";
import type { WordMention } from "./vocabulary.js";

// "`Client` never calls `followRedirects`" cites no code that could change. It turns false when the type comes to have that word.

const codeStart = (source: Source): number => importsOf(source).at(-1)?.end ?? 0;

const distinctWords = derived((source: Source) => new Set(source.words.slice(codeStart(source))));

const wordsOnlyIn = derivedPair((source: Source, other: Source) =>
  [...distinctWords(source)].filter((word) => !distinctWords(other).has(word)),
);

/** The named types that gained a word which the text has beside their names, or lost it altogether. */
export async function typeWordChanges(
  judged: readonly Judged[],
  reported: ReadonlySet<string>,
  { context: { document, codebase, head } }: Judging,
): Promise<Owned[]> {
  const named = judged.filter(
    ({ citation, resolution, verdict }) =>
      citation.kind === "symbol" &&
      resolution.kind === "symbol" &&
      resolution.nodes[0]?.kind === "type" &&
      verdict.head &&
      head.blobAt(verdict.head.path) !== resolution.file.blob,
  );
  const found: Owned[] = [];
  for (const [before, owners] of groupBy(
    named,
    ({ resolution }) => (resolution as { file: CodeFile }).file.source,
  )) {
    const [owner] = owners as [Judged];
    const after = await codebase.fileAt(head, owner.verdict.head?.path ?? "");
    if (!after || !("file" in owner.resolution)) continue;
    const reading = textInViewOf(document, judged, owner.citation, (resolution) =>
      owners.some((other) => other.resolution === resolution),
    );
    // A type has many accessors, so the text's `name` does not mean its new `getName`.
    const isMeant = ({ word, at }: WordMention): boolean =>
      isCompound(document.text.content.slice(at, at + word.length)) ||
      document.text.content.startsWith(word, at);
    const onlyIn = (source: Source, other: Source): WordMention[] =>
      mentionsOfNew(reading, wordsOnlyIn(source, other), [...distinctWords(other)], "code")
        .filter(isMeant)
        .filter(({ word }) => !reported.has(word) && !isReported(word, judged));
    const [gains, losses] = [onlyIn(after.source, before), onlyIn(before, after.source)];
    const news = wordsOnlyIn(after.source, before).filter(
      (word) => !reported.has(word) && !isReported(word, judged),
    );
    const bearing =
      told(reading, gains, losses) ??
      safeguardBearingOf(reading, news, [...distinctWords(before)]) ??
      listedPartsBearingOf(reading, owners, after.source, news);
    if (!bearing) continue;
    const [text = ""] = bearing.words;
    found.push({
      owner,
      message: `${code(fileName(after.path))} ${bearing.reason}`,
      sentenceAt: bearing.at,
      before: firstUse(owner.resolution.file, losses[0]?.word),
      after: firstUse(after, gains[0]?.word ?? (losses.length ? undefined : text)),
      state: bearing.words.join(),
      trace: { kind: "text", path: after.path, text, isPresence: true },
    });
  }
  return found;
}

/** Whether a finding of the document is already about this word. */
const isReported = (word: string, judged: readonly Judged[]): boolean =>
  judged.some(({ resolution, verdict: { status, findings } }) => {
    const isAbout = ({ words, edited }: Finding): boolean =>
      !!words && (words.includes(word) || (!!edited && editOf(edited.from, edited.to).gained.includes(word)));
    if (findings.some(isAbout)) return true;
    if (status !== "changed" && status !== "removed") return false;
    if (resolution.kind === "symbol") return resolution.nodes.some(({ name }) => name === word);
    return (
      resolution.kind === "code" &&
      resolution.runs.some((run) => resolution.file.source.wordsIn(run).includes(word))
    );
  });

function firstUse(file: CodeFile, word: string | undefined): View | undefined {
  const { source } = file;
  const start = word
    ? source.words.findIndex(
        (token, at) =>
          at >= codeStart(source) && (token === word || (token.startsWith('"') && token.includes(word))),
      )
    : -1;
  return start < 0 ? undefined : viewOf(file, { start, end: start + 1 });
}

import type { DocumentContext } from "../baseline/baseline.js";
import type { Config } from "../check/config.js";
import { grade, isAboutThePast, isRecord } from "../check/severity.js";
import type { Examined } from "../check/stages.js";
import { statedLine } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import type { Written } from "../documents/front-matter.js";
import { reviewMarkOf } from "../documents/marks.js";
import type { Judged } from "../judge/verdict.js";
import { unique } from "../support/collections.js";
import { holds } from "../support/range.js";
import { listed, plural } from "../support/words.js";
import { type Edit, Refusal } from "./edits.js";
import { renumber } from "./renumber.js";
import { rename, requote } from "./requote.js";

// What `fix` and `accept` would change in one document. Each gives all of its edits, or throws a `Refusal`.

/** These warnings are about the document's own files, not about its code. */
const BESIDE_THE_CODE = new Set(["missing-evidence", "unclosed-fence"]);
const MENDABLE = new Set(["line-moved", "revision-substituted"]);

export const capturedEvidence = ({ frontMatter }: Document): string[] =>
  frontMatter?.evidence.length
    ? [...frontMatter.evidence, ...frontMatter.assets.map(({ file }) => file)].map(({ value }) => value)
    : [];

export async function planFix(examined: Examined, config: Config, force: boolean): Promise<Edit[]> {
  const { context, judged = [] } = examined;
  const graded = grade(examined, config).filter(({ severity }) => severity !== "notice");
  const errors = graded.filter(
    ({ severity, finding }) => severity === "error" && !MENDABLE.has(finding.rule),
  );
  if (errors.length)
    throw new Refusal(
      `it has ${plural(errors.length, "error")}, which only a person can judge: see \`drift check\`, then \`drift accept\``,
    );
  if (!context || !graded.some(({ finding }) => MENDABLE.has(finding.rule))) return [];

  const [warning] = graded.filter(
    ({ finding }) => !MENDABLE.has(finding.rule) && !BESIDE_THE_CODE.has(finding.rule),
  );
  if (warning)
    throw new Refusal(
      `it has a warning that needs a person (${warning.finding.rule}): see \`drift check\`, then \`drift accept\``,
    );
  const live = judged.filter((item) => !isAboutThePast(item));
  refuseNumbers(
    live.filter(({ verdict }) => verdict.status === "unresolved"),
    context,
    "could not be resolved, and would be left behind",
  );
  if (capturedEvidence(context.document).length && !force) {
    throw new Refusal(
      "its captured evidence would go on showing the old numbers: capture it again, and pass --force",
    );
  }
  if (examined.stated) {
    // A finding that the configuration lowered or switched off would vanish with the old pin.
    const hidden = live.filter(
      ({ citation, verdict }) =>
        citation.kind !== "symbol" && (verdict.status === "changed" || verdict.status === "removed"),
    );
    if (hidden.length)
      throw new Refusal("some of its code has changed, and a new pin would hide that: run `drift accept`");
    await refuseUncommitted(live, context);
  }
  return [
    ...renumber(
      live.filter(({ verdict }) => verdict.status === "moved" || verdict.status === "fresh"),
      context,
    ),
    ...pinEdits(examined),
  ];
}

export async function planAccept(examined: Examined, config: Config, updateQuotes: boolean): Promise<Edit[]> {
  const { context, judged = [] } = examined;
  const isOpen = grade(examined, config).some(
    ({ finding, owner }) => !BESIDE_THE_CODE.has(finding.rule) && !(owner && isAboutThePast(owner)),
  );
  if (!context || !isOpen) return [];
  if (isRecord(examined, config)) throw new Refusal("it is a record of the past, and is never edited");
  const { text } = context.document;
  const live = judged.filter((item) => !isAboutThePast(item));
  const stale = live.filter(
    ({ citation, verdict }) =>
      citation.kind === "quote" && ["changed", "removed", "wrong"].includes(verdict.status),
  );
  const lines = listed(unique(stale.map(({ citation }) => String(text.lineAt(citation.start)))), 6);
  if (stale.length && !updateQuotes)
    throw new Refusal(
      `it quotes code that is no longer so, on line ${lines}: edit the text, or pass --update-quotes`,
    );
  refuseNumbers(
    live.filter(({ verdict }) => verdict.status === "removed"),
    context,
    "cites code that is gone, and would come to mean other code",
  );
  if (examined.stated)
    refuseNumbers(
      live.filter(({ verdict }) => verdict.status === "wrong"),
      context,
      "was wrong at the old baseline",
    );
  await refuseUncommitted(live, context);

  const quotes = stale.flatMap(({ citation, resolution, verdict }) => {
    if (citation.kind === "quote" && resolution.kind === "code" && verdict.status === "changed")
      return requote(citation, resolution, verdict, text);
    throw new Refusal(
      `the quote on line ${text.lineAt(citation.start)} has no code to be updated from: edit it by hand`,
    );
  });
  // Numbers in the comments of a quote go with the rows that are replaced.
  const numbers = renumber(live, context).filter(({ start }) => !quotes.some((edit) => holds(edit, start)));
  const names = updateQuotes ? live.flatMap((item) => rename(item, text)) : [];
  return [...quotes, ...numbers, ...names, ...(examined.stated ? pinEdits(examined) : [reviewMark(context)])];
}

export async function planResolved({ context, judged = [] }: Examined): Promise<Edit[]> {
  if (!context) throw new Refusal("it cites no code");
  const { frontMatter, text } = context.document;
  if (frontMatter?.resolvedIn) return [];
  await refuseUncommitted(judged, context);
  if (frontMatter && /^\s*---\s*\{|^["']?resolved[-_ ]?in/im.test(text.slice(frontMatter)))
    throw new Refusal("add resolvedIn to its front matter by hand");
  const line = `resolvedIn: ${yamlId(context.head.commit)}\n`;
  return [
    frontMatter
      ? { start: frontMatter.closeAt, end: frontMatter.closeAt, text: line }
      : { start: 0, end: 0, text: `---\n${line}---\n` },
  ];
}

function refuseNumbers(judged: Judged[], { document: { text } }: DocumentContext, fault: string): void {
  const found = judged.find(
    ({ citation }) =>
      statedLine(citation) !== undefined && !(citation.kind === "line" && citation.names[0]?.hosted),
  );
  if (found)
    throw new Refusal(
      `the line number on line ${text.lineAt(found.citation.start)} ${fault}: edit it by hand`,
    );
}

/** A commit is about to be written down, so the code must be as that commit has it. */
async function refuseUncommitted(judged: Judged[], { head, codebase }: DocumentContext): Promise<void> {
  if (!head.commit) throw new Refusal("its repository has no commit yet");
  const committed = await codebase.repository.snapshot(head.commit);
  const paths = judged.flatMap(({ resolution, verdict }) => [
    "file" in resolution ? resolution.file.path : undefined,
    verdict.head?.path,
    ...verdict.findings.map(({ after }) => after?.file.path),
  ]);
  const dirty = unique(
    paths.flatMap((path) => (path && head.blobAt(path) !== committed.blobAt(path) ? path : [])),
  );
  if (dirty.length)
    throw new Refusal(
      `commit the changes to ${listed(dirty)} first, since it must name a commit that has them`,
    );
}

/** Other tools would read an id of digits, or of digits and one `e`, as a number. */
const yamlId = (id: string): string => (/^\d+(e\d+)?$/.test(id) ? `"${id}"` : id);

function pinEdits({ context, stated }: Examined): Edit[] {
  if (!context || !stated) return [];
  const { document, head } = context;
  const written = (document.frontMatter?.pin ?? document.declaredBase) as Written;
  if (written.end === written.start)
    throw new Refusal("its sourceRevision is not written as plain text: set it by hand");
  const isQuoted = /["']/.test(document.text.content[written.end] ?? "");
  // Prose keeps its short form, at a length that stays unambiguous.
  const text =
    stated.origin === "declared"
      ? head.commit.slice(0, Math.max(10, written.value.length))
      : isQuoted
        ? head.commit
        : yamlId(head.commit);
  return [{ start: written.start, end: written.end, text }];
}

function reviewMark({ document, head }: DocumentContext): Edit {
  const { text } = document;
  const reviewed = reviewMarkOf(document);
  if (reviewed) return { start: reviewed.start, end: reviewed.end, text: head.commit };
  const { length } = text.content;
  return {
    start: length,
    end: length,
    text: `${text.content.endsWith("\n") ? "" : "\n"}\n<!-- drift-reviewed: ${head.commit} -->\n`,
  };
}

import { Source } from "../java/source.js";
import { codePlace } from "../queries/code-place.js";
import { allEntries, type Entry, isMove, worstFirst } from "../report/entries.js";
import { type FailLevel, fails } from "../report/exit-code.js";
import type { Report } from "../report/schema.js";
import { groupBy, uniqueBy } from "../support/collections.js";
import { plural } from "../support/words.js";
import { alignWords } from "../track/pairing.js";
import type { Checkout, Checkouts } from "./checkouts.js";
import { annotate, type RunnerAnnotation, remark } from "./runner.js";

/** The runner drops the rest of a level without a word. */
const MOST_PER_LEVEL = 10;

/** Marks each new finding on its line of the code and of the document, where those are in this repository. */
export async function annotateFindings(
  report: Report,
  checkouts: Checkouts,
  level: FailLevel,
  pullHead: string | undefined,
): Promise<void> {
  const entries = worstFirst(
    allEntries(report).filter(({ finding }) => finding.severity !== "notice" && !finding.preexisting),
  );
  const ordered = [
    ...entries.filter((entry) => !isMove(entry)),
    ...uniqueBy(entries.filter(isMove), ({ document }) => document),
  ];
  const annotations = ordered.flatMap((entry) => annotationsOf(entry, checkouts, level));
  let omitted = 0;
  for (const group of groupBy(annotations, (annotation) => annotation.level).values()) {
    omitted += Math.max(0, group.length - MOST_PER_LEVEL);
    for (const annotation of group.slice(0, MOST_PER_LEVEL))
      annotate(await atPullHead(annotation, checkouts.own, pullHead));
  }
  if (omitted)
    remark(`${plural(omitted, "more annotation")} did not fit. The job summary has every finding.`);
}

function annotationsOf(entry: Entry, checkouts: Checkouts, failOn: FailLevel): RunnerAnnotation[] {
  const { document, finding, line, column } = entry;
  const level =
    finding.severity === "error" && (fails(finding, failOn) || document.status === "unverified")
      ? "error"
      : "warning";
  const title = `drift: ${finding.rule}`;
  const { checkout, path } = checkouts.ofDocument(document);
  const code = codePlace(entry);
  const annotations: RunnerAnnotation[] = [];
  if (code && !isMove(entry) && checkouts.ofCode(document) === checkouts.own) {
    annotations.push({
      level,
      title,
      file: code.path,
      line: code.line,
      message: `${path}:${line} cites this code: ${finding.message}`,
    });
  }
  const message = code && !isMove(entry) ? `${finding.message} (${code.path}:${code.line})` : finding.message;
  if (checkout === checkouts.own) annotations.push({ level, title, file: path, line, col: column, message });
  return annotations.length ? annotations : [{ level, title, message: `${path}:${line}: ${message}` }];
}

/** The check ran on a test merge, but GitHub draws on the pull request's head, where the lines may differ. */
async function atPullHead(
  annotation: RunnerAnnotation,
  { repository, commit }: Checkout,
  pullHead: string | undefined,
): Promise<RunnerAnnotation> {
  const { file, line } = annotation;
  const head = pullHead && pullHead !== commit ? await repository.obtain(pullHead) : undefined;
  if (!head || !file || !line) return annotation;
  const [merged, own] = await Promise.all(
    [commit, head].map(async (id) => {
      const blob = (await repository.snapshot(id)).blobAt(file);
      return blob ? new Source((await repository.blob(blob)).toString()).text.split("\n") : undefined;
    }),
  );
  if (!merged || !own) return annotation;
  const above = alignWords(merged, own).slice(0, line);
  return { ...annotation, line: (above.findLast((image) => image >= 0) ?? 0) + 1 };
}

import type { Config } from "../check/config.js";
import { grade, isAlarm, isRecord, pastReasonOf, type Weighed } from "../check/severity.js";
import type { Examined, FollowedDocument } from "../check/stages.js";
import { frontMatterEntry } from "../documents/front-matter.js";
import type { Judged } from "../judge/verdict.js";
import { holds } from "../support/range.js";
import { type Edit, opensWithForeignKeys, Refusal, readBack } from "./edits.js";
import { evidenceToCaptureAgain } from "./evidence.js";
import {
  refuseGoneNames,
  refuseNumbers,
  refuseStaleQuotes,
  refuseStaleValues,
  refuseUncommitted,
  uncommittedPaths,
} from "./refusals.js";
import { relink } from "./relink.js";
import { renumber } from "./renumber.js";
import { rename, requote } from "./requote.js";
import { pinEdits, reviewEdit, yamlId } from "./revisions.js";

// What `fix` and `accept` would change in one document. Each gives all of its edits, or throws a `Refusal`.

/** These warnings are about the document's own files, not about its code. */
const BESIDE_THE_CODE = new Set(["missing-evidence", "stale-evidence", "unclosed-fence", "nothing-checked"]);
const MENDABLE = new Set(["line-moved", "revision-substituted"]);

export const HAS_ERRORS =
  "it has errors, which only a person can judge: see `drift check`, then `drift accept`";

export const isMendable = ({ finding, severity }: Weighed): boolean =>
  severity !== "notice" && MENDABLE.has(finding.rule);

export const needsJudging = (one: Weighed): boolean => one.severity === "error" && !isMendable(one);

/** The citations that speak of today's code. No other is ever edited. */
const liveCitations = (examined: FollowedDocument, config: Config): Judged[] =>
  examined.judged.filter((item) => !pastReasonOf(item, examined, config));

export async function planFix(examined: Examined, config: Config, force: boolean): Promise<Edit[]> {
  const graded = grade(examined, config).filter(({ severity }) => severity !== "notice");
  if (graded.some(needsJudging)) throw new Refusal(HAS_ERRORS);
  if (!examined.judged || isRecord(examined, config) || !graded.some(isMendable)) return [];
  const { context } = examined;

  const warning = graded.find((one) => !isMendable(one) && !BESIDE_THE_CODE.has(one.finding.rule));
  if (warning)
    throw new Refusal(
      `it has a warning that needs a person (${warning.finding.rule}): see \`drift check\`, then \`drift accept\``,
    );
  const linkEdits = relink(examined.links ?? [], context.document.text);
  // Links to other documents have nothing to do with the pin, or with evidence.
  if (graded.filter(isMendable).every(({ finding, owner }) => !owner && finding.rule === "line-moved"))
    return linkEdits;
  const live = liveCitations(examined, config);
  refuseNumbers(
    live.filter(({ verdict }) => verdict.status === "unresolved"),
    context,
    "could not be resolved, and would be left behind",
  );
  if (!force && (await evidenceToCaptureAgain(context)).length)
    throw new Refusal(
      "its captured evidence would go on showing the old numbers: capture it again, or pass --force",
    );
  if (examined.stated) {
    if (live.some(hasStatedChange))
      throw new Refusal("some of its code has changed, and a new pin would hide that: run `drift accept`");
    await refuseUncommitted(live, context);
  }
  const movable = live.filter((item) => !hasStatedChange(item));
  return [...renumber(movable, context), ...linkEdits, ...pinEdits(examined)];
}

/** A change to shown code, though the configuration may have lowered its finding or switched it off. */
const hasStatedChange = ({ citation, verdict: { status, findings } }: Judged): boolean =>
  citation.kind !== "symbol" &&
  (status === "removed" ||
    (status === "changed" &&
      !findings.some(({ rule }) => rule === "line-moved") &&
      findings.every(({ relation = "stated" }) => relation !== "tolerated" && relation !== "harmless")));

export async function planAccept(examined: Examined, config: Config, updateQuotes: boolean): Promise<Edit[]> {
  if (!examined.judged) return [];
  const { context, stated } = examined;
  const { text } = context.document;
  const graded = grade(examined, config);
  const live = liveCitations(examined, config);
  if (
    !graded.some(
      ({ finding, owner }) => !BESIDE_THE_CODE.has(finding.rule) && (!owner || live.includes(owner)),
    )
  )
    return [];
  if (isRecord(examined, config)) throw new Refusal("it is a record of the past, and is never edited");

  const alarmed = new Set(graded.filter(isAlarm).map(({ owner }) => owner));
  // Without a pin, a quote whose change is only a notice keeps its anchor, and may stay as it is.
  const stale = live.filter(
    (item) =>
      item.citation.kind === "quote" &&
      (item.verdict.status === "wrong" ||
        (["changed", "removed"].includes(item.verdict.status) && (stated || alarmed.has(item)))),
  );
  if (!updateQuotes) refuseStaleQuotes(stale, context);
  refuseNumbers(
    live.filter(
      ({ verdict, resolution }) =>
        verdict.status === "removed" && !("baseline" in resolution && resolution.baseline.isRepointed),
    ),
    context,
    "cites code that is gone, and would come to mean other code",
  );
  if (stated)
    refuseNumbers(
      live.filter(({ verdict }) => verdict.status === "wrong"),
      context,
      "was wrong at the old baseline",
    );
  // Only history can tell when a mark's uncommitted code has been committed.
  if (stated || !context.home || !context.head.commit) await refuseUncommitted(live, context);

  const quotes = stale.flatMap((item) => requote(item, text));
  // Numbers in the comments of a quote go with the rows that are replaced.
  const numbers = renumber(live, context).filter(({ start }) => !quotes.some((edit) => holds(edit, start)));
  const edits = [...quotes, ...numbers, ...(updateQuotes ? live.flatMap((item) => rename(item, text)) : [])];
  const read = live.filter((item) => alarmed.has(item));
  refuseStaleValues(read, context);
  await refuseGoneNames(read, edits, context);
  edits.push(...relink(examined.links ?? [], text), ...pinEdits(examined));
  if (stated && !examined.links?.some(({ digest }) => digest)) return edits;
  return [
    ...edits,
    reviewEdit(examined, stated ? [] : live, (await uncommittedPaths(live, context)).length > 0),
  ];
}

/** `mend` is the commit that mended the defect. If that is not known, the head stands for it. */
export async function planResolved({ context, judged = [] }: Examined, mend?: string): Promise<Edit[]> {
  if (!context) throw new Refusal("it cites no code");
  const { frontMatter, format } = context.document;
  if (frontMatter?.resolvedIn) return [];
  await refuseUncommitted(judged, context);
  const commit = mend ?? context.head.commit;
  const opening =
    format === "asciidoc" ? `:resolved-in: ${commit}\n` : `---\nresolvedIn: ${yamlId(commit)}\n---\n`;
  const text = frontMatter ? frontMatterEntry(frontMatter, "resolvedIn", commit) : opening;
  const at = frontMatter?.closeAt ?? 0;
  const edit = { start: at, end: at, text: text ?? "" };
  if (opensWithForeignKeys(context.document) || readBack([edit], context)?.frontMatter?.resolvedIn !== commit)
    throw new Refusal(`add resolvedIn to its front matter by hand, with the value ${commit}`);
  return [edit];
}

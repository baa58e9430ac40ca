import { pathAmongCode } from "../../baseline/baseline.js";
import { searchWords } from "../../code/search.js";
import { isCompound } from "../../documents/symbols.js";
import { unique } from "../../support/collections.js";
import type { Judging } from "../rule.js";
import type { Judged } from "../verdict.js";
import { textBeside } from "./passages.js";

const MOST_WORDS = 10;

/**
 * A name that a change brought, and that the text had while no code did. Then the passage is a plan, and the change
 * carried it out: "Replace `isDefault` with `defaultRole`".
 */
export async function foretoldName(
  { citation, resolution, verdict }: Judged,
  { context }: Judging,
): Promise<string | undefined> {
  const { codebase, document, head } = context;
  const page = pathAmongCode(context);
  if (!page || (resolution.kind !== "code" && resolution.kind !== "symbol")) return undefined;
  const { file, baseline } = resolution;
  const shown = verdict.findings.flatMap(({ after }) =>
    after ? after.file.source.text.slice(after.start, after.end) : [],
  );
  // Of code that is gone, the rest of its file tells what took its place.
  const now = shown.length ? shown.join(" ") : ((await codebase.fileAt(head, file.path))?.source.text ?? "");
  const written = new Set(searchWords(textBeside(document, citation)));
  const gained = unique(searchWords(now)).filter(
    (word) => written.has(word) && isCompound(word) && !file.source.text.includes(word),
  );
  const blob = gained.length ? baseline.snapshot.blobAt(page) : undefined;
  if (!blob) return undefined;
  const pageThen = await codebase.bytes(blob);
  for (const word of gained.filter((word) => pageThen.includes(word)).slice(0, MOST_WORDS))
    if (!(await codebase.java.holding(baseline.snapshot, [word])).length) return word;
  return undefined;
}

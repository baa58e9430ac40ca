import type { Baseline } from "../baseline/baseline.js";
import { obtainRevision } from "../baseline/pin.js";
import { probeFor } from "../baseline/probes.js";
import type { Quote } from "../documents/citation.js";
import { frontMatterIfValid } from "../documents/front-matter.js";
import { unique } from "../support/collections.js";
import { shortId } from "../support/words.js";
import type { Resolution, Wrong } from "./anchor.js";
import type { Scope } from "./scope.js";

const MOST_VERSIONS = 30;
const MOST_PINS = 4;

/** A quote that does not resolve is taken for an example, unless it held at a pin that the document had before. */
export async function heldAtEarlierPin(
  quote: Quote,
  scope: Scope,
  resolve: (baseline: Baseline) => Promise<Resolution>,
): Promise<Wrong | undefined> {
  const { home, document, codebase } = scope.context;
  const versions = (await home?.history.versions(home.path, MOST_VERSIONS)) ?? [];
  const pins = unique(
    versions
      .filter(probeFor(quote, document.text))
      .flatMap(({ text }) => frontMatterIfValid(text)?.pin?.value ?? []),
  );
  for (const pin of pins.filter((value) => value !== document.frontMatter?.pin?.value).slice(0, MOST_PINS)) {
    const commit = await obtainRevision(codebase.repository, pin);
    const then =
      commit && (await resolve({ origin: "pin", snapshot: await codebase.repository.snapshot(commit) }));
    if (!commit || !then || then.kind !== "code") continue;
    const { baseline, file, lines } = then;
    return {
      kind: "wrong",
      baseline,
      file,
      lines,
      why: `the pin was moved from ${shortId(commit)}, where this quote held, to a commit where it does not`,
    };
  }
  return undefined;
}

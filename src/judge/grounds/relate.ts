import type { Judging } from "../rule.js";
import type { Judged } from "../verdict.js";
import { relateToPinned } from "./pinned.js";
import { relateToUnpinned } from "./unpinned.js";

/**
 * Says of each finding how it stands to this document's text. A pinned document is an analysis of one revision, and
 * rests on more than it shows. One without a pin is a guide, and often claims less than it cites.
 */
export function relateToText(followed: Judged[], judging: Judging): Promise<Judged[]> {
  const { document } = judging.context;
  return Promise.all(
    followed.map(async (item): Promise<Judged> => {
      const { verdict, citation } = item;
      if (!verdict.findings.length) return { ...item, verdict: { ...verdict, findings: [] } };
      const isAnalysed = document.frontMatter?.pin || citation.kind === "claim";
      return {
        ...item,
        verdict: isAnalysed
          ? relateToPinned(item, followed, document)
          : await relateToUnpinned(item, judging),
      };
    }),
  );
}

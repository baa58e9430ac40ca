import { posix } from "node:path";
import { type DocumentContext, pathAmongCode } from "../../baseline/baseline.js";
import type { ProvenSearch } from "../../resolve/claim-anchors.js";
import { stemOf } from "../../searches/globs.js";
import { readsStretch } from "../../searches/pipeline.js";
import { needlesOfPattern } from "../../searches/syntax.js";
import { searchChange } from "../claims/search.js";
import type { Owned, RuleModule } from "../rule.js";

export const searchChanged: RuleModule = {
  async onCitations(judged, judging) {
    const found: Owned[] = [];
    for (const owner of judged) {
      const anchor = owner.resolution;
      if (anchor.kind !== "recorded" || anchor.baseline.snapshot.root === judging.tracker.head.root) continue;
      const changes = await Promise.all(
        anchor.searches.map((search) => searchChange(search, anchor.baseline.snapshot, judging)),
      );
      found.push(...changes.flat().map((change) => ({ owner, ...change })));
    }
    return found;
  },

  dependsOn(anchor, context) {
    if (anchor.kind !== "recorded") return {};
    const parts = anchor.searches.map(dependenciesOfSearch);
    const paths = parts.flatMap((part) => part.paths);
    return {
      paths: [...paths, ...evidenceAmongCode(context)],
      words: parts.flatMap(({ words }) => words),
      isEverything: paths.some((path) => !path || !context.head.hasPath(path)),
    };
  },
};

/** A plain search can change only with a line that has one of its needles, or with a file that has a hit. */
function dependenciesOfSearch({ pipeline, rows }: ProvenSearch): { paths: string[]; words: string[] } {
  const { source, files } = pipeline;
  const isPlain =
    typeof source !== "string" &&
    !source.isInverted &&
    source.prints !== "other files" &&
    !readsStretch(pipeline);
  const words = isPlain ? needlesOfPattern(source.pattern) : [""];
  if (words.includes("") || !files.depth) return { paths: files.operands.map(stemOf), words: [] };
  return { paths: rows.flatMap(({ lines }) => lines.map(({ path }) => path)), words };
}

function evidenceAmongCode(context: DocumentContext): string[] {
  const path = pathAmongCode(context);
  return path
    ? (context.document.frontMatter?.evidence ?? []).map(({ value }) => posix.join(path, "..", value))
    : [];
}

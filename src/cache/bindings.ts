import type { Baseline, DocumentContext } from "../baseline/baseline.js";
import type { Bound } from "../check/stages.js";
import type { Citation } from "../documents/citation.js";
import { isUncommitted } from "../git/working-tree.js";
import type { Resolution } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { resolveAt } from "../resolve/binders.js";
import { fragmentOf } from "../resolve/fragments.js";
import { Scope } from "../resolve/scope.js";
import { addressOf, nodeOf } from "../track/bookmark.js";
import type { StoredBaseline, StoredBindings, StoredResolution } from "./schema.js";

// Bindings as plain data, and back. Reading them back needs neither the document's history nor a search.

/** Nothing if some anchor cannot be stored. */
export function storedBindings({ stated, bindings, scope }: Bound): StoredBindings | undefined {
  if (!bindings.every(canBeStored)) return undefined;
  const indexes = new Map(scope.document.citations.map((citation, i) => [citation, i]));
  const indexOf = (citation: Citation): number => indexes.get(citation) as number;
  return {
    stated: stated && storedBaseline(stated),
    resolutions: bindings.map(({ citation, resolution }) => [
      indexOf(citation),
      storedResolution(resolution),
    ]),
    cited: scope.cited.map(({ citation, path }) => [indexOf(citation), path]),
  };
}

function canBeStored({ citation, resolution }: Binding): boolean {
  if ("file" in resolution && isUncommitted(resolution.file.blob)) return false;
  // The lines that a nearly exact quote copied are tokens of a source, and no plain data.
  if (resolution.kind === "code" && resolution.copiedPart) return false;
  // An inherited anchor may hold an older spelling of its quote.
  const repeated = resolution.kind === "code" && resolution.repeated;
  return !repeated || (citation.kind === "quote" && repeated === fragmentOf(citation));
}

const storedBaseline = ({ snapshot, ...rest }: Baseline): StoredBaseline => ({
  ...rest,
  commit: snapshot.commit,
});

function storedResolution(resolution: Resolution): StoredResolution {
  if (resolution.kind === "unresolved") {
    const { kind, cause, why } = resolution;
    return { fields: { kind, cause, why } };
  }
  const baseline = storedBaseline(resolution.baseline);
  switch (resolution.kind) {
    // These hold functions and compiled patterns. They inherit nothing, so their baseline is all that history told.
    case "fact":
    case "search":
    case "recorded":
    case "path":
      return { baseline };
  }
  const { baseline: _, file: whole, ...rest } = resolution;
  const file = { path: whole.path, blob: whole.blob };
  if (rest.kind === "wrong") return { fields: rest, baseline, file };
  if (rest.kind === "symbol") {
    const { nodes, ...fields } = rest;
    return { fields, baseline, file, nodes: nodes.map(addressOf) };
  }
  const { comments, repeated, ...fields } = rest;
  const indexed = comments.map((cited) => ({
    ...cited,
    comment: whole.source.comments.findIndex(({ start }) => start === cited.comment.start),
  }));
  return { fields, baseline, file, comments: indexed, isRepeated: repeated && true };
}

export async function restoredBindings(stored: StoredBindings, context: DocumentContext): Promise<Bound> {
  const citationAt = (index: number): Citation => context.document.citations[index] as Citation;
  const scope = new Scope(context);
  for (const [index, path] of stored.cited) scope.add(citationAt(index), path);
  const bindings = await Promise.all(
    stored.resolutions.map(async ([index, resolution]) => {
      const citation = citationAt(index);
      return { citation, resolution: await restoredResolution(resolution, citation, scope) };
    }),
  );
  return { stated: stored.stated && (await restoredBaseline(stored.stated, scope)), bindings, scope };
}

const restoredBaseline = async (
  { commit, ...rest }: StoredBaseline,
  { codebase }: Scope,
): Promise<Baseline> => ({
  ...rest,
  snapshot: await codebase.repository.snapshot(commit),
});

async function restoredResolution(
  stored: StoredResolution,
  citation: Citation,
  scope: Scope,
): Promise<Resolution> {
  const [baseline, file] = await Promise.all([
    stored.baseline && restoredBaseline(stored.baseline, scope),
    stored.file && scope.codebase.file(stored.file.path, stored.file.blob),
  ]);
  if (!stored.fields) return resolveAt(citation, baseline as Baseline, scope);
  if (!file) return stored.fields as unknown as Resolution;
  const { source } = file;
  const { fields, nodes, comments, isRepeated } = stored;
  return {
    ...fields,
    baseline,
    file,
    ...(nodes && { nodes: nodes.map((address) => nodeOf(source, address)) }),
    ...(comments && {
      comments: comments.map((cited) => ({ ...cited, comment: source.comments[cited.comment] })),
    }),
    ...(isRepeated && citation.kind === "quote" && { repeated: fragmentOf(citation) }),
  } as Resolution;
}

import type { Baseline, DocumentContext } from "../baseline/baseline.js";
import type { Bound } from "../check/stages.js";
import type { Citation, Quote } from "../documents/citation.js";
import { isUncommitted } from "../git/working-tree.js";
import type { Resolution } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { resolveAt } from "../resolve/binders.js";
import { fragmentOf } from "../resolve/fragments.js";
import { partOf } from "../resolve/near-quotes.js";
import { Scope } from "../resolve/scope.js";
import { isDefined } from "../support/collections.js";
import { addressOf, nodeOf } from "../track/bookmark.js";
import { bindingsSchema, type StoredBaseline, type StoredBindings, type StoredResolution } from "./schema.js";
import { parsedAs } from "./store.js";

// Bindings as plain data, and back. Reading them back needs neither the document's history nor a search.

/** As JSON. Nothing if some anchor cannot be stored. */
export function storedBindings({ stated, bindings, scope }: Bound): string | undefined {
  if (!bindings.every(canBeStored)) return undefined;
  const indexes = new Map(scope.document.citations.map((citation, i) => [citation, i]));
  const indexOf = (citation: Citation): number => indexes.get(citation) as number;
  return JSON.stringify({
    stated: stated && storedBaseline(stated),
    resolutions: bindings.map((binding) => [indexOf(binding.citation), storedResolution(binding)]),
    cited: scope.cited.map(({ citation, path }) => [indexOf(citation), path]),
  } satisfies StoredBindings);
}

function canBeStored({ citation, resolution }: Binding): boolean {
  if ("file" in resolution && isUncommitted(resolution.file.blob)) return false;
  // An inherited anchor may hold an older spelling of its quote.
  const fragment = resolution.kind === "code" && (resolution.repeated ?? resolution.copiedPart);
  return !fragment || (citation.kind === "quote" && fragment.source === fragmentOf(citation).source);
}

const storedBaseline = ({ snapshot, ...rest }: Baseline): StoredBaseline => ({
  ...rest,
  commit: snapshot.commit,
});

function storedResolution({ citation, resolution }: Binding): StoredResolution {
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
  const { comments, repeated, copiedPart, ...fields } = rest;
  const indexed = comments.map((cited) => ({
    ...cited,
    comment: whole.source.comments.findIndex(({ start }) => start === cited.comment.start),
  }));
  const copied = copiedPart?.pieces.map((piece) => fragmentOf(citation as Quote).pieces.indexOf(piece));
  return { fields, baseline, file, comments: indexed, isRepeated: repeated && true, copied };
}

/** All of them, or those that have the indexes in `wanted`. Nothing if the text is not what `storedBindings` gives. */
export async function restoredBindings(
  json: string,
  context: DocumentContext,
  wanted?: readonly number[],
): Promise<Bound | undefined> {
  const stored = parsedAs(bindingsSchema, json);
  if (!stored) return undefined;
  const resolutions = wanted?.map((i) => stored.resolutions[i]).filter(isDefined) ?? stored.resolutions;
  const citationAt = (index: number): Citation => context.document.citations[index] as Citation;
  const scope = new Scope(context);
  for (const [index, path] of stored.cited) scope.add(citationAt(index), path);
  const bindings = await Promise.all(
    resolutions.map(async ([index, resolution]) => {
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
  const { fields, nodes, comments, isRepeated, copied } = stored;
  return {
    ...fields,
    baseline,
    file,
    ...(nodes && { nodes: nodes.map((address) => nodeOf(source, address)) }),
    ...(comments && {
      comments: comments.map((cited) => ({ ...cited, comment: source.comments[cited.comment] })),
    }),
    ...(isRepeated && citation.kind === "quote" && { repeated: fragmentOf(citation) }),
    ...(copied &&
      citation.kind === "quote" && {
        copiedPart: partOf(fragmentOf(citation), (_, i) => copied.includes(i)),
      }),
  } as Resolution;
}

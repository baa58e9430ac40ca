import type { Codebase } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import { CodeChange } from "../judge/code-change.js";
import { dependenciesOf } from "../judge/dependencies.js";
import { memoizedPair } from "../support/collections.js";
import type { Past } from "./past.js";
import { anchorsOf, type Examined } from "./stages.js";

/** Whether the change to the code may have altered what some of a document's citations come to. */
export function touchTest(
  past: Past,
): (item: Examined, citations: Parameters<typeof dependenciesOf>[0]) => Promise<boolean> {
  const changeIn = memoizedPair(async (codebase: Codebase, head: Snapshot) => {
    const then = await past.codeOf(codebase.repository);
    return new CodeChange(codebase, then?.differencesTo(head) ?? []);
  });
  return async ({ context }, citations) => {
    const change = context && (await changeIn(context.codebase, context.head));
    return (
      !!context && !!change?.differences.length && change.touches(await dependenciesOf(citations, context))
    );
  };
}

/** Whether the change may have altered a document's findings, told without following it. */
export function isAffected(past: Past): (item: Examined) => Promise<boolean> {
  const isTouched = touchTest(past);
  return async (item) => {
    // With no anchor there is nothing to spare, and the report should say that nothing resolved.
    if (!anchorsOf(item).length || item.findings.length || (await past.documentOf(item))?.isEdited)
      return true;
    return isTouched(item, item.bindings ?? []);
  };
}

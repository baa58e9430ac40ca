import { dependenciesOf } from "../judge/dependencies.js";
import type { Past } from "./past.js";
import { anchorsOf, type Examined } from "./stages.js";

/** Whether the change to the code may have altered what some of a document's citations come to. */
export async function isTouched(
  { context }: Examined,
  citations: Parameters<typeof dependenciesOf>[0],
  past: Past,
): Promise<boolean> {
  if (!context) return false;
  const change = await past.changeTo(context.codebase, context.head);
  return change.differences.length > 0 && change.touches(await dependenciesOf(citations, context));
}

/** With no anchor there is nothing to spare, and the report should say that nothing resolved. */
export const canBeSpared = (item: Examined): boolean => anchorsOf(item).length > 0 && !item.findings.length;

/** Whether the change may have altered a document's findings, told without following it. */
export async function isAffected(item: Examined, past: Past): Promise<boolean> {
  if (!canBeSpared(item) || (await past.documentOf(item))?.isEdited) return true;
  // No change to the code raises an alarm in a record.
  return !item.document?.isRecord && isTouched(item, item.bindings ?? [], past);
}

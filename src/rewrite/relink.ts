import type { Text } from "../documents/text.js";
import type { FollowedLink } from "../links/follow.js";
import { type Edit, Refusal } from "./edits.js";

/** Brings links to where their lines are in the other documents. */
export function relink(links: readonly FollowedLink[], text: Text): Edit[] {
  return links.flatMap(({ link, head, findings }) => {
    if (findings.some(({ rule }) => rule === "code-removed"))
      throw new Refusal(
        `the link on line ${text.lineAt(link.start)} leads to lines that are gone: edit it by hand`,
      );
    if (!head) return [];
    const { start, end, value } = link.path;
    const isEncoded = text.slice(link.path) !== value || head.path.includes(" ");
    return [
      ...(head.path === value ? [] : [{ start, end, text: isEncoded ? encodeURI(head.path) : head.path }]),
      ...link.numbers.map((number) => ({
        start: number.start,
        end: number.end,
        text: String(number.value === link.line ? head.line : head.endLine),
      })),
    ].filter((edit) => edit.text !== text.slice(edit));
  });
}

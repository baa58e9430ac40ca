import { createHash } from "node:crypto";
import type { Graded } from "./severity.js";
import type { Examined } from "./stages.js";

/** The same for one citation, one rule and the same tokens at the head, wherever any of them stands. */
export function fingerprintOf({ path, document }: Examined, { finding, owner }: Graded): string {
  const { rule, after, state, message } = finding;
  const source = after?.file.source;
  const tokens = source?.keyOf({
    start: source.tokenFrom(after?.start ?? 0),
    end: source.tokenFrom(after?.end ?? 0),
  });
  const head =
    state ??
    (rule === "javadoc-changed" || !tokens
      ? source?.text.slice(after?.start, after?.end).replace(/[\s*/]+/g, "")
      : tokens);
  const subject = owner ? document?.text.slice(owner.citation) : message;
  return createHash("sha1").update([path, subject, rule, head].join("\n")).digest("hex").slice(0, 16);
}

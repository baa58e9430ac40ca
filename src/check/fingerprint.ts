import { createHash } from "node:crypto";
import { textOn } from "../inherit/whereabouts.js";
import type { Finding } from "../judge/verdict.js";
import { squeezed } from "../support/words.js";
import type { Graded } from "./severity.js";
import type { Examined } from "./stages.js";

/** The same for one citation, one rule and the same tokens at the head, wherever any of them stands. */
export function fingerprintOf({ path, document }: Examined, { finding, owner }: Graded): string {
  const subject = owner ? document?.text.slice(owner.citation) : finding.message;
  const parts = [path, subject, finding.rule, headStateOf(finding)];
  return createHash("sha1").update(parts.join("\n")).digest("hex").slice(0, 16);
}

/** The same again after the citation has been renumbered, or moved to another document. */
export function driftKeyOf({ document }: Examined, { finding, owner }: Graded): string {
  const { rule, message, state } = finding;
  const anchor = owner?.resolution;
  const written = owner ? document?.text.slice(owner.citation) : (state ?? message);
  const subject =
    anchor?.kind === "code" && rule !== "line-moved"
      ? `${anchor.file.path} ${squeezed(textOn(anchor.file.source, anchor.lines))}`
      : written;
  return [subject, rule, headStateOf(finding)].join("\n");
}

function headStateOf({ rule, after, state }: Finding): string | undefined {
  if (state !== undefined || !after) return state;
  const { source } = after.file;
  const tokens = source.keyOf({ start: source.tokenFrom(after.start), end: source.tokenFrom(after.end) });
  return rule === "javadoc-changed" || !tokens
    ? source.text.slice(after.start, after.end).replace(/[\s*/]+/g, "")
    : tokens;
}

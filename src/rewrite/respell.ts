import { posix } from "node:path";
import type { DocumentContext } from "../baseline/baseline.js";
import type { FileName } from "../documents/citation.js";
import { isElision } from "../resolve/paths.js";
import { partsOf, sharedStart, stem } from "../support/paths.js";
import { Refusal } from "./edits.js";

/** The new path, written the way the old one was: as a link, in full, by its last folders, or with `...`. */
export function respelled(
  name: FileName,
  from: string,
  to: string,
  { home, document }: DocumentContext,
): string {
  if (name.form === "type") return stem(to);
  const written = document.text.slice(name);
  const whole = newPath(name, from, to, home?.path ?? "");
  // In `{sources}/Till.java`, an attribute stands for the start of the path.
  const hidden = name.prefix ?? "";
  if (!whole.startsWith(hidden))
    throw new Refusal(
      `the file on line ${document.text.lineAt(name.start)} has moved to ${to}, out of the folder that its path starts from: edit it by hand`,
    );
  const path = whole.slice(hidden.length);
  if (written.includes("\\")) return path.replaceAll("/", "\\");
  return written.includes("%") || (name.form === "link" && /[ ()]/.test(path))
    ? encodeURI(path).replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29"))
    : path;
}

function newPath({ path, form }: FileName, from: string, to: string, documentPath: string): string {
  const dots = path.match(/^(\.{0,2}\/)*/)?.[0] ?? "";
  if (form === "link" && (dots.startsWith(".") || posix.join(posix.dirname(documentPath), path) === from)) {
    const relative = posix.relative(posix.dirname(`/${documentPath}`), `/${to}`);
    return dots === "./" && !relative.startsWith(".") ? `./${relative}` : relative;
  }
  if (`/${path}`.endsWith(`/${from}`)) return path.slice(0, -from.length) + to;
  const [parts, old, target] = [partsOf(path), from.split("/"), to.split("/")];
  const [firstGap, lastGap] = [parts.findIndex(isElision), parts.findLastIndex(isElision)];
  if (firstGap < 0) {
    // An inherited anchor may be older than the written path, which was then the whole path of its own day.
    if (parts.length === old.length && !dots) return to;
    // The folder that the text started from stays its start, if the file is still below it.
    const hidden = old.length - parts.length;
    const keepsStart = hidden >= 0 && old[hidden] === parts[0] && sharedStart(from, to) >= hidden;
    const start =
      parts.length < 2 ? -1 : keepsStart ? hidden : target.slice(0, -1).lastIndexOf(parts[0] as string);
    return dots + target.slice(start < 0 ? -parts.length : start).join("/");
  }
  const tail = target.slice(lastGap + 1 - parts.length);
  const opening = parts.slice(0, firstGap);
  const start =
    `/${to}`.includes(`/${opening.join("/")}/`) || !firstGap
      ? opening
      : target.slice(0, Math.min(firstGap, target.length - tail.length));
  return dots + [...start, parts[firstGap], ...tail].join("/");
}

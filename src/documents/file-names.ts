import { unescape as percentDecoded } from "node:querystring";
import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { holds, rangeAt } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { Reading } from "./blocks.js";
import type { FileName, Mention } from "./citation.js";

const OTHER_FILES =
  "kt|kts|groovy|scala|gradle|clj|ts|tsx|js|jsx|mjs|cjs|vue|svelte|css|scss|less|html|jsp|ftl|vm|py|rb|pl|pm|go|rs|cc|cpp|hpp|cs|php|swift|dart|exs|erl|hs|sh|bash|zsh|bat|cmd|ps1|awk|tcl|lua|sql|xml|xsd|yml|yaml|json|jsonl|toml|ini|cfg|properties|conf|env|tf|proto|graphql|g4|md|mdx|adoc|rst|txt|log|csv|tsv|c|h";
/** A dot and what may be an extension. An underscore after it is emphasis, unless a name goes on. */
const EXTENSION =
  /\.(?<=[\w$]\.)([a-z][a-z\d]{0,9})(?![A-Za-z\d(]|_+[A-Za-z\d]|\.\w)|\b(?:Dockerfile|Makefile|Jenkinsfile)\b/g;
const KNOWN_EXTENSIONS = new Set(["java", ...OTHER_FILES.split("|")]);
/** Pictures, archives and hosts have no lines. */
const WITHOUT_LINES =
  /^(?:png|jpe?g|gif|svg|webp|pdf|jar|war|zip|gz|class|com|org|net|io|dev|local|internal|x|y|z)$/;
const MAX_PATH = 500;
const NEAR = 16;
const PATH_UNIT = /[\w$./\\…%+@~:-]/;
const HOSTED = /^https?:\/\/[^/]+\/(.+?)\/(?:-\/)?(?:blob|tree|blame|src)\/([^/]+)\//;

/** Every file that the prose names, Java or not. */
export function findMentions(prose: string, { links, fileNameOf }: Reading): Mention[] {
  const mentions: Mention[] = [];
  for (const { index, 0: ending, 1: extension } of matchesOf(prose, EXTENSION)) {
    const end = index + ending.length;
    const target = rangeAt(links, index)?.target;
    const isTarget = !!target && holds(target, index);
    const start = isTarget ? target.start : pathStart(prose, index, mentions.at(-1)?.end ?? 0);
    if (extension && !KNOWN_EXTENSIONS.has(extension) && !isEvidentFile(prose, { start, end }, extension))
      continue;
    if (isTarget && mentions.at(-1)?.start === start) mentions.pop();
    const name = extension === "java" ? fileNameOf(prose.slice(start, end), start, isTarget) : undefined;
    // `*Test.java` and `{Name}Service.java` are patterns, and `Node.js` is no file.
    const isPattern =
      /[}>]$|(?<!\*)\*$/.test(prose.slice(Math.max(0, start - 2), start)) &&
      /^[A-Z]\w*\.java$/.test(name?.path ?? "") &&
      !/^\*|^</.test(prose.slice(end, end + 1));
    const isProduct = /^[A-Z][a-z]+\.js$/.test(prose.slice(start, end));
    if (!isPattern && !isProduct) mentions.push({ start, end, name });
  }
  return mentions;
}

/** `drawer.lock` is a member, and `shop.till.float` a key. Its shape or its setting must show that such a word is a file. */
function isEvidentFile(prose: string, { start, end }: Range, extension: string): boolean {
  const written = prose.slice(start, end);
  if (WITHOUT_LINES.test(extension) || /:\/\/|@|(?:^|\/)[A-Z]\w*[a-z]\w*\.\w{3,}$/.test(written))
    return false;
  const [before, after] = [prose.slice(Math.max(0, start - NEAR), start), prose.slice(end, end + NEAR)];
  // In `conf.d/a.txt`, it is a folder.
  if (/^[/-]/.test(after)) return false;
  if (written.includes("/") || /^[`*]{0,3}(?::[1-9]|#L\d)/.test(after)) return true;
  // Not `shop.till.float`, nor `e.g`.
  if (!/^[^.]{2,}\.\w+$/.test(written)) return false;
  const { wordBefore, wordAfter } = fileWords();
  const isBold = before.endsWith("**") && after.startsWith("**");
  return extension.length === 1 || isBold || wordBefore.test(before) || wordAfter.test(after);
}

const fileWords = once(() => ({
  wordBefore: new RegExp(`${anyOf(phrases().files)}:? ?[\`*]{0,3}$`, "i"),
  wordAfter: new RegExp(`^[\`*]{0,3} ?${anyOf(phrases().files)}`, "i"),
}));

/** Paths are read backwards from their extension, which keeps the search linear. */
function pathStart(prose: string, extensionAt: number, limit: number): number {
  let start = extensionAt;
  while (start > Math.max(limit, extensionAt - MAX_PATH) && PATH_UNIT.test(prose[start - 1] ?? "")) start--;
  const written = prose.slice(start, extensionAt);
  const address = written.search(/(?:https?|file):\/\/|\b[A-Za-z]:[\\/]/);
  if (address >= 0) return start + address;
  const afterLabel = written.lastIndexOf(":") + 1;
  return start + afterLabel + (written.slice(afterLabel).match(/^[-+@~_]*/)?.[0].length ?? 0);
}

export function fileNameOf(written: string, at: number, isLinkTarget: boolean): FileName {
  const [address, slug, revision] = written.match(HOSTED) ?? written.match(/^https?:\/\/([^/]+)()\//) ?? [];
  const prefix = address ?? written.match(/^file:\/\//)?.[0] ?? "";
  return {
    start: at + prefix.length,
    end: at + written.length,
    path: percentDecoded(written.slice(prefix.length)).replaceAll("\\", "/"),
    form: isLinkTarget && !prefix && !written.startsWith("/") ? "link" : "path",
    hosted: slug ? { slug, revision: percentDecoded(revision ?? "") } : undefined,
  };
}

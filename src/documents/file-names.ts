import { unescape as percentDecoded } from "node:querystring";
import type { Range } from "../support/range.js";
import { rangeAt } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { FileName, Mention } from "./citation.js";

/** `[label](target)` */
export interface Link extends Range {
  label: Range;
  target: Range;
}

const OTHER_FILES =
  "kt|kts|groovy|scala|gradle|ts|tsx|js|jsx|mjs|cjs|vue|svelte|css|scss|less|html|jsp|py|rb|go|rs|c|cc|cpp|h|hpp|cs|php|swift|dart|sh|bat|ps1|lua|sql|xml|yml|yaml|json|toml|properties|conf|env|tf|proto|md|mdx|adoc|txt|log|csv";
const EXTENSION = new RegExp(
  String.raw`\.(?<=[\w$]\.)(java|${OTHER_FILES})(?![\w(]|\.\w)|\b(?:Dockerfile|Makefile)\b`,
  "g",
);
const MAX_PATH = 500;
const PATH_UNIT = /[\w$./\\…%+@~:-]/;
const LINK = /\[((?:[^[\]\n]|\[[^[\]\n]{0,40}\]){0,400})\]\(<?([^\s()<>]{1,1000})>?(?: "[^"\n]{0,200}")?\)/dg;
const HOSTED = /^https?:\/\/[^/]+\/(.+?)\/(?:-\/)?(?:blob|tree|blame|src)\/([^/]+)\//;

export function findLinks(prose: string): Link[] {
  return matchesOf(prose, LINK).map(({ indices }) => {
    const [whole, label, target] = [0, 1, 2].map((group) => ({
      start: indices?.[group]?.[0] ?? 0,
      end: indices?.[group]?.[1] ?? 0,
    }));
    return { ...(whole as Range), label: label as Range, target: target as Range };
  });
}

/** Every file that the prose names, Java or not. */
export function findMentions(prose: string, links: Link[]): Mention[] {
  const mentions: Mention[] = [];
  for (const { index, 0: ending, 1: extension } of matchesOf(prose, EXTENSION)) {
    const end = index + ending.length;
    const target = rangeAt(links, index)?.target;
    const isTarget = !!target && index >= target.start;
    const start = isTarget ? target.start : pathStart(prose, index, mentions.at(-1)?.end ?? 0);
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

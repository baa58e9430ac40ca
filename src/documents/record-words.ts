import { anyOf, patternsIn } from "../rules/phrases.js";
import { once } from "../support/collections.js";

const WHOLE = [
  "folders",
  "numberedFolders",
  "taskFolders",
  "likelyFolders",
  "manualFolders",
  "files",
  "indexes",
  "titles",
  "writtenOn",
  "updatedOn",
  "workLabels",
  "workHeadings",
  "status",
  "before",
  "after",
  "listJoints",
] as const;
const AT_START = ["closed", "open", "afterOldName"] as const;
const AT_END = ["beforeOldName"] as const;
const ANYWHERE = ["livingTitles", "notices", "movedOut"] as const;
const IN_PATH = ["workFolders"] as const;
const KEYS = [...IN_PATH, ...WHOLE, ...AT_START, ...AT_END, ...ANYWHERE];

type Key = (typeof KEYS)[number];

/** The data of `rules/records/`, with each list as one pattern. */
export const recordWords: () => Record<Key, RegExp> = once(() => {
  const patterns = patternsIn("records", KEYS);
  const compiled = (keys: readonly Key[], opening: string, ending: string): [Key, RegExp][] =>
    keys.map((key) => [key, new RegExp(opening + anyOf(patterns[key]) + ending, "i")]);
  return Object.fromEntries([
    ...compiled(IN_PATH, "(?<=^|/)", "(?=/|$)"),
    ...compiled(WHOLE, "^", "$"),
    ...compiled(AT_START, "^", ""),
    ...compiled(AT_END, "", "$"),
    ...compiled(ANYWHERE, "", ""),
  ]) as Record<Key, RegExp>;
});

const MAX_LABEL = 200;

/** The words of a heading or label: `Before` for `**2.1 ❌ Before:**`. An `@` stays, since `@Before` is an annotation. */
export const undecorated = (label: string): string =>
  label
    .slice(0, MAX_LABEL)
    .replace(/[*_]/g, " ")
    .replace(/^[^\p{L}@`]+/u, "")
    .replace(/\s+/g, " ")
    .replace(/[^\p{L}\d)`]+$/u, "");

/** `Before` for `Before (v1.2)` and `Before - slow`. */
export const withoutRemark = (words: string): string => words.replace(/ ?[(（].*| [-–—] .*/, "");

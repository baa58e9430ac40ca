import type { GitObject } from "./objects.js";
import { runGit } from "./run.js";

export interface Commit {
  id: string;
  tree: string;
  /** As the commit itself names them, even where a shallow clone has cut them off. */
  parents: string[];
  author: string;
  /** The author's day, as YYYY-MM-DD. */
  date: string;
  /** When it was committed, in seconds. */
  time: number;
  subject: string;
}

type CommitText = Pick<Commit, "author" | "subject">;

const subjectOf = (message: string): string => message.trim().split("\n")[0] ?? "";

/** The author and subject are read as UTF-8, which is right unless the commit `namesEncoding`. */
export function parseCommit({ id, data }: GitObject): Commit {
  const [header = "", message = ""] = data.toString().split("\n\n", 2);
  const [, author = "", seconds = "0", hours = "0", minutes = "0"] =
    header.match(/^author (.*?) ?<.*> (\d{1,11}) ([+-]\d\d)(\d\d)$/m) ?? [];
  const offset = Number(hours) * 3600 + Math.sign(Number(hours)) * Number(minutes) * 60;
  return {
    id,
    tree: header.match(/^tree (\w+)/)?.[1] ?? "",
    parents: header.match(/(?<=^parent )\w+/gm) ?? [],
    author,
    date: new Date((Number(seconds) + offset) * 1000).toISOString().slice(0, 10),
    time: Number(header.match(/^committer .*> (\d+)/m)?.[1]),
    subject: subjectOf(message),
  };
}

export const namesEncoding = ({ data }: GitObject): boolean =>
  data.subarray(0, data.indexOf("\n\n")).includes("\nencoding ");

/** Git converts these itself, because it knows names such as CP949 that Node does not. */
export async function convertedTexts(root: string, ids: string[]): Promise<Map<string, CommitText>> {
  const args = ["rev-list", "--no-walk", "--encoding=UTF-8", "--format=%an%n%B%x00", "--stdin"];
  const output = await runGit(root, args, { input: ids.join("\n") });
  return new Map(
    [...output.matchAll(/^commit (\w+)\n(.*)\n([^\0]*)\0/gm)].map(
      ([, id = "", author = "", message = ""]) => [id, { author, subject: subjectOf(message) }],
    ),
  );
}

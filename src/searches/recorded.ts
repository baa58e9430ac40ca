import type { CodeAt } from "../code/lookup.js";
import type { Exchange } from "../documents/transcript.js";
import type { Snapshot } from "../git/snapshot.js";
import { isDefined, unique } from "../support/collections.js";
import { fileName, partsOf } from "../support/paths.js";
import { readCommand } from "./command.js";
import { evaluate } from "./evaluate.js";
import { type OutputFit, outputFitOf } from "./fit.js";
import { stemOf } from "./globs.js";
import { type Output, readOutput } from "./output.js";
import { type Pipeline, Unsupported } from "./pipeline.js";
import type { OutputRow } from "./rows.js";

/** A plain command, and what it printed when it was captured. */
export interface Recording {
  command: string;
  pipeline: Pipeline;
  output: Output;
}

/** What a recording gives at one snapshot. */
export interface Repeated {
  rows: OutputRow[];
  fit: OutputFit;
}

const ABSOLUTE_PATH = /(?<=\s['"]?)\/[^\s'"|;]+/g;
const SHOWN_REVISION = /^git show (?:HEAD|[0-9a-f]{7,64}):/;
const SEARCHED_REVISION = / (HEAD|(?=[a-f]*\d)[0-9a-f]{7,64})(?= -- | \||$)/;
const MOST_FOLDERS_TRIED = 4;

/** The value, or nothing if it is beyond what is read here. */
export async function ifSupported<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
}

export const replay = ({ pipeline, output }: Recording, at: CodeAt): Promise<Repeated | undefined> =>
  ifSupported(async () => {
    const rows = await evaluate(pipeline, at);
    return { rows, fit: outputFitOf(rows, output, pipeline) };
  });

/** The plain commands of a transcript, as they were run in a checkout of this snapshot. Anything else is passed over. */
export async function recordingsOf(exchanges: readonly Exchange[], snapshot: Snapshot): Promise<Recording[]> {
  const recordings: (Recording | undefined)[] = [];
  let folder = "";
  for (const exchange of exchanges) {
    const { command, output } = withoutRevision(withoutCheckout(exchange, snapshot));
    const target = /^cd (\S+)\s*$/.exec(command)?.[1];
    // The folder that the first `cd` leads to is often the checkout itself.
    if (target)
      folder =
        [`${folder}/${target}`, target]
          .map((path) => partsOf(path).join("/"))
          .find((path) => snapshot.hasPath(path)) ?? "";
    else recordings.push(await ifSupported(() => recordingOf(command, output, folder, snapshot)));
  }
  return recordings.filter(isDefined);
}

function recordingOf(
  command: string,
  lines: string[],
  folder: string,
  snapshot: Snapshot,
): Recording | undefined {
  const read = (directory: string): Recording => ({
    command,
    ...readOutput(lines, readCommand(command, directory)),
  });
  const isThere = ({ pipeline, output }: Recording): boolean =>
    pipeline.files.operands.some((operand) => exists(operand, snapshot)) &&
    (!output.firstPath || snapshot.hasPath(partsOf(`${pipeline.directory}/${output.firstPath}`).join("/")));
  const stated = read(folder);
  if (isThere(stated)) return stated;
  // A transcript seldom says that it was made in a module's folder, but its paths do.
  const clue = partsOf(stated.output.firstPath ?? stated.pipeline.files.operands[0] ?? "").join("/");
  const folders = snapshot
    .named(fileName(clue))
    .flatMap((path) => (path.endsWith(`/${clue}`) ? path.slice(0, -clue.length - 1) : []));
  const inferred = unique(folders).slice(0, MOST_FOLDERS_TRIED).map(read).filter(isThere);
  return inferred.length === 1 ? inferred[0] : stated;
}

/** Of a glob, only the folders before its first wildcard are asked for. */
export function exists(operand: string, snapshot: Snapshot): boolean {
  const path = stemOf(operand);
  return !path || snapshot.hasPath(path);
}

/** A command about one revision asks the same question of any other: `git show 4f2a9c1:Till.java` is `cat Till.java`. */
function withoutRevision(exchange: Exchange): Exchange {
  const command = exchange.command.replace(SHOWN_REVISION, "cat ");
  const revision = command.startsWith("git grep ") ? SEARCHED_REVISION.exec(command)?.[1] : undefined;
  if (!revision) return { ...exchange, command };
  const output = exchange.output.map((line) =>
    line.startsWith(revision) ? line.slice(revision.length + 1) : line,
  );
  return { ...exchange, command: command.replace(SEARCHED_REVISION, ""), output };
}

/** Takes the place of the author's checkout out of absolute paths, so that `/home/me/shop/src` is `src`. */
function withoutCheckout(exchange: Exchange, snapshot: Snapshot): Exchange {
  for (const path of exchange.command.match(ABSOLUTE_PATH) ?? []) {
    const parts = partsOf(path);
    const inside = parts.findIndex(
      (_, i) => i > 1 && exists(parts.slice(i).join("/"), snapshot) && !!stemOf(parts[i] ?? ""),
    );
    if (inside < 0) continue;
    const strip = (text: string): string => text.replaceAll(`/${parts.slice(0, inside).join("/")}/`, "");
    return { ...exchange, command: strip(exchange.command), output: exchange.output.map(strip) };
  }
  return exchange;
}

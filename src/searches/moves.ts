import { diffArrays } from "diff";
import type { Codebase } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import { isDefined, unique } from "../support/collections.js";
import { isAtOrBelow } from "../support/paths.js";
import { searchedLinesOf, selectFiles } from "./files.js";
import { stemOf } from "./globs.js";
import type { Pipeline, PipeStep, SedRange } from "./pipeline.js";

// A command names paths and lines of its own day. Later on, it must look at the same code, wherever that is.

export interface Revisions {
  codebase: Codebase;
  from: Snapshot;
  to: Snapshot;
  /** Where a file is that `to` no longer has at its path. */
  successorOf(path: string): Promise<string | undefined>;
}

/** Of a folder that is gone, this many files are asked where they went. */
const FILES_SAMPLED = 12;
const MOST_EDITED_LINES = 4000;

/** The command as one would write it at `to`. It also reads the files of `hitPaths`, if they have left its folders. */
export async function movedPipeline(
  pipeline: Pipeline,
  hitPaths: string[],
  revisions: Revisions,
): Promise<Pipeline> {
  const { files } = pipeline;
  const moved = (
    await Promise.all(files.operands.map((operand) => movedOperand(operand, pipeline, revisions)))
  ).flat();
  const gone = hitPaths.filter((path) => !revisions.to.blobAt(path));
  const strays = (await Promise.all(gone.map(revisions.successorOf)))
    .filter(isDefined)
    .filter((path) => !moved.some((operand) => !operand || isAtOrBelow(operand, path)));
  const later = { ...pipeline, files: { ...files, operands: unique([...moved, ...strays]) } };
  return { ...later, steps: await movedSteps(pipeline, later, revisions) };
}

async function movedOperand(
  operand: string,
  { files, directory }: Pipeline,
  { from, to, successorOf }: Revisions,
): Promise<string[]> {
  const stem = stemOf(operand);
  if (from.blobAt(operand)) return [to.blobAt(operand) ? operand : ((await successorOf(operand)) ?? operand)];
  if (!stem || to.hasPath(stem)) return [operand];
  const paths = selectFiles({ ...files, operands: [operand] }, directory, from).map(
    ({ place }) => place.path,
  );
  const stride = Math.ceil(paths.length / FILES_SAMPLED);
  const folders = await Promise.all(
    paths
      .filter((_, i) => i % stride === 0)
      .map(async (path) => {
        const [below, successor] = [path.slice(stem.length), await successorOf(path)];
        return successor?.endsWith(below) ? successor.slice(0, -below.length) : undefined;
      }),
  );
  return [operand, ...folders.filter(isDefined).map((folder) => folder + operand.slice(stem.length))];
}

/** In `sed -n '80,120p' Till.java | grep lock`, the numbers stand for a stretch of code. */
async function movedSteps(
  pipeline: Pipeline,
  later: Pipeline,
  { codebase, from, to }: Revisions,
): Promise<PipeStep[]> {
  const { source, steps, directory } = pipeline;
  const window = steps.find(({ kind }) => kind !== "number");
  if (source !== "text" || window?.kind !== "sed") return steps;
  const [before] = selectFiles(pipeline.files, directory, from);
  const [after] = selectFiles(later.files, directory, to);
  if (!before || !after || before.id === after.id) return steps;
  const trimmed = async (file: typeof before): Promise<string[]> =>
    (await searchedLinesOf(file, codebase)).map((line) => line.trim());
  const changes =
    diffArrays(await trimmed(before), await trimmed(after), { maxEditLength: MOST_EDITED_LINES }) ?? [];
  // For each line, how many lines of the later version come before it.
  const linesBefore: number[] = [];
  let passed = 0;
  for (const { added, removed, count } of changes) {
    for (let i = 0; !added && i < count; i++) linesBefore.push(removed ? passed : passed + i);
    if (!removed) passed += count;
  }
  const moved = (address: SedRange["from"]): SedRange["from"] =>
    typeof address === "number" ? (linesBefore[address - 1] ?? Math.max(address, passed) - 1) + 1 : address;
  const ranges = window.ranges.map((range) => ({ from: moved(range.from), to: range.to && moved(range.to) }));
  return steps.map((step) => (step === window ? { kind: "sed", ranges } : step));
}

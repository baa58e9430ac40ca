import { setImmediate as nextTurn } from "node:timers/promises";
import { batched } from "../support/batch.js";
import { groupBy, once } from "../support/collections.js";

interface Job {
  path: string;
  run: () => Promise<unknown>;
}

/** Enough for one job to compute while the others wait for git. */
const FILES_AT_ONCE = 6;

/**
 * Runs jobs that read old versions of files. Each holds a parsed version or two, so only a few run at once.
 * Those of one file run in a row, and so find its versions still in the cache. A job must not wait for another.
 */
export class FileQueue {
  readonly #enqueue = batched(async (jobs: Job[]) => {
    const files = groupBy(jobs, ({ path }) => path).values();
    const work = async (): Promise<void> => {
      // A failure is for the job's own caller to see.
      for (const ofFile of files) for (const { run } of ofFile) await run().catch(() => undefined);
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, work));
  }, nextTurn);

  async run<T>(path: string, job: () => Promise<T>): Promise<T> {
    const run = once(job);
    await this.#enqueue({ path, run });
    return run();
  }
}

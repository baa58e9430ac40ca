import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { once } from "../support/collections.js";

// V8 is set up for pages and servers. These settings suit a command, and the library leaves its host's alone.

const FLAGS = [
  // A run is over before the optimiser's inlining pays for its time on the other core.
  "--no-turbo-inlining",
  // Each pattern would be compiled twice: first to bytecode, which for a long one is the slower.
  "--regexp-tier-up-ticks=0",
  // The heap would grow to several times what is alive.
  "--heap-growing-percent=200",
  // Marking in small steps keeps a page responsive. Here it only costs more than marking at once.
  "--no-incremental-marking",
];

/** A smaller process is left to V8. */
const LARGE_BYTES = 400 * 2 ** 20;
/** Between two collections, a large process may grow by half its distance from this: at 480 MB or at 680, by 50. */
const TOO_LARGE_BYTES = 580 * 2 ** 20;
const LEAST_GROWTH_BYTES = 32 * 2 ** 20;
const WATCH_MILLISECONDS = 50;

export function tuneEngine(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
  collectEarlyWhenLarge();
}

/** Only a full collection frees syntax trees, and V8 does not see their size. So in a large process it would come too late. */
function collectEarlyWhenLarge(): void {
  const collector = once((): (() => void) => {
    setFlagsFromString("--expose-gc");
    return runInNewContext("gc");
  });
  const inUse = (): number => {
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  let least = Number.POSITIVE_INFINITY;
  setInterval(() => {
    const size = process.memoryUsage.rss();
    if (size < LARGE_BYTES) return;
    const now = inUse();
    least = Math.min(least, now);
    if (now < least + Math.max(LEAST_GROWTH_BYTES, Math.abs(TOO_LARGE_BYTES - size) / 2)) return;
    collector()();
    least = inUse();
  }, WATCH_MILLISECONDS).unref();
}

import { Snapshot } from "../git/snapshot.js";
import type { Dependencies } from "../judge/dependencies.js";
import type { CacheProbe } from "./schema.js";

const LOOK_UPS: readonly unknown[] = ["blobAt", "hasFile", "hasPath", "named"] satisfies CacheProbe[0][];

const answerOf = (head: Snapshot, question: CacheProbe[0], argument: string): string =>
  String(question === "commit" ? head.commit : head[question](argument));

/**
 * Binding reads history, which never changes, and asks little of the head: is there a `Till.java` now?
 * This notes each such question, so the bindings are known to hold for any head that gives the same answers.
 */
export class HeadWatch {
  /** Stands in for the head. */
  readonly snapshot: Snapshot;
  /** What the searches that said so beforehand have read. */
  readonly reads: Dependencies[] = [];
  readonly #searched: Snapshot;
  readonly #probes = new Map<string, CacheProbe>();
  #isReadWhole = false;

  constructor(readonly head: Snapshot) {
    this.snapshot = new Proxy(head, { get: (_, key: keyof Snapshot) => this.#get(key) });
    this.#searched = new Snapshot(head.forest, head.root, head.commit);
  }

  /** The head for a search, whose questions are too many to note one by one. */
  readonly headFor = (reads: Dependencies): Snapshot => {
    this.reads.push(reads);
    return this.#searched;
  };

  isStandIn(snapshot: Snapshot): boolean {
    return snapshot === this.snapshot || snapshot === this.#searched;
  }

  /** Absent if more was asked than can be noted. */
  get probes(): CacheProbe[] | undefined {
    return this.#isReadWhole ? undefined : [...this.#probes.values()];
  }

  #get(key: keyof Snapshot): unknown {
    const value: unknown = this.head[key];
    if (key === "commit") this.#note(key, "");
    else if (!LOOK_UPS.includes(key)) this.#isReadWhole = true;
    if (typeof value !== "function") return value;
    return (...args: string[]) => {
      if (LOOK_UPS.includes(key)) this.#note(key as CacheProbe[0], args[0] ?? "");
      return value.apply(this.head, args);
    };
  }

  #note(question: CacheProbe[0], argument: string): void {
    this.#probes.set(`${question} ${argument}`, [
      question,
      argument,
      answerOf(this.head, question, argument),
    ]);
  }
}

export const answersAlike = (head: Snapshot, probes: readonly CacheProbe[]): boolean =>
  probes.every(([question, argument, answer]) => answerOf(head, question, argument) === answer);

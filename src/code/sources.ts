import { LRUCache } from "lru-cache";
import type { Source } from "../java/source.js";

const MOST_BYTES = 128 * 2 ** 20;
/** What a source weighs once it is lexed, outlined and in part parsed, as measured on real repositories. */
const BYTES_PER_CHARACTER = 8;
const BYTES_PER_SOURCE = 4000;

/**
 * The sources that were used last, and any other that something still holds. So while a node lives,
 * reading its file again gives the same source and the same node, and nodes can be compared by identity.
 */
export class Sources {
  readonly #recent = new LRUCache<string, Source>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ text }) => BYTES_PER_SOURCE + text.length * BYTES_PER_CHARACTER,
  });
  readonly #living = new Map<string, WeakRef<Source>>();
  readonly #collected = new FinalizationRegistry<string>((key) => {
    if (!this.#living.get(key)?.deref()) this.#living.delete(key);
  });

  get(key: string): Source | undefined {
    const recent = this.#recent.get(key);
    if (recent) return recent;
    const living = this.#living.get(key)?.deref();
    if (living) this.#recent.set(key, living);
    return living;
  }

  add(key: string, source: Source): Source {
    this.#recent.set(key, source);
    this.#living.set(key, new WeakRef(source));
    this.#collected.register(source, key);
    return source;
  }
}

import { LRUCache } from "lru-cache";
import { JavaReader } from "../java/reader.js";
import { Source } from "../java/source.js";

const MOST_BYTES = 64 * 2 ** 20;
/** Measured on real repositories: for each character of text, tokens take 3 bytes and the outline 1 to 3. */
const BYTES_PER_CHARACTER = { plain: 2, lexed: 7 };
/** The statements, uses and features of a member. */
const BYTES_PER_PARSED_TOKEN = 200;
const BYTES_PER_SOURCE = 2000;

/** No one source may push all others out. */
function bytesOf({ text, isLexed, parsedTokens }: Source): number {
  const ofText = text.length * BYTES_PER_CHARACTER[isLexed ? "lexed" : "plain"];
  return Math.min(MOST_BYTES / 2, BYTES_PER_SOURCE + ofText + parsedTokens * BYTES_PER_PARSED_TOKEN);
}

/**
 * The sources that were used last are kept whole. Any other is lightened, and is known for as long as something holds it.
 * So while a node lives, reading its file again gives the same node, and a citation that waits its turn weighs little.
 */
export class Sources {
  readonly #reader = new JavaReader();
  readonly #recent = new LRUCache<Source, number>({
    maxSize: MOST_BYTES,
    sizeCalculation: (bytes) => bytes,
    dispose: (_, source) => source.lighten(),
    noDisposeOnSet: true,
  });
  readonly #living = new Map<string, WeakRef<Source>>();
  readonly #collected = new FinalizationRegistry<string>((key) => {
    if (!this.#living.get(key)?.deref()) this.#living.delete(key);
  });
  /** Taking one source in lightens another, which must not happen in the middle of work on it. */
  readonly #onGrowth = (source: Source): void => queueMicrotask(() => this.#touch(source));

  get(key: string): Source | undefined {
    const source = this.#living.get(key)?.deref();
    return source && this.#touch(source);
  }

  add(key: string, text: string, isJava: boolean, stem: string): Source {
    const source = new Source(text, isJava, { reader: this.#reader, stem, onGrowth: this.#onGrowth });
    this.#living.set(key, new WeakRef(source));
    this.#collected.register(source, key);
    return this.#touch(source);
  }

  #touch(source: Source): Source {
    this.#recent.set(source, bytesOf(source));
    return source;
  }
}

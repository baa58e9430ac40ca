/** What is kept for each list, side by side. */
const [START, LENGTH, STRIDE] = [0, 1, 2];

/**
 * Many lists of numbers in one array, which costs the collector nothing. A list has room for a power of two.
 * When that is full it moves to twice the room, and leaves the old one to another list.
 */
export class Postings {
  readonly #lists: Int32Array;
  #items = new Int32Array(1 << 16);
  #used = 0;
  /** The starts of rooms that were left, by the logarithm of their size. */
  readonly #vacant: number[][] = Array.from({ length: 32 }, () => []);

  constructor(lists: number) {
    this.#lists = new Int32Array(lists * STRIDE);
  }

  get bytes(): number {
    return this.#used * Int32Array.BYTES_PER_ELEMENT;
  }

  add(list: number, item: number): void {
    const lists = this.#lists;
    const at = list * STRIDE;
    const length = lists[at + LENGTH] as number;
    const isFull = (length & (length - 1)) === 0;
    if (isFull) lists[at + START] = this.#moved(lists[at + START] as number, length);
    this.#items[(lists[at + START] as number) + length] = item;
    lists[at + LENGTH] = length + 1;
  }

  lengthOf(list: number): number {
    return this.#lists[list * STRIDE + LENGTH] as number;
  }

  /** It is valid until the next `add`. */
  of(list: number): Int32Array {
    const start = this.#lists[list * STRIDE + START] as number;
    return this.#items.subarray(start, start + this.lengthOf(list));
  }

  #moved(from: number, length: number): number {
    const order = 32 - Math.clz32(length);
    const to = this.#vacant[order]?.pop() ?? this.#newRoom(1 << order);
    this.#items.copyWithin(to, from, from + length);
    if (length) this.#vacant[order - 1]?.push(from);
    return to;
  }

  #newRoom(size: number): number {
    const start = this.#used;
    this.#used += size;
    if (this.#used > this.#items.length) {
      const larger = new Int32Array(this.#used * 2);
      larger.set(this.#items);
      this.#items = larger;
    }
    return start;
  }
}

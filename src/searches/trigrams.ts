// A search for `isLocked` also finds `isLockedOut`, and looks at files that are not Java, so the index of whole
// words cannot say which files to leave unread. The runs of three bytes that a file has can.

/** One bit for each hash of three bytes, with ASCII letters in lower case. Its length is a power of two. */
export type TrigramSet = Uint8Array;

const LOWER_CASE_BIT = 0x20;
const MULTIPLIER = 0x9e3779b1;
const [FEWEST_BYTES, MOST_BYTES] = [64, 8192];
/** Source text repeats itself, so about a quarter of the bits get set. */
const TEXT_BYTES_PER_BYTE = 8;

const shifted = (window: number, byte: number): number => ((window << 8) | byte | LOWER_CASE_BIT) & 0xffffff;
const hashOf = (window: number): number => Math.imul(window, MULTIPLIER) >>> 16;

export function trigramSetOf(bytes: Uint8Array): TrigramSet {
  let size = FEWEST_BYTES;
  while (size < MOST_BYTES && size * TEXT_BYTES_PER_BYTE < bytes.length) size *= 2;
  const set = new Uint8Array(size);
  for (let at = 0, window = 0; at < bytes.length; at++) {
    window = shifted(window, bytes[at] as number);
    const hash = hashOf(window);
    (set[(hash >>> 3) & (size - 1)] as number) |= 1 << (hash & 7);
  }
  return set;
}

/** A test that passes every file that has one of the needles, in any letter case, and few others. */
export function mayHoldAny(needles: readonly string[]): (set: TrigramSet) => boolean {
  const hashes = needles.map((needle) =>
    // Outside ASCII, another letter case is other bytes.
    Array.from(needle.matchAll(/(?=([ -~]{3}))/g), ([, three = ""]) =>
      hashOf(Buffer.from(three).reduce(shifted, 0)),
    ),
  );
  return (set) =>
    hashes.some((all) =>
      all.every((hash) => (set[(hash >>> 3) & (set.length - 1)] as number) & (1 << (hash & 7))),
    );
}

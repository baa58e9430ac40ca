import { type Node, type NodeKind, ownTokens } from "../java/node.js";
import { derived } from "../support/memo.js";
import { type Bag, innerBag, likeness, ownBag, wholeBag } from "./similarity.js";

const SIMPLE: NodeKind[] = ["statement", "return"];
/** Kinds of statement that an edit turns into one another, and how much of their likeness then counts. */
const KINDRED: { kinds: NodeKind[]; kinship: number }[] = [
  { kinds: SIMPLE, kinship: 0.85 },
  { kinds: ["for", "while", "do"], kinship: 0.85 },
  { kinds: ["for", "while", "if"], kinship: 0.7 },
];
const BLOCK_WORDS = new Set(["{", "}", "else"]);

/** An edited header scores below an equal one, even if it has the same features in another order. */
const EDITED_HEADER = 0.95;
/** What is left of the likeness when a statement gains or loses inner ones, as in the body of a lambda. */
const WITHOUT_INNER = 0.9;
/** Header and body each weigh by their size, up to this. The keyword is not counted, since `try` says nothing. */
const MOST_WEIGHT = 4;
const LEAST_HEADER_WEIGHT = 0.2;
const KEYWORD_WEIGHT = 0.8;
const FEATURES_PER_BODY_WEIGHT = 2;
/** The most that a header alone or a body alone can score, and the weight that each needs for it. */
const ONE_PART_ALONE = 0.7;
const TELLING_HEADER = 1;
const TELLING_BODY = 3;

/** What the likeness of a statement depends on. It is compared with hundreds of others, or with none, so each part is made once and late. */
export class Profile {
  #header: string | undefined;
  #own: Bag | undefined;
  #inner: Bag | undefined;
  #whole: Bag | undefined;

  constructor(readonly node: Node) {}

  /** Equal for two statements whose own words are, with or without braces: `if (ready)`. */
  get header(): string {
    this.#header ??= ownTokens(this.node)
      .map((token) => this.node.source.words[token] as string)
      .filter((word) => !BLOCK_WORDS.has(word))
      .join("\0");
    return this.#header;
  }

  get own(): Bag {
    this.#own ??= ownBag(this.node);
    return this.#own;
  }

  get inner(): Bag {
    this.#inner ??= innerBag(this.node);
    return this.#inner;
  }

  get whole(): Bag {
    this.#whole ??= wholeBag(this.node);
    return this.#whole;
  }
}

export const profileOf: (node: Node) => Profile = derived((node) => new Profile(node));

function kinshipOf(a: NodeKind, b: NodeKind): number {
  if (a === b) return 1;
  for (const { kinds, kinship } of KINDRED) if (kinds.includes(a) && kinds.includes(b)) return kinship;
  return 0;
}

export function profileLikeness(a: Profile, b: Profile): number {
  const kinship = kinshipOf(a.node.kind, b.node.kind);
  if (!kinship) return 0;
  const own = likeness(a.own, b.own);
  const header = a.header === b.header ? 1 : EDITED_HEADER * own;
  const [innerA, innerB] = [a.node.children.length, b.node.children.length];
  if (innerA && innerB) return kinship * compoundLikeness(a, b, header);
  if (!SIMPLE.includes(a.node.kind)) return kinship * header;
  return kinship * Math.max(WITHOUT_INNER * header, innerA || innerB ? likeness(a.whole, b.whole) : own);
}

/** An edited header is known by its body, and an edited body by its header. */
function compoundLikeness(a: Profile, b: Profile, header: number): number {
  const body = likeness(a.inner, b.inner);
  const headerSize = Math.min(a.own.length, b.own.length) - KEYWORD_WEIGHT;
  const headerWeight = Math.max(LEAST_HEADER_WEIGHT, Math.min(MOST_WEIGHT, headerSize));
  const bodyWeight = Math.min(MOST_WEIGHT, a.inner.length / FEATURES_PER_BODY_WEIGHT);
  return Math.max(
    (headerWeight * header + bodyWeight * body) / (headerWeight + bodyWeight),
    headerWeight >= TELLING_HEADER ? ONE_PART_ALONE * header ** 2 : 0,
    bodyWeight >= TELLING_BODY ? ONE_PART_ALONE * body ** 2 : 0,
  );
}

/** From 0 to 1. */
export const statementLikeness = (a: Node, b: Node): number => profileLikeness(profileOf(a), profileOf(b));

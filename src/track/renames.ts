import { isText } from "../java/lexer.js";
import { bodyOf, type Node, sameTokens } from "../java/node.js";
import { isSameButForName, isSureMember, isValue } from "./member-likeness.js";
import { shareOfUsesRenamed } from "./renamed-uses.js";
import { type Bag, bagOfWords, bodyLikeness, containment, innerBag, likeness } from "./similarity.js";

/** In a shorter name, one more letter makes another word: `HTTP`, `HTTPS`. */
const LEAST_RESPELLED = 6;
/** A value of this many features is known again when it is this much alike. */
const LONG_VALUE = 12;
const ALIKE_VALUE = 0.8;
/** Fewer features than this, as in `{ return null; }`, do not identify a body. */
const DISTINCTIVE = 3;
/** A type is surely the same if it has this many features beside its name, and they are this much alike. */
const TELLING_TYPE = 8;
const SURE_TYPE = 0.85;

/** `CANCELED` and `CANCELLED`, or `maxItems` and `MAX_ITEMS`. */
function isRespelled(a: string, b: string): boolean {
  const [short = "", long = ""] = [a, b]
    .map((name) => name.toLowerCase().replaceAll("_", ""))
    .sort((x, y) => x.length - y.length);
  const isLongWithout = (letter: string, at: number): boolean =>
    !/\d/.test(letter) && long.slice(0, at) + long.slice(at + 1) === short;
  return short === long || (short.length >= LEAST_RESPELLED && long.split("").some(isLongWithout));
}

/** `LIMIT` and `CASH_LIMIT`, but not `GIFT_CARD` and `CREDIT_CARD`. */
function isOneWithinOther(a: string, b: string): boolean {
  const [partsA, partsB] = [bagOfWords([a]), bagOfWords([b])];
  return containment(partsA, partsB) === 1 || containment(partsB, partsA) === 1;
}

const hasLiteral = (node: Node, test: (word: string) => boolean): boolean =>
  node.source.wordsIn(bodyOf(node)).some(test);

const isTellingText = (word: string): boolean => isText(word) && word !== '""';

const isTellingNumber = (word: string): boolean => /^\d/.test(word) && Number.parseFloat(word) > 1;

/**
 * Whether more than their place links two fields or enum constants of different names.
 * `CASH, CHEQUE, CARD` → `CASH, CRYPTO, CARD` is no rename.
 */
export function mayBeRenamedValue(a: Node, b: Node): boolean {
  if (isRespelled(a.name, b.name) || isOneWithinOther(a.name, b.name)) return true;
  if (innerBag(a).length >= LONG_VALUE && bodyLikeness(a, b) >= ALIKE_VALUE) return true;
  // The number of an enum constant is often just its place.
  const isTelling = hasLiteral(a, isTellingText) || (a.kind === "field" && hasLiteral(a, isTellingNumber));
  return isTelling && sameTokens(bodyOf(a), bodyOf(b));
}

/** What is in a type. Its name is left out, since constructors repeat it. */
const typeBag = ({ source, name, nameAt, end }: Node): Bag =>
  bagOfWords(source.wordsIn({ start: nameAt, end }).filter((word) => word !== name));

/** Whether the name of a counterpart is certain enough to be written into a document. To be reported, less will do. */
export function isSureRename(from: Node, to: Node): boolean {
  if (isRespelled(from.name, to.name)) return true;
  if (from.kind === "type")
    return typeBag(from).length >= TELLING_TYPE && likeness(typeBag(from), typeBag(to)) >= SURE_TYPE;
  if (!isSameButForName(from, to)) return !isValue(from) && isSureMember(from, to);
  const isTelling = isValue(from) ? hasLiteral(from, isTellingText) : innerBag(from).length >= DISTINCTIVE;
  // A constant that replaces another takes its place in each `switch` too.
  const isConfirmedByUses =
    from.kind !== "constant" && shareOfUsesRenamed(from, to, [[from.source, to.source]]) === 1;
  return isTelling || isConfirmedByUses;
}

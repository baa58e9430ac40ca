import { isPackageStatement } from "../java/boundaries.js";
import { haveSameParameterTypes } from "../java/declarations.js";
import { isCallable, type Node, signatureOf } from "../java/node.js";
import { sameItems } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { bagOf, bagOfWords, bodyLikeness, innerBag, likeness } from "./similarity.js";

/** How much each part counts. The body's weight grows with its size. */
const NAME_WEIGHT = 2;
const SIGNATURE_WEIGHT = 1;
const MOST_BODY_WEIGHT = 6;
const FEATURES_PER_BODY_WEIGHT = 3;

/** A member under another name is surely the same if its body has this many features, and is this much alike. */
const TELLING_BODY = 8;
const SURE_RENAMED_BODY = 0.95;
/** A method with other parameter types is surely the same if its body and its signature are this much alike. */
const SURE_RETYPED_BODY = 0.8;
const SURE_RETYPED_SIGNATURE = 0.5;

/** The signature without the name. */
const signatureBag = derived(({ source, start, nameAt, bodyAt }: Node) =>
  bagOf(source, { start, end: nameAt }, { start: nameAt + 1, end: bodyAt }),
);

const nameBag = derived(({ name }: Node) => bagOfWords([name]));

/** These become one another: a field a record's component, and a constant field an enum's constant. */
export const isValue = ({ kind }: Node): boolean =>
  kind === "field" || kind === "constant" || kind === "component";

/** How alike two declarations are, from 0 to 1. The longer the body, the less name and signature count. */
export function memberLikeness(a: Node, b: Node): number {
  if (a.kind !== b.kind && !(isValue(a) && isValue(b))) return 0;
  // One import never becomes another, but a file has only one package line.
  if (a.kind === "import") return Number(isPackageStatement(a) && isPackageStatement(b));
  const size = Math.max(innerBag(a).length, innerBag(b).length);
  const bodyWeight = Math.min(MOST_BODY_WEIGHT, size / FEATURES_PER_BODY_WEIGHT);
  const name = a.kind === "constructor" ? 1 : likeness(nameBag(a), nameBag(b));
  const signature = likeness(signatureBag(a), signatureBag(b));
  return (
    (bodyWeight * bodyLikeness(a, b) + NAME_WEIGHT * name + SIGNATURE_WEIGHT * signature) /
    (bodyWeight + NAME_WEIGHT + SIGNATURE_WEIGHT)
  );
}

const wordsWithoutName = derived((node: Node) =>
  node.source.wordsIn(node).filter((_, i) => node.start + i !== node.nameAt),
);

export const isSameButForName = (a: Node, b: Node): boolean =>
  a.end - a.start === b.end - b.start && sameItems(wordsWithoutName(a), wordsWithoutName(b));

/** Whether a pair needs no history to confirm it. */
export function isSureMember(a: Node, b: Node): boolean {
  if (a.kind === "file" || a.kind === "import" || !a.source.isJava) return true;
  if (a.name !== b.name && a.kind !== "constructor")
    return innerBag(a).length >= TELLING_BODY && bodyLikeness(a, b) >= SURE_RENAMED_BODY;
  if (!isCallable(a) || haveSameParameterTypes(a, b)) return true;
  const signature = likeness(bagOf(a.source, signatureOf(a)), bagOf(b.source, signatureOf(b)));
  return bodyLikeness(a, b) >= SURE_RETYPED_BODY && signature >= SURE_RETYPED_SIGNATURE;
}

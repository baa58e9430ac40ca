import { parameterTypesOf } from "../java/declarations.js";
import { isCallable, keyOf, type Node, signatureOf } from "../java/node.js";
import { outlineOf } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { groupBy, once, sameItems } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { sizeOf } from "../support/range.js";
import { pairByScore } from "./pairing.js";
import { bagOf, bagOfWords, innerBag, likeness } from "./similarity.js";

const RENAMED = 0.56;
const MARGIN = 0.03;

const signatureBag = derived(({ source, start, nameAt, bodyAt }: Node) =>
  bagOf(source, { start, end: nameAt }, { start: nameAt + 1, end: bodyAt }),
);

const nameBag = derived(({ name }: Node) => bagOfWords([name]));

/** A record component may have been a field, and an enum constant a constant field. */
const familyOf = (node: Node): string =>
  isCallable(node) || node.kind === "type" || node.kind === "initializer" || node.kind === "import"
    ? node.kind
    : "value";

/** How alike two declarations are. The longer the body, the less name and signature count. */
export function memberLikeness(a: Node, b: Node): number {
  if (familyOf(a) !== familyOf(b)) return 0;
  if (a.kind === "import")
    return a.source.words[a.start] === "package" ? Number(b.source.words[b.start] === "package") : 0;
  const [bodyA, bodyB] = [innerBag(a), innerBag(b)];
  const weight = Math.min(6, Math.max(bodyA.length, bodyB.length) / 3);
  const name = a.kind === "constructor" ? 1 : likeness(nameBag(a), nameBag(b));
  return (
    (weight * likeness(bodyA, bodyB) + 2 * name + likeness(signatureBag(a), signatureBag(b))) / (weight + 3)
  );
}

const nameOf = (node: Node): string =>
  node.kind === "import"
    ? keyOf(node)
    : node.kind === "constructor"
      ? "new"
      : isCallable(node)
        ? `${node.name}(`
        : node.kind === "type"
          ? `${node.name}{`
          : node.name;

const childrenByName = derived((owner: Node) => groupBy(owner.children, nameOf));

/** Which declaration of one version of a file is which in another. Each has at most one counterpart. */
class MemberPairs {
  readonly #forward = new Map<Node, Node>();
  readonly #backward = new Map<Node, Node>();

  constructor(
    readonly before: Source,
    readonly after: Source,
  ) {
    this.#pairWithin(outlineOf(before).root, outlineOf(after).root);
  }

  counterpartOf(node: Node): Node | undefined {
    const owner = node.parent && this.#forward.get(node.parent);
    if (owner && !this.#forward.has(node)) this.#pairNamesakes(node.parent as Node, owner, nameOf(node));
    if (!this.#forward.has(node)) this.#pairByContent();
    return this.#forward.get(node);
  }

  originOf(node: Node): Node | undefined {
    if (!this.#backward.has(node)) this.#pairByContent();
    return this.#backward.get(node);
  }

  #pair(a: Node, b: Node): void {
    this.#forward.set(a, b);
    this.#backward.set(b, a);
  }

  #unpaired(nodes: Node[]): Node[] {
    return nodes.filter((node) => !this.#forward.has(node) && !this.#backward.has(node));
  }

  /** Pairs two owners, and the types in them by name. Their other members wait until they are asked for. */
  #pairWithin(owner: Node, counterpart: Node): void {
    this.#pair(owner, counterpart);
    if (owner.kind !== "type" && owner.kind !== "file") return;
    for (const child of owner.children)
      if (child.kind === "type") this.#pairNamesakes(owner, counterpart, nameOf(child));
    // A file's one type is the same type, whatever it is called now.
    const [befores, afters] = [owner, counterpart].map(({ children }) =>
      children.filter(({ kind }) => kind === "type"),
    ) as [Node[], Node[]];
    const [a, b] = [this.#unpaired(befores.slice(0, 1))[0], this.#unpaired(afters.slice(0, 1))[0]];
    if (owner.kind === "file" && a && b) this.#pairWithin(a, b);
  }

  #pairNamesakes(owner: Node, counterpart: Node, name: string): void {
    const [befores, afters] = [owner, counterpart].map((node) =>
      this.#unpaired(childrenByName(node).get(name) ?? []),
    ) as [Node[], Node[]];
    if (!befores.length || !afters.length) return;
    if (befores.length === 1 && afters.length === 1) {
      this.#pairWithin(befores[0] as Node, afters[0] as Node);
      return;
    }
    const typesOf = (node: Node): string => (isCallable(node) ? parameterTypesOf(node).join() : keyOf(node));
    const byTypes = groupBy(afters, typesOf);
    for (const before of befores) {
      const after = byTypes.get(typesOf(before))?.shift();
      if (after) this.#pairWithin(before, after);
    }
    const rest = pairByScore(this.#unpaired(befores), this.#unpaired(afters), memberLikeness, 0.45, 0);
    for (const { before, after } of rest) this.#pairWithin(before, after);
  }

  /** What is left was renamed, moved to another type of the file, removed or added. */
  readonly #pairByContent = once(() => {
    const left = (source: Source, areTypes: boolean): Node[] =>
      this.#unpaired(outlineOf(source).nodes).filter(({ kind }) => (kind === "type") === areTypes);
    for (const areTypes of [true, false]) {
      for (const [owner, counterpart] of this.#forward) {
        const names = owner.kind === "type" || owner.kind === "file" ? childrenByName(owner).keys() : [];
        for (const name of names) this.#pairNamesakes(owner, counterpart, name);
      }
      const pairs = pairByScore(
        left(this.before, areTypes),
        left(this.after, areTypes),
        (a, b) => this.#renameScore(a, b),
        RENAMED,
        MARGIN,
      );
      for (const { before, after } of pairs)
        if (this.#unpaired([before, after]).length === 2) this.#pairWithin(before, after);
    }
  });

  #renameScore(a: Node, b: Node): number {
    const score = memberLikeness(a, b);
    if (!score || (score < RENAMED / 2 && sizeOf(a) !== sizeOf(b))) return 0;
    const neighbours = [-1, 1].filter((side) => {
      const [nextToA, nextToB] = [neighbourOf(a, side), neighbourOf(b, side)];
      return nextToA ? !!nextToB && this.#forward.get(nextToA) === nextToB : !nextToB;
    }).length;
    const hasSameOwner = !!a.parent && this.#forward.get(a.parent) === b.parent;
    const isSameButForName = sameItems(withoutName(a), withoutName(b));
    // A method that stands where the other stood, with most of its body, is that method under a new name.
    const tookItsPlace =
      neighbours > 0 && innerBag(a).length >= 15 && likeness(innerBag(a), innerBag(b)) >= 0.6;
    const place = hasSameOwner ? 0.05 * neighbours + (tookItsPlace ? 0.06 : 0) : a.name === b.name ? 0 : -0.1;
    return (
      Math.max(score, isSameButForName && (neighbours === 2 || innerBag(a).length > 1) ? RENAMED : 0) + place
    );
  }
}

const positions = derived((owner: Node) => new Map(owner.children.map((child, i) => [child, i])));

export function neighbourOf(node: Node, side: number): Node | undefined {
  const { parent } = node;
  return parent?.children[(positions(parent).get(node) ?? 0) + side];
}

const withoutName = derived((node: Node) =>
  node.source.wordsIn(node).filter((_, i) => node.start + i !== node.nameAt),
);

export const pairMembers: (before: Source, after: Source) => MemberPairs = derivedPair(
  (before, after) => new MemberPairs(before, after),
);

/** Whether a pair needs no history to confirm it. A name alone is not enough. */
export function isSureMember(a: Node, b: Node): boolean {
  if (a.kind === "file" || a.kind === "import" || !a.source.isJava) return true;
  if (a.name !== b.name && a.kind !== "constructor")
    return innerBag(a).length >= 8 && likeness(innerBag(a), innerBag(b)) >= 0.95;
  if (!isCallable(a) || sameItems(parameterTypesOf(a), parameterTypesOf(b))) return true;
  return (
    likeness(innerBag(a), innerBag(b)) >= 0.8 &&
    likeness(bagOf(a.source, signatureOf(a)), bagOf(b.source, signatureOf(b))) >= 0.5
  );
}

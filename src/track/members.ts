import { factsOf, parameterListOf, parameterTypesOf } from "../java/declarations.js";
import { isCallable, keyOf, type Node } from "../java/node.js";
import { outlineOf } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { groupBy, once, only } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { isSameButForName, isValue, memberLikeness } from "./member-likeness.js";
import { neighbourOf, pairByScore } from "./pairing.js";
import { mayBeRenamedValue } from "./renames.js";
import { bodyLikeness, innerBag } from "./similarity.js";

/** The least likeness for two overloads whose parameters differ. */
const OVERLOAD = 0.45;
/** The least score for two members of different names, and by how much it must lead every rival. */
const RENAMED = 0.56;
const MARGIN = 0.03;
/** What the place adds to that score: for each neighbour that the two share, and if they are in different types. */
const SHARED_NEIGHBOUR = 0.05;
const OTHER_OWNER = -0.1;
/** A member that stands where the other stood, with most of a long body, gains this too. */
const TOOK_ITS_PLACE = 0.06;
const LONG_BODY = 15;
const MOST_OF_BODY = 0.6;

/** Equal for two members of one type that are the same member, or overloads. */
function nameOf(node: Node): string {
  if (node.kind === "import") return keyOf(node);
  if (node.kind === "constructor") return "new";
  if (node.kind === "method") return `${node.name}(`;
  return node.kind === "type" ? `${node.name}{` : node.name;
}

const childrenByName = derived((owner: Node) => groupBy(owner.children, nameOf));

const hasMembers = ({ kind }: Node): boolean => kind === "type" || kind === "file";

const parameterTokens = (node: Node): string => keyOf(isCallable(node) ? parameterListOf(node) : node);

const parameterTypes = (node: Node): string =>
  isCallable(node) ? parameterTypesOf(node).join() : keyOf(node);

const parameterNames = (node: Node): string =>
  isCallable(node) ? `${factsOf(node).parameters.map(({ name }) => name)}` : keyOf(node);

/** Which declaration of one version of a file is which in another. Each has at most one counterpart. */
class MemberPairs {
  readonly #forward = new Map<Node, Node>();
  readonly #backward = new Map<Node, Node>();

  constructor(
    readonly before: Source,
    readonly after: Source,
  ) {
    this.#pair(outlineOf(before).root, outlineOf(after).root);
  }

  counterpartOf(node: Node): Node | undefined {
    const owner = node.parent && this.#forward.get(node.parent);
    if (owner && !this.#forward.has(node)) this.#pairNamesakes(node.parent as Node, owner, nameOf(node));
    if (!this.#forward.has(node)) this.#pairByContent();
    return this.#forward.get(node);
  }

  originOf(node: Node): Node | undefined {
    const owner = node.parent && this.#backward.get(node.parent);
    if (owner && !this.#backward.has(node)) this.#pairNamesakes(owner, node.parent as Node, nameOf(node));
    if (!this.#backward.has(node)) this.#pairByContent();
    return this.#backward.get(node);
  }

  #unpaired(nodes: readonly Node[] = []): Node[] {
    return nodes.filter((node) => !this.#forward.has(node) && !this.#backward.has(node));
  }

  /** Pairs two declarations, and the types in them by name. Their other members wait until they are asked for. */
  #pair(a: Node, b: Node): void {
    this.#forward.set(a, b);
    this.#backward.set(b, a);
    if (!hasMembers(a)) return;
    const typesIn = ({ children }: Node): Node[] => children.filter(({ kind }) => kind === "type");
    for (const type of typesIn(a)) this.#pairNamesakes(a, b, nameOf(type));
    if (a.kind !== "file") return;
    // A file's first type is the same type, whatever it is called now.
    const [before, after] = [a, b].map((file) => this.#unpaired(typesIn(file).slice(0, 1))[0]);
    if (before && after) this.#pair(before, after);
  }

  #pairNamesakes(owner: Node, counterpart: Node, name: string): void {
    const befores = this.#unpaired(childrenByName(owner).get(name));
    const afters = this.#unpaired(childrenByName(counterpart).get(name));
    if (!befores.length || !afters.length) return;
    if (befores.length === 1 && afters.length === 1) {
      this.#pair(befores[0] as Node, afters[0] as Node);
      return;
    }
    // Equal tokens have equal types, and need no parsing.
    for (const signature of [parameterTokens, parameterTypes]) {
      const bySignature = groupBy(this.#unpaired(afters), signature);
      for (const before of this.#unpaired(befores)) {
        const after = bySignature.get(signature(before))?.shift();
        if (after) this.#pair(before, after);
      }
    }
    // `join(List lines)` that becomes `join(Set lines)` is one overload, even if its body has moved to another.
    const byNames = groupBy(this.#unpaired(afters), parameterNames);
    for (const [names, same] of groupBy(this.#unpaired(befores), parameterNames)) {
      const [before, after] = [only(same), only(byNames.get(names) ?? [])];
      if (before && after) this.#pair(before, after);
    }
    const rest = pairByScore(this.#unpaired(befores), this.#unpaired(afters), memberLikeness, OVERLOAD, 0);
    for (const { before, after } of rest) this.#pair(before, after);
  }

  /** What no name pairs was renamed, moved to another type of the file, removed or added. Types go first, as they hold the rest. */
  readonly #pairByContent = once(() => {
    for (const areTypes of [true, false]) {
      for (const [owner, counterpart] of this.#forward) {
        if (!hasMembers(owner)) continue;
        for (const name of childrenByName(owner).keys()) this.#pairNamesakes(owner, counterpart, name);
      }
      const left = (source: Source): Node[] =>
        this.#unpaired(outlineOf(source).nodes).filter(({ kind }) => (kind === "type") === areTypes);
      const scoreOf = (a: Node, b: Node): number => this.#renameScore(a, b);
      for (const { before, after } of pairByScore(
        left(this.before),
        left(this.after),
        scoreOf,
        RENAMED,
        MARGIN,
      ))
        if (this.#unpaired([before, after]).length === 2) this.#pair(before, after);
    }
  });

  #renameScore(a: Node, b: Node): number {
    const score = memberLikeness(a, b);
    const isSame = score > 0 && isSameButForName(a, b);
    if (score < RENAMED / 2 && !isSame) return 0;
    if (isValue(a) && !mayBeRenamedValue(a, b)) return 0;
    const neighbours = this.#sharedNeighbours(a, b);
    // `void open();` → `void start();` has only its place to go by.
    const content = isSame && (neighbours === 2 || innerBag(a).length > 1) ? Math.max(score, RENAMED) : score;
    if (this.#forward.get(a.parent as Node) !== b.parent)
      return content + (a.name === b.name ? 0 : OTHER_OWNER);
    const tookItsPlace =
      neighbours > 0 && innerBag(a).length >= LONG_BODY && bodyLikeness(a, b) >= MOST_OF_BODY;
    return content + SHARED_NEIGHBOUR * neighbours + (tookItsPlace ? TOOK_ITS_PLACE : 0);
  }

  /** On how many of their two sides the members have the same neighbour, or both have none. */
  #sharedNeighbours(a: Node, b: Node): number {
    return [-1, 1].filter((side) => {
      const [nextToA, nextToB] = [neighbourOf(a, side), neighbourOf(b, side)];
      return nextToA ? !!nextToB && this.#forward.get(nextToA) === nextToB : !nextToB;
    }).length;
  }
}

export const pairMembers: (before: Source, after: Source) => MemberPairs = derivedPair(
  (before, after) => new MemberPairs(before, after),
);

import { type Node, ownPart, type Stretch } from "../../java/node.js";
import { loggingIn, spareQualifiersIn, triviaIn } from "../../java/trivia.js";
import { localsOf } from "../../java/uses.js";
import { countUpTo, once, sameItems, without } from "../../support/collections.js";
import { derivedPair } from "../../support/memo.js";
import { indexesOf } from "../../support/range.js";
import { alignWords } from "../../track/pairing.js";

/**
 * How two versions of a member differ in what they do. `int n = size(); return n;` and
 * `final int count = this.size(); log.debug("{}", count); return count;` do not.
 */
export interface MemberEdit {
  keepsBehaviour: boolean;
  /** The tokens that one version has more often than the other. Code that only moved is in neither. */
  gained: string[];
  lost: string[];
  /** The old name of each local or parameter that was renamed, by its new one. */
  renamed: ReadonlyMap<string, string>;
  /** The trivia that came and went. */
  trivia: string[];
  hasOtherLogging: boolean;
  /** Equal for two stretches, one of either version, if they do the same. */
  keyOf(stretch: Stretch): string;
}

const LOCAL = "\0local";

/** One version's tokens without trivia. */
function essenceOf(member: Node, other: Node): { tokens: number[]; locals: Map<number, string> } {
  const { source } = member;
  if (!source.isJava) return { tokens: indexesOf(member), locals: new Map() };
  const qualifiers = new Set(spareQualifiersIn(member, [source, other.source]));
  const trivia = triviaIn(member);
  return {
    tokens: indexesOf(ownPart(member)).filter((token) => !trivia.has(token) && !qualifiers.has(token)),
    locals: new Map(
      localsOf(member).flatMap(({ name, token, uses }) => [token, ...uses].map((at) => [at, name] as const)),
    ),
  };
}

export const editOf: (from: Node, to: Node) => MemberEdit = derivedPair((from, to) => {
  const [before, after] = [essenceOf(from, to), essenceOf(to, from)];

  // With all locals spelled alike, a renamed one lines up with its old self.
  const shapeOf = ({ source }: Node, { tokens, locals }: typeof before): string[] =>
    tokens.map((token) => (locals.has(token) ? LOCAL : (source.words[token] as string)));
  const [oldNames, newNames] = [new Set(before.locals.values()), new Set(after.locals.values())];
  const renamed = new Map<string, string>();
  if ([...newNames].some((name) => !oldNames.has(name))) {
    for (const [i, j] of alignWords(shapeOf(from, before), shapeOf(to, after)).entries()) {
      const [was, is] = [before.locals.get(before.tokens[i] ?? -1), after.locals.get(after.tokens[j] ?? -1)];
      if (!was || !is || newNames.has(was) || oldNames.has(is)) continue;
      renamed.set(is, was);
      newNames.add(was);
      oldNames.add(is);
    }
  }

  const spell = (isAfter: boolean, tokens: number[]): string[] =>
    tokens.map((token) => {
      const word = (isAfter ? to : from).source.words[token] as string;
      return isAfter && after.locals.has(token) ? (renamed.get(word) ?? word) : word;
    });
  const [was, is] = [spell(false, before.tokens), spell(true, after.tokens)];
  const [gained, lost] = [once(() => without(is, was)), once(() => without(was, is))];
  const loggingOf = (member: Node): string[] =>
    member.source.isJava ? spell(member === to, loggingIn(member).flatMap(indexesOf)) : [];
  const triviaOf = (member: Node): string[] =>
    member.source.isJava ? spell(member === to, [...triviaIn(member)]) : [];
  return {
    keepsBehaviour: sameItems(was, is),
    renamed,
    get gained() {
      return gained();
    },
    get lost() {
      return lost();
    },
    get trivia() {
      return [...without(triviaOf(from), triviaOf(to)), ...without(triviaOf(to), triviaOf(from))];
    },
    get hasOtherLogging() {
      return !sameItems(loggingOf(from), loggingOf(to));
    },
    keyOf({ source, start, end }) {
      const isAfter = source === to.source;
      const { tokens } = isAfter ? after : before;
      return spell(isAfter, tokens.slice(countUpTo(tokens, start - 1), countUpTo(tokens, end - 1))).join(
        "\0",
      );
    },
  };
});

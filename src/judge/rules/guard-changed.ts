import { memberOf, type Node, sameTokens } from "../../java/node.js";
import { without } from "../../support/collections.js";
import { hull, type Range } from "../../support/range.js";
import { listed } from "../../support/words.js";
import { pairMembers } from "../../track/members.js";
import { editOf } from "../compare/edit.js";
import { type Guard, guardsOf } from "../compare/guards.js";
import type { RuleModule } from "../rule.js";
import { viewsOf } from "../verdict.js";

const isStatement = (node: Node): boolean => !node.name && node !== memberOf(node);

const textsOf = (guards: Guard[]): string => listed(guards.map(({ text }) => text));

const upTo = (guards: Guard[], { start }: Node): Range =>
  hull([...guards, { start, end: start + 1 }]) as Range;

export const guardChanged: RuleModule = {
  looksAround: true,
  on: {
    code({ within, changed }) {
      if (!within || changed.length) return [];
      const { member, first } = within;
      if (!isStatement(first.from) || !isStatement(first.to) || sameTokens(member.from, member.to)) return [];
      const [was, is] = [guardsOf(first.from), guardsOf(first.to)];
      // Code that moved to another method has its old conditions at the call.
      const hasStayed =
        pairMembers(member.from.source, member.to.source).counterpartOf(member.from) === member.to;
      const differs = without(is, was, ({ key }) => key).length > 0 || was.length !== is.length;
      const { renamed } = differs && hasStayed ? editOf(member.from, member.to) : { renamed: undefined };
      // A renamed local, or a new `this.`, makes no other guard.
      const keyOf = ({ key }: Guard): string =>
        key.replaceAll("this\0.\0", "").replace(/[^\0\s]+/g, (word) => renamed?.get(word) ?? word);
      const gained = without(is, was, keyOf);
      const lost = hasStayed ? without(was, is, keyOf) : [];
      if (!gained.length && !lost.length) return [];
      const parts = [
        gained.length && `now depends on ${textsOf(gained)}`,
        lost.length && `no longer depends on ${textsOf(lost)}`,
      ];
      return [
        {
          message: `reaching this code ${parts.filter(Boolean).join(", and ")}`,
          relation: "nearby",
          edited: member,
          operands: {
            gained: gained.flatMap((guard) => member.to.source.wordsIn(guard)),
            lost: lost.flatMap((guard) => member.from.source.wordsIn(guard)),
          },
          ...viewsOf(first, upTo(lost, first.from), upTo(gained, first.to)),
          state: is.map(({ key }) => key).join("\n"),
        },
      ];
    },
  },
};

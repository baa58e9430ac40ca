import { type Node, sameTokens, signatureOf, titleOf } from "../../java/node.js";
import { holds, overlaps, type Range } from "../../support/range.js";
import { code } from "../../support/words.js";
import type { Counterpart } from "../../track/counterpart.js";
import { imageOf } from "../../track/images.js";
import { describeEdit } from "../compare/differences.js";
import { changedMembers } from "../compare/name.js";
import type { RuleModule } from "../rule.js";
import { type NodePair, type Observation, viewsOf } from "../verdict.js";

export const signatureChanged: RuleModule = {
  on: {
    code: ({ declarations, compared, counterpart }) =>
      declarations
        .filter(({ from, to }) => !sameTokens(signatureOf(from), signatureOf(to)))
        .flatMap((pair) => citedChange(pair, compared.from, counterpart)),

    name: (comparison) => changedMembers(comparison).filter(differsBeyondName).map(unshownChange),
  },
};

function shownChange(pair: NodePair): Observation {
  const [was, is] = [signatureOf(pair.from), signatureOf(pair.to)];
  return {
    message: `the signature of ${code(titleOf(pair.from))} ${describeEdit(was, is)}`,
    ...viewsOf(pair, was, is),
  };
}

const unshownChange = (pair: NodePair): Observation => ({
  ...shownChange(pair),
  relation: "nearby",
  edited: pair,
});

function differsBeyondName({ from, to }: NodePair): boolean {
  const key = ({ source, start, nameAt, bodyAt }: Node): string =>
    source.keyOf({ start, end: nameAt }) + source.keyOf({ start: nameAt + 1, end: bodyAt });
  return key(from) !== key(to);
}

/** Citing the name of a member cites its whole signature, unless a `...` leaves a part out. */
function citedChange(pair: NodePair, runs: Range[], counterpart: Counterpart): Observation[] {
  const { from, to } = pair;
  const signature = signatureOf(from);
  const parts = runs
    .filter((run) => overlaps(run, signature))
    .map(({ start, end }) => ({
      start: Math.max(start, signature.start),
      end: Math.min(end, signature.end),
    }));
  const own: Counterpart = { ...counterpart, nodes: new Map([[from, to]]) };
  const isShownPartSame = parts.every((part) => {
    const image = imageOf(from.source, part, own);
    return image && from.source.keyOf(part) === to.source.keyOf(image);
  });
  if (!isShownPartSame) return [shownChange(pair)];
  const [part, other] = parts;
  const endsInGap = part && part.end < signature.end && !from.source.startsLine(part.end);
  const citesName = from.kind !== "type" && part && !other && !endsInGap && holds(part, from.nameAt);
  return citesName ? [unshownChange(pair)] : [];
}

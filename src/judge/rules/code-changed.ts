import { isIdentifier } from "../../java/lexer.js";
import { bodyOf, sameTokens, signatureOf, stretchOf, titleOf } from "../../java/node.js";
import type { Source } from "../../java/source.js";
import { sameItems } from "../../support/collections.js";
import { gapsIn, hull, indexesIn, merged, type Range } from "../../support/range.js";
import { code } from "../../support/words.js";
import { type CodeComparison, commentChange } from "../compare/code.js";
import { describeEdit, shown } from "../compare/differences.js";
import { weighedMembers } from "../compare/name.js";
import { viewOfLines } from "../compare/place.js";
import { capturesOf, conditionRule } from "../compare/queries.js";
import { insertionsBetweenRows } from "../compare/rows.js";
import { valueChange } from "../compare/value.js";
import type { RuleModule } from "../rule.js";
import { type NodePair, type Observation, viewsOf } from "../verdict.js";

export const codeChanged: RuleModule = {
  on: {
    code(comparison, earlier) {
      const { comments, changed, files } = comparison;
      const comment = comments.find(({ isSame, cited }) => !isSame && !cited.comment.isDoc);
      if (comment) return [commentChange("the cited comment", comment, files)];
      return changed.length && (!earlier.length || otherTokensDiffer(comparison))
        ? [tokenChange(comparison)]
        : [];
    },

    name(comparison, earlier) {
      const isReported = ({ from }: NodePair): boolean => earlier.some(({ edited }) => edited?.from === from);
      return weighedMembers(comparison).flatMap((pair) => {
        const change = valueChange(pair) ?? (isReported(pair) ? undefined : bodyChange(pair));
        return change ? { ...change, relation: "nearby", edited: pair } : [];
      });
    },

    fact({ anchor, now }) {
      const { title, value } = anchor;
      if (value === undefined || value === now.value) return [];
      const message =
        now.value === undefined
          ? `${title} no longer has the value ${code(value)}`
          : `${title} has ${code(now.value)} in place of ${code(value)}`;
      return [{ message, before: viewOfLines(anchor), after: viewOfLines(now), state: now.value ?? "" }];
    },
  },

  onCitations: (judged, { tracker: { head } }) =>
    insertionsBetweenRows(judged, head).map(({ row, inserted, member }) => {
      const { file, runs, baseline } = row.resolution;
      const words = inserted.source.wordsIn(inserted).filter(isIdentifier).slice(0, 1);
      return {
        owner: row,
        message: `${shown([inserted])} now stands between this row and the one above`,
        relation: member ? "stated" : "nearby",
        ...viewsOf({ before: file, after: row.verdict.images?.file ?? file }, runs[0] as Range, inserted),
        trace: member
          ? { kind: "words", base: baseline.snapshot, pair: member, words }
          : { kind: "text", path: row.verdict.head?.path ?? file.path, text: words.join() },
      };
    }),
};

function bodyChange(pair: NodePair): Observation | undefined {
  const [was, is] = [bodyOf(pair.from), bodyOf(pair.to)];
  return sameTokens(was, is)
    ? undefined
    : {
        message: `${code(titleOf(pair.from))} ${describeEdit(was, is)}`,
        ...viewsOf(pair, pair.from, pair.to),
      };
}

function tokenChange({ changed, compared, files }: CodeComparison): Observation {
  const [before, after] = [files.before.source, files.after.source];
  const from = hull(changed.map(({ run }) => run)) as Range;
  const to = hull(changed.flatMap(({ image }) => image ?? []));
  if (to)
    return {
      message: `the cited code ${describeEdit(stretchOf(before, from), stretchOf(after, to))}`,
      ...viewsOf(files, from, to),
    };
  return {
    message: `${code(before.render(from))} is gone`,
    ...viewsOf(files, hull(compared.from) as Range, hull(compared.to) as Range),
  };
}

/** Whether anything differs outside the conditions and signatures, which have rules of their own. */
function otherTokensDiffer({ compared, declarations }: CodeComparison): boolean {
  const [conditionsBefore, conditionsAfter] = capturesOf(conditionRule(), compared);
  const rest = ({ words }: Source, ranges: Range[], excluded: Range[]): string[] => {
    const skipped = merged(excluded);
    return indexesIn(ranges.flatMap((range) => gapsIn(range, skipped))).map(
      (token) => words[token] as string,
    );
  };
  return !sameItems(
    rest(compared.before.source, compared.from, [
      ...conditionsBefore,
      ...declarations.map(({ from }) => signatureOf(from)),
    ]),
    rest(compared.after.source, compared.to, [
      ...conditionsAfter,
      ...declarations.map(({ to }) => signatureOf(to)),
    ]),
  );
}

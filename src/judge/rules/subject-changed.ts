import type { DocumentContext } from "../../baseline/baseline.js";
import type { CodeFile } from "../../code/codebase.js";
import type { Declared } from "../../code/lookup.js";
import { isCallable, type Node, sameTokens, titleOf } from "../../java/node.js";
import { isAnchor } from "../../resolve/anchor.js";
import { unique } from "../../support/collections.js";
import { fileName } from "../../support/paths.js";
import { holds } from "../../support/range.js";
import { code, listed } from "../../support/words.js";
import type { Tracker } from "../../track/tracker.js";
import { describeEdit } from "../compare/differences.js";
import { valueChange } from "../compare/value.js";
import { constantsUnder } from "../grounds/constants.js";
import { changeOf } from "../grounds/reach.js";
import type { Owned, RuleModule } from "../rule.js";
import { type Judged, type View, viewsOf } from "../verdict.js";

const wholeFile = (file: CodeFile | undefined): View | undefined =>
  file && { file, start: 0, end: file.source.text.length };

export const subjectChanged: RuleModule = {
  looksAround: true,
  on: {
    code({ anchor, within, characters }) {
      if (!within || !characters || anchor.runs.length || !anchor.comments[0]?.comment.isDoc) return [];
      const { from, to } = within.member;
      if (!isCallable(from) || sameTokens(from, to)) return [];
      const message = `${code(titleOf(from))}, which the cited javadoc describes, ${describeEdit(from, to)}`;
      return [{ message, relation: "nearby", edited: within.member, ...viewsOf(within.member, from, to) }];
    },

    watched({ anchor, pairs }) {
      const title = `the watched ${code(titleOf(anchor.nodes[0] as Node))}`;
      const changed = pairs.find(({ from, to }) => !sameTokens(from, to));
      if (changed)
        return [
          {
            message: `${title} ${describeEdit(changed.from, changed.to)}`,
            ...viewsOf(changed, changed.from, changed.to),
          },
        ];
      return pairs.length < anchor.nodes.length ? [{ message: `${title} is gone` }] : [];
    },

    path({ path, isGone, changed }) {
      const [first] = changed;
      if (!first) return [];
      const files = listed(unique(changed.map((file) => code(fileName(file.path)))));
      const what = isGone ? "is gone" : first.path === path ? "changed" : `changed in ${files}`;
      return [
        {
          message: `the watched ${code(path)} ${what}`,
          before: wholeFile(first.before),
          after: wholeFile(first.after),
          trace: { kind: "file", path: first.after?.path ?? first.path },
        },
      ];
    },
  },

  /** A constant can change its value in another file, while all that is cited stays as it is. */
  async onCitations(judged, { context, tracker }) {
    const found = await Promise.all(judged.map((owner) => constantChanges(owner, context, tracker)));
    return found.flat();
  },

  async dependsOn(anchor, context) {
    const constants = await constantsUnder(anchor, context.codebase);
    return {
      paths: constants.map(({ file }) => file.path),
      declared: constants.map(({ node }) => node.name),
    };
  },
};

async function constantChanges(owner: Judged, context: DocumentContext, tracker: Tracker): Promise<Owned[]> {
  const { resolution: anchor, verdict } = owner;
  if (!verdict.head || !isAnchor(anchor) || anchor.baseline.snapshot.root === tracker.head.root) return [];
  const base = anchor.baseline.snapshot;
  const isShown = ({ node }: Declared): boolean =>
    anchor.kind === "code" &&
    anchor.file.source === node.source &&
    anchor.runs.some((run) => holds(run, node.nameAt));
  const constants = (await constantsUnder(anchor, context.codebase)).filter((constant) => !isShown(constant));
  const pairs = await Promise.all(constants.map((constant) => changeOf(constant, base, tracker)));
  const link =
    anchor.kind === "symbol"
      ? `${code(titleOf(anchor.nodes[0] as Node))} is made from it`
      : "the cited condition reads it";
  return pairs.flatMap((pair): Owned | [] => {
    const change = pair && valueChange(pair);
    return change
      ? {
          owner,
          ...change,
          message: `${change.message}, and ${link}`,
          trace: { kind: "words", base, pair, words: [] },
        }
      : [];
  });
}

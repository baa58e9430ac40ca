import type { CodeFile } from "../../code/codebase.js";
import { isCallable, type Node, sameTokens, titleOf } from "../../java/node.js";
import { unique } from "../../support/collections.js";
import { fileName } from "../../support/paths.js";
import { code, listed } from "../../support/words.js";
import { citesJava } from "../compare/cited-code.js";
import { constantChanges, constantsAround } from "../compare/constants.js";
import { describeEdit } from "../compare/differences.js";
import type { RuleModule } from "../rule.js";
import { type View, viewsOf } from "../verdict.js";

const wholeFile = (file: CodeFile | undefined): View | undefined =>
  file && { file, start: 0, end: file.source.text.length };

export const subjectChanged: RuleModule = {
  on: {
    code({ anchor, within, characters }) {
      if (!within || !characters || anchor.runs.length || !anchor.comments[0]?.comment.isDoc) return [];
      const { from, to } = within.member;
      if (!isCallable(from) || sameTokens(from, to)) return [];
      const message = `${code(titleOf(from))}, which the cited javadoc describes, ${describeEdit(from, to)}`;
      return [{ message, ...viewsOf(within.member, from, to) }];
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

  async onCitations(judged, { tracker }) {
    const found = await Promise.all(
      judged
        .filter(citesJava)
        .filter(({ verdict }) => verdict.head)
        .map(async (owner) =>
          (await constantChanges(owner.resolution, tracker)).map((change) => ({ owner, ...change })),
        ),
    );
    return found.flat();
  },

  dependsOn: (anchor) =>
    anchor.kind === "code"
      ? { declared: constantsAround(anchor).map((token) => anchor.file.source.words[token] as string) }
      : {},
};

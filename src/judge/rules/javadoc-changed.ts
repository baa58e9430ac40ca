import { titleOf } from "../../java/node.js";
import { code } from "../../support/words.js";
import { commentChange } from "../compare/code.js";
import type { RuleModule } from "../rule.js";

export const javadocChanged: RuleModule = {
  on: {
    code({ comments, files }) {
      const first = comments.find(({ isSame, cited }) => !isSame && cited.comment.isDoc);
      if (!first) return [];
      return [
        commentChange(
          `the javadoc${first.owner.name ? ` of ${code(titleOf(first.owner))}` : ""}`,
          first,
          files,
        ),
      ];
    },
  },
};

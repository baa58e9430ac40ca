import { signatureOf } from "../../java/node.js";
import { code } from "../../support/words.js";
import { spelled } from "../compare/name.js";
import type { RuleModule } from "../rule.js";
import { viewsOf } from "../verdict.js";

export const symbolRenamed: RuleModule = {
  on: {
    name({ written, newName, pairs: [first] }) {
      if (!newName) return [];
      const message = `${code(spelled(written))} is now ${code(newName)}`;
      return [{ message, ...viewsOf(first, signatureOf(first.from), signatureOf(first.to)), state: newName }];
    },
  },
};

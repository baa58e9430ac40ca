import { fileName } from "../../support/paths.js";
import { code, listed } from "../../support/words.js";
import type { RuleModule } from "../rule.js";

export const codeRemoved: RuleModule = {
  on: {
    gone({ title, view, portedTo, successors = [] }) {
      const message = portedTo
        ? `${title} is gone from Java: ${code(fileName(view.file.path))} is now ${code(portedTo)}`
        : `${title} is gone${successors.length ? `; its code is now in ${listed(successors.map(code), 5)}` : ""}`;
      return [
        { message, before: view, trace: portedTo ? { kind: "file", path: view.file.path } : undefined },
      ];
    },
  },
};

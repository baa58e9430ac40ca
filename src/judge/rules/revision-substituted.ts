import { unknownPin } from "../../baseline/pin.js";
import { isAnchor } from "../../resolve/anchor.js";
import type { Binding } from "../../resolve/bind.js";
import { code, shortId } from "../../support/words.js";
import type { RuleModule } from "../rule.js";

const countAnchors = (bindings: readonly Binding[]): number =>
  bindings.filter(({ resolution }) => isAnchor(resolution)).length;

export const revisionSubstituted: RuleModule = {
  onBindings({ context, stated, bindings }) {
    const pin = context.document.frontMatter?.pin;
    if (!pin || stated?.origin !== "substitute") return [];
    // In the wrong repository too, some commit wrote the pin. Only the citations can tell.
    const blocks = bindings.filter(({ citation }) => citation.kind === "quote" && citation.form !== "inline");
    if (!countAnchors(bindings) || countAnchors(blocks) * 2 < blocks.length)
      throw unknownPin(context, pin.value);
    const message = `sourceRevision ${code(pin.value)} cannot be had, so ${shortId(stated.snapshot.commit)}, which wrote it, stands in`;
    return [{ message, at: pin.start }];
  },
};

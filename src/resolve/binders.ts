import type { Baseline } from "../baseline/baseline.js";
import type { Citation } from "../documents/citation.js";
import type { Resolution } from "./anchor.js";
import { resolveClaim } from "./claims.js";
import { resolveRow } from "./excerpts.js";
import { resolveFact } from "./facts.js";
import { resolveIncidental } from "./incidental.js";
import { resolveLine } from "./lines.js";
import { resolveBlock } from "./quotes.js";
import type { Scope } from "./scope.js";
import { resolveName, resolveSpan } from "./spans.js";

/** From certain to less certain: each stage may lean on what those before it have bound. */
export const STAGES = [
  "file",
  "type",
  "excerpt",
  "block",
  "inline",
  "bare line",
  "bare name",
  "incidental",
  "claim",
] as const;

type Stage = (typeof STAGES)[number];

/** A guess must not become the ground for further guesses. */
const GUESSES: Stage[] = ["bare name", "incidental", "claim"];
/** These say too little for another baseline to be chosen by them. */
const SLIGHT: Stage[] = ["bare name", "incidental", "inline"];

/** How one kind of citation is found in the code. */
interface Binder<C extends Citation> {
  stage(citation: C): Stage;
  resolve(citation: C, baseline: Baseline, scope: Scope): Promise<Resolution>;
}

const BINDERS: { [Kind in Citation["kind"]]: Binder<Extract<Citation, { kind: Kind }>> } = {
  line: {
    stage: ({ form }) => (form === "stated" ? "file" : "bare line"),
    resolve: resolveLine,
  },
  symbol: {
    stage({ names, symbol, isIncidental }) {
      if (isIncidental) return "incidental";
      return names.length ? "file" : symbol.types.length ? "type" : "bare name";
    },
    resolve: (citation, baseline, scope) =>
      (citation.isIncidental ? resolveIncidental : resolveName)(citation, baseline, scope),
  },
  quote: {
    stage: ({ form }) => (form === "numbered" ? "excerpt" : form),
    resolve: (quote, baseline, scope) => {
      if (quote.form === "numbered") return resolveRow(quote, baseline, scope);
      return quote.form === "inline"
        ? resolveSpan(quote, baseline, scope)
        : resolveBlock(quote, baseline, scope);
    },
  },
  fact: { stage: () => "incidental", resolve: resolveFact },
  claim: { stage: () => "claim", resolve: resolveClaim },
};

const binderOf = (citation: Citation): Binder<Citation> => BINDERS[citation.kind];

export const stageOf = (citation: Citation): Stage => binderOf(citation).stage(citation);

/** Whether the file that a citation is bound to helps to bind the others. */
export const isGround = (citation: Citation): boolean => !GUESSES.includes(stageOf(citation));

/** Whether a citation is tried at its first baseline only. */
export const keepsFirstBaseline = (citation: Citation): boolean => SLIGHT.includes(stageOf(citation));

export const resolveAt = (citation: Citation, baseline: Baseline, scope: Scope): Promise<Resolution> =>
  binderOf(citation).resolve(citation, baseline, scope);

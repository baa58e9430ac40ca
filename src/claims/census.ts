import type { CodeAt } from "../code/lookup.js";
import type { CountedRelation } from "../documents/claim-phrases.js";
import type { Node } from "../java/node.js";
import type { Use } from "../java/uses.js";
import { uniqueBy } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { holds } from "../support/range.js";
import { code } from "../support/words.js";
import { beans } from "./beans.js";
import { type CountedThing, declarationSite, type Question, type Site, siteAt } from "./sites.js";
import { implementations, overrides } from "./subtypes.js";
import { uses, usesOfName } from "./uses.js";

// Finds what a claim counts, at one revision.

type Census = (question: Question, at: CodeAt) => Promise<Site[]> | Site[];

const CENSUSES: Record<CountedRelation, Census> = {
  references: (question, at) => uses(question, at, () => true),
  callers: (question, at) => uses(question, at, () => true),
  creations: (question, at) => uses(question, at, ({ kind }) => kind === "new"),
  implementations,
  overrides,
  beans,
  methods: ({ subject }) => members(subject, ({ kind }) => kind === "method"),
  fields: ({ subject }) => members(subject, ({ kind }) => kind === "field" || kind === "component"),
  constants: ({ subject }) =>
    members(
      subject,
      (node) =>
        node.kind === "constant" || (node.kind === "field" && node.parent?.children[0]?.kind !== "constant"),
    ),
  mentions: (question) => mentions(question, () => true),
  declarations: (question) => [
    ...members(question.subject, ({ name }) => question.lacking.includes(name)),
    ...mentions(question, ({ kind }) => kind === "annotation" || kind === "type"),
  ],
};

export const isAboutMembers = (relation: CountedRelation): boolean =>
  relation === "methods" || relation === "fields" || relation === "constants" || relation === "declarations";

/** Whether the subject's own file is all that there is to read. */
export const isOfOneType = (relation: CountedRelation): boolean =>
  isAboutMembers(relation) || relation === "mentions";

export async function sitesOf(question: Question, at: CodeAt): Promise<Site[]> {
  const unreadable = isOfOneType(question.relation)
    ? undefined
    : (await at.codebase.java.unreadableIn(at.snapshot)).find(question.accepts);
  if (unreadable)
    throw new DriftError(
      `the ${question.relation} of ${code(question.subject.name)} cannot be counted: git lacks ${unreadable}`,
    );
  const sites = await CENSUSES[question.relation](question, at);
  return uniqueBy(sites, ({ file, token }) => `${token} ${file.path}`);
}

const members = ({ declarations }: CountedThing, counts: (node: Node) => boolean): Site[] =>
  declarations.flatMap(({ file, node }) =>
    node.children.filter(counts).map((child) => declarationSite({ file, node: child })),
  );

/** `name` is also read through `getName()`. */
const mentions = ({ subject, lacking }: Question, counts: (use: Use) => boolean): Site[] =>
  subject.declarations.flatMap(({ file, node }) =>
    lacking
      .flatMap((name) => [name, `get${name.replace(/^[a-z]/, (letter) => letter.toUpperCase())}`])
      .flatMap((name) => usesOfName(file, name))
      .filter((use) => holds(node, use.token) && counts(use))
      .map(({ token }) => siteAt(file, token)),
  );

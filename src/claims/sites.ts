import type { CodeFile } from "../code/codebase.js";
import type { Declared } from "../code/lookup.js";
import type { CountedRelation } from "../documents/claim-phrases.js";
import { factsOf, isInterface } from "../java/declarations.js";
import { type Node, titleOf } from "../java/node.js";
import { declarationAt } from "../java/outline.js";
import { stem } from "../support/paths.js";

/** What a claim is about: a declaration with its overloads, or only a name if it is a library's. */
export interface CountedThing {
  name: string;
  declarations: Declared[];
  /** The words that a file must have to use it, if it is a library's: `Thread` and `sleep`. */
  words: string[];
  /** True if the text writes a library's name with `@`, so that a class of the same name is not meant. */
  isAnnotation?: boolean;
}

export interface Question {
  relation: CountedRelation;
  subject: CountedThing;
  /** For `mentions` and `declarations`, the names that the subject is said to lack. */
  lacking: string[];
  /** Which files count. */
  accepts(path: string): boolean;
}

/** What may make an author leave a site out of a count. */
export type Trait =
  /** It is in the subject's own file. */
  | "own"
  /** It is in the subject's folder. */
  | "neighbour"
  /** It may mean another declaration of that name. */
  | "uncertain"
  /** It is where a subtype names the subject as its supertype. */
  | "subtype"
  /** It is a subtype through another. */
  | "indirect"
  | "abstract"
  | "anonymous"
  | "private"
  | "static";

/** One of the things that a claim counts: a call, a subtype, a bean, a member. */
export interface Site {
  file: CodeFile;
  token: number;
  /** The declaration that it is, or that it stands in. */
  node: Node;
  traits: Trait[];
}

/** The traits whose condition holds. */
export const traitsOf = (conditions: Partial<Record<Trait, boolean>>): Trait[] =>
  (Object.keys(conditions) as Trait[]).filter((trait) => conditions[trait]);

export const siteAt = (file: CodeFile, token: number, traits: Trait[] = []): Site => ({
  file,
  token,
  node: declarationAt(file.source, token),
  traits,
});

/** `Till.open()`. An anonymous class goes by the member that makes it. */
export function titleOfSite({ file, node, token }: Site): string {
  const isNamed = node.name && (node.kind === "type" || node.parent?.name);
  const around = declarationAt(file.source, token);
  return isNamed ? titleOf(node) : around.name ? titleOf(around) : stem(file.path);
}

export function declarationSite({ file, node }: Declared): Site {
  const { modifiers } = factsOf(node);
  const traits = traitsOf({
    abstract: node.kind === "type" && (isInterface(node) || modifiers.includes("abstract")),
    anonymous: !node.name,
    private: modifiers.includes("private"),
    static: modifiers.includes("static"),
  });
  return { file, node, token: node.nameAt, traits };
}

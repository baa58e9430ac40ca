import type { CodeFile } from "../code/codebase.js";
import type { Declared } from "../code/lookup.js";
import { type Node, titleOf } from "../java/node.js";
import { declarationAt } from "../java/outline.js";
import { stem } from "../support/paths.js";

/** What a claim is about: a declaration with its overloads, or only a name if it is a library's. */
export interface Subject {
  name: string;
  declarations: Declared[];
  /** The words that a file must have to use it, if it is a library's: `Thread` and `sleep`. */
  words: string[];
  /** True if the text writes a library's name with `@`, so that a class of the same name is not meant. */
  isAnnotation?: boolean;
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

import type { Snapshot } from "../git/snapshot.js";
import type { Generated } from "../java/lombok.js";
import type { Node } from "../java/node.js";
import type { Codebase, CodeFile } from "./codebase.js";

/** A repository's code at one revision. */
export interface CodeAt {
  codebase: Codebase;
  snapshot: Snapshot;
}

/** A declaration in the repository. */
export interface Declared {
  file: CodeFile;
  node: Node;
  /** Set for a method that Lombok makes from `node`. */
  generated?: Generated;
}

/** How many names one question may follow. `a.b().c()` takes three. */
const MOST_STEPS = 200;

/** One question about names. Its steps are taken one after another, and there are only so many. */
export class Lookup implements CodeAt {
  readonly codebase: Codebase;
  readonly snapshot: Snapshot;
  /** The types whose supertypes are being looked for. Code that does not compile may have a type extend itself. */
  readonly open: Set<Node> = new Set();
  #steps = MOST_STEPS;

  constructor({ codebase, snapshot }: CodeAt) {
    this.codebase = codebase;
    this.snapshot = snapshot;
  }

  /** False once the steps are used up. */
  takeStep(): boolean {
    return this.#steps-- > 0;
  }
}

/** The first answer that is not undefined. Later items are not asked, so their files are not read. */
export async function firstAnswer<T, R>(
  items: Iterable<T>,
  ask: (item: T) => Promise<R | undefined>,
): Promise<R | undefined> {
  for (const item of items) {
    const answer = await ask(item);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** Two modules may hold the very same file, so the path counts too. */
export const isSameDeclaration = (a: Declared, b: Declared): boolean =>
  a.node === b.node && a.file.path === b.file.path;

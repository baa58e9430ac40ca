import type { Baseline } from "../baseline/baseline.js";
import { baselineAt } from "../baseline/candidates.js";
import type { PinnedVersion } from "../baseline/former-pins.js";
import { Predecessors } from "../baseline/predecessors.js";
import { spellingOf } from "../baseline/wording.js";
import type { Citation, LineCitation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import type { Resolution } from "../resolve/anchor.js";
import { resolveAt } from "../resolve/binders.js";
import type { Scope } from "../resolve/scope.js";
import { cached } from "../support/collections.js";
import { inPlaceOf, succeed } from "./succession.js";

interface Written {
  citation: Citation;
  /** The commit that wrote it. */
  commit: string | undefined;
}

/** The numbers of a pinned document that were edited while the pin stayed. */
export class Renumberings {
  readonly #edits: PinnedVersion[];
  readonly #pairings = new Map<Document, Predecessors>();

  constructor(
    versions: PinnedVersion[],
    readonly pinned: Baseline,
    readonly scope: Scope,
  ) {
    const end = versions.findIndex(({ pin }) => pin !== scope.document.frontMatter?.pin?.value);
    this.#edits = end < 0 ? versions : versions.slice(0, end);
  }

  /** What a number cites at the pin, if it has been edited: either to follow its code, or to correct it. */
  async anchorOf(current: LineCitation): Promise<Resolution | undefined> {
    const { pinned, scope } = this;
    const [first, ...later] = this.#spellingsOf(current);
    if (!first || !later.length) return undefined;
    let past = { citation: first.citation, resolution: await resolveAt(first.citation, pinned, scope) };
    for (const { citation, commit } of later) {
      const written = await baselineAt(scope.context, commit, "history");
      const own = await resolveAt(citation, written, scope);
      const inherited = await succeed(past, { citation, resolution: own }, written, scope);
      const isCorrection = inherited === own || ("doubt" in inherited && !!inherited.doubt);
      past = { citation, resolution: isCorrection ? await resolveAt(citation, pinned, scope) : inherited };
    }
    return past.resolution;
  }

  /** Oldest first. */
  #spellingsOf(current: LineCitation): Written[] {
    const spellings: Written[] = [{ citation: current, commit: undefined }];
    let citation: Citation = current;
    let later = this.scope.document;
    for (const { version, replacedBy } of this.#edits) {
      const earlier = version.document;
      if (!earlier) break;
      const pairing = cached(this.#pairings, earlier, () => new Predecessors(later, earlier));
      const replaced: Citation | undefined = pairing.of(citation) ?? pairing.spelledLike(citation);
      if (!replaced) break;
      if (spellingOf(replaced, earlier) !== spellingOf(citation, later)) {
        (spellings[0] as Written).commit = replacedBy;
        spellings.unshift({ citation: inPlaceOf(current, replaced), commit: undefined });
      }
      [citation, later] = [replaced, earlier];
    }
    return spellings;
  }
}

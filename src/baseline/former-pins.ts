import { frontMatterIfValid } from "../documents/front-matter.js";
import type { Change } from "../git/history.js";
import { DriftError } from "../support/errors.js";
import { type Baseline, type DocumentContext, isInCodeRepository } from "./baseline.js";
import { obtainRevision } from "./pin.js";
import type { Version } from "./version.js";

/** A committed version of a pinned document. */
export interface PinnedVersion {
  version: Version;
  pin: string | undefined;
  /** The commit that replaced it, which is absent while that edit is uncommitted. */
  replacedBy: string | undefined;
}

/** The last version that had some earlier pin, and that pin's code. */
export interface FormerPin {
  version: Version;
  baseline: Baseline;
}

const MOST_VERSIONS = 30;
const MOST_PINS = 4;

const pinOf = ({ text, path }: Version): string | undefined => frontMatterIfValid(text, path)?.pin?.value;

/** The versions before the one on disk, newest first, as far as they are at hand. */
export async function earlierVersions({ home, document }: DocumentContext): Promise<PinnedVersion[]> {
  if (!home) return [];
  const versions: PinnedVersion[] = [];
  const { history, path } = home;
  const changes = await history.changesSincePin(path);
  let blob = await history.committedBlob(path);
  let maker: Change | undefined;
  for (let count = 0; blob && count < MOST_VERSIONS; count++) {
    const version = await history.read({ path, blob });
    if (version.text !== document.text.content)
      versions.push({ version, pin: pinOf(version), replacedBy: maker?.commit });
    maker = changes.slice(maker ? changes.indexOf(maker) + 1 : 0).find((change) => change.blob === blob);
    blob = maker?.before[0];
  }
  return versions;
}

/** The pins that a document has had, newest first. One that cannot be had is passed over. */
export async function formerPins(context: DocumentContext, versions: PinnedVersion[]): Promise<FormerPin[]> {
  const { home, codebase, document } = context;
  const seen = new Set([undefined, document.frontMatter?.pin?.value]);
  const found: FormerPin[] = [];
  const queue: Pick<PinnedVersion, "version" | "pin">[] = [...versions];
  for (const { version, pin } of queue) {
    if (seen.has(pin) || found.length === MOST_PINS) continue;
    seen.add(pin);
    try {
      const commit = await obtainRevision(codebase.repository, pin as string);
      const snapshot = commit && (await codebase.repository.snapshot(commit));
      if (!snapshot) continue;
      found.push({ version, baseline: { origin: "pin", snapshot } });
      // A pin's own commit has the document as it was before, which spares a search of older history.
      const blob = home && isInCodeRepository(context) && snapshot.blobAt(home.path);
      const older = blob && (await home.history.read({ path: home.path, blob }));
      if (older) queue.push({ version: older, pin: pinOf(older) });
    } catch (error) {
      if (!(error instanceof DriftError)) throw error;
    }
  }
  return found;
}

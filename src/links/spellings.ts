import type { DocumentHistory } from "../baseline/document-history.js";
import type { Holder } from "../baseline/passage-index.js";
import type { Document } from "../documents/document.js";
import { type DocumentLink, documentLinksOf } from "../documents/document-links.js";
import type { Change } from "../git/history.js";
import { fileName } from "../support/paths.js";

/** One way in which a link has been written. */
export interface LinkSpelling {
  link: DocumentLink;
  /** The path of the document that had it. */
  from: string;
  /** The commit that wrote it so. Absent while it is uncommitted. */
  commit: string | undefined;
}

const nameOf = ({ path }: DocumentLink): string => fileName(path.value);

const isSame = (a: DocumentLink, b: DocumentLink): boolean =>
  nameOf(a) === nameOf(b) && a.line === b.line && a.endLine === b.endLine;

/** Links to one file pair off in order. If some were added or dropped, only one with the same lines is the same link. */
function predecessorOf(
  link: DocumentLink,
  later: DocumentLink[],
  earlier: DocumentLink[],
): DocumentLink | undefined {
  const [ours, theirs] = [later, earlier].map((links) =>
    links.filter((other) => nameOf(other) === nameOf(link)),
  ) as [DocumentLink[], DocumentLink[]];
  const isReordered = ours.every((one) => theirs.some((other) => isSame(one, other)));
  return ours.length === theirs.length && !isReordered
    ? theirs[ours.indexOf(link)]
    : theirs.find((other) => isSame(link, other));
}

/** For each link of a document, the ways in which it has been written, oldest first. */
export function spellingsOfLinks(
  history: DocumentHistory,
  path: string,
  document: Document,
): Promise<LinkSpelling[][]> {
  const walk = async (): Promise<LinkSpelling[][]> => {
    let later = documentLinksOf(document);
    const all = later.map((link): LinkSpelling[] => [{ link, from: path, commit: undefined }]);
    let open = all;
    for (let change: Change | undefined; open.length; ) {
      const [before]: Change[] = await history.predecessorsOf(change?.path ?? path, change);
      const version = before && (await history.read(before as Holder));
      const parsed = version?.text === document.text.content ? document : version?.document;
      if (!before || !parsed) break;
      const earlier = documentLinksOf(parsed);
      open = open.filter((spellings) => {
        const { link } = spellings[0] as LinkSpelling;
        const older = predecessorOf(link, later, earlier);
        if (older)
          spellings.splice(0, Number(isSame(link, older)), {
            link: older,
            from: before.path,
            commit: before.commit,
          });
        return !!older;
      });
      [later, change] = [earlier, before];
    }
    return all;
  };
  return history.deepening(walk, (all) => all.map(([first]) => first?.commit));
}

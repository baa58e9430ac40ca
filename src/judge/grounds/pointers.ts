import type { Document } from "../../documents/document.js";
import { sectionAround } from "../../documents/surroundings.js";
import { isCompound } from "../../documents/symbols.js";
import { isCallable, stretchOf } from "../../java/node.js";
import { declarationAt } from "../../java/outline.js";
import { isDefined } from "../../support/collections.js";
import { contains, hull, indexesIn, sizeOf } from "../../support/range.js";
import type { CitedCode } from "../compare/cited-code.js";
import { editOf } from "../compare/edit.js";
import { declarationsIn } from "../compare/queries.js";
import type { Judged } from "../verdict.js";
import { type Bearing, told } from "./bearing.js";
import { placesOf } from "./vocabulary.js";

/** A line with fewer letters than this beside its citation is an entry in a list of sources, not a sentence. */
const LEAST_SENTENCE = 12;

/**
 * A pointer only says where to look: an embed, a range over a class or several members, or a range
 * over one member that no sentence goes with.
 */
export function isPointer({ citation, resolution }: Judged, { text }: Document): boolean {
  if (citation.kind !== "line" || resolution.kind !== "code") return false;
  if (citation.isEmbed) return true;
  const { source } = resolution.file;
  const cited = hull(resolution.runs);
  if (!cited || citation.line === citation.endLine || !source.isJava) return false;
  const declarations = declarationsIn(source, resolution.runs);
  if (declarations.length > 1) return true;
  const line = text.lineAround(citation.start);
  const beside = text.slice(line).replace(text.slice(citation.group), "").match(/\p{L}/gu) ?? [];
  const member = declarationAt(source, cited.start);
  return beside.length < LEAST_SENTENCE && (!contains(member, cited) || sizeOf(cited) * 2 > sizeOf(member));
}

/** A change behind a pointer bears on its section if it took away a name, number or string that the section has. */
export function pointerBearingOf(
  { citation, resolution, verdict: { images } }: Judged,
  document: Document,
): Bearing | undefined {
  // An embed shows whatever is there.
  if (resolution.kind !== "code" || !images || (citation.kind === "line" && citation.isEmbed))
    return undefined;
  const now = images.file.source;
  const kept = new Set(indexesIn(images.runs.filter(isDefined)).map((token) => now.words[token]));
  const { source } = resolution.file;
  const lost = indexesIn(resolution.runs)
    .filter((token) => !kept.has(source.words[token]) && declarationAt(source, token).kind !== "import")
    .map((token) => source.words[token] as string);
  const mentions = placesOf(document, lost, sectionAround(document, citation.start)).filter(
    // The text of a link to a file is no mention, and a diagram has plain words of its own.
    ({ at, word, form }) => !isInCitation(document, at) && (form === "code" || isCompound(word)),
  );
  return told({ document, citation }, [], mentions);
}

/** A range of lines shows none of its tokens, so a renamed local or other logging in it is nothing to the text, unless that has the word. */
export function doesTheSame(item: CitedCode, document: Document): boolean {
  const { citation, resolution, verdict } = item;
  const [cited, image] = [hull(resolution.runs), hull(verdict.images?.runs.filter(isDefined) ?? [])];
  if (citation.kind !== "line" || citation.line === citation.endLine || !cited || !image || !verdict.images)
    return false;
  const from = declarationAt(resolution.file.source, cited.start);
  const to = declarationAt(verdict.images.file.source, image.start);
  if (!isCallable(from) || !isCallable(to) || !contains(from, cited) || !contains(to, image)) return false;
  const { keyOf } = editOf(from, to);
  const does = keyOf(stretchOf(from.source, cited));
  // A range that is all logging is cited for its logging.
  return !!does && does === keyOf(stretchOf(to.source, image)) && !pointerBearingOf(item, document);
}

const isInCitation = ({ citations }: Document, at: number): boolean =>
  citations.some(
    (citation) => citation.kind === "line" && citation.group.start <= at && at < citation.group.end,
  );

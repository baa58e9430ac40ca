import type { DocumentHistory } from "../baseline/document-history.js";
import { formatOf } from "../documents/format.js";
import type { Snapshot } from "../git/snapshot.js";
import { type Whereabouts, whereaboutsAmong } from "../inherit/whereabouts.js";
import type { Lines } from "../java/source.js";
import { cached, only } from "../support/collections.js";
import { squeezed } from "../support/words.js";
import { alignWords } from "../track/pairing.js";

/** Some lines of a document at one revision. */
export interface Passage {
  snapshot: Snapshot;
  path: string;
  lines: Lines;
  /** All lines of that document. */
  rows: string[];
}

/** A line shorter than this is not known by its text alone. */
const TELLING_CHARACTERS = 6;
const MOST_DOCUMENTS_SEARCHED = 200;

/** Numbers are left out, since `fix` rewrites those of the linked document too. */
export const gistOf = (row: string): string => squeezed(row).replace(/\d+/g, "0");

export const rowsOf = ({ rows, lines }: Passage): string[] => rows.slice(lines.line - 1, lines.endLine);

/** Finds the lines of documents again at later revisions. */
export class Passages {
  readonly #rows = new Map<string, Promise<string[]>>();

  constructor(readonly history: DocumentHistory) {}

  async at(snapshot: Snapshot, path: string, { line, endLine }: Lines): Promise<Passage | undefined> {
    const blob = snapshot.blobAt(path);
    if (!blob) return undefined;
    const rows = await cached(this.#rows, blob, async () =>
      (await this.history.read({ path, blob })).text.split("\n"),
    );
    return { snapshot, path, lines: { line, endLine }, rows };
  }

  /** In its own document if it stayed there; else in the one changed document that has gained its first line. */
  async follow(
    passage: Passage,
    to: Snapshot,
  ): Promise<(Passage & Pick<Whereabouts, "passing">) | undefined> {
    const own = await this.at(to, passage.path, passage.lines);
    const place = own && placeIn(passage, own);
    const [first = ""] = rowsOf(passage);
    if (place && rowsOf(place)[0] === first) return place;
    const moved = squeezed(first).length >= TELLING_CHARACTERS ? await this.#search(passage, to) : undefined;
    return moved ?? (place && place.lines.line <= place.lines.endLine ? place : undefined);
  }

  async #search(passage: Passage, to: Snapshot): Promise<ReturnType<typeof placeIn> | undefined> {
    const { snapshot, lines } = passage;
    const [first] = rowsOf(passage);
    const changed = snapshot.differencesTo(to).filter(({ path, after }) => after && formatOf(path));
    const found: Passage[] = [];
    for (const { path } of changed.length > MOST_DOCUMENTS_SEARCHED
      ? changed.filter(({ path }) => path === passage.path)
      : changed) {
      const [then, now] = await Promise.all([this.at(snapshot, path, lines), this.at(to, path, lines)]);
      if (!now || (path !== passage.path && then?.rows.includes(first as string))) continue;
      for (const [i, row] of now.rows.entries())
        if (row === first)
          found.push({ ...now, lines: { line: i + 1, endLine: i + 1 + lines.endLine - lines.line } });
    }
    const copy = only(found);
    return copy && { ...copy, passing: copy.lines };
  }
}

function placeIn(passage: Passage, later: Passage): Passage & Pick<Whereabouts, "passing"> {
  const images = alignWords(passage.rows.map(squeezed), later.rows.map(squeezed));
  const { lines, passing } = whereaboutsAmong(images, passage.lines, later.rows.length);
  // Where several lines took the place of one, it is the one that differs only in numbers, else the first.
  const gist = gistOf(rowsOf(passage)[0] ?? "");
  const line =
    lines.line +
    Math.max(
      0,
      rowsOf({ ...later, lines }).findIndex((row) => gistOf(row) === gist),
    );
  const isOneLine = passage.lines.line === passage.lines.endLine && lines.line <= lines.endLine;
  return { ...later, passing, lines: { line, endLine: isOneLine ? line : lines.endLine } };
}

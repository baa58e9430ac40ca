import { type Citation, isBlock } from "../documents/citation.js";
import { type Document, formerDocument, listingsDocument } from "../documents/document.js";
import { REVIEW_KEY, type ReviewMark, reviewMarkOf } from "../documents/marks.js";
import { readParts } from "../documents/parts.js";
import { once } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { Memo } from "../support/memo.js";

/** One version of a document's text. Most questions are answered without parsing it. */
export class Version {
  readonly memo: Memo = new Memo();
  readonly #mayHaveMark = once(() => this.text.includes(REVIEW_KEY));
  readonly #whole = once(() => ifValid(() => formerDocument(readParts(this.text, this.path))));
  readonly #listings = once(() => ifValid(() => listingsDocument(readParts(this.text, this.path, false))));

  constructor(
    readonly text: string,
    readonly path: string,
    readonly parsed?: Document,
  ) {}

  /** Absent if this version cannot be read. */
  get document(): Document | undefined {
    return this.parsed ?? this.#whole();
  }

  /** As much of it as has the citations of this one's kind. */
  documentFor(citation: Citation): Document | undefined {
    return this.parsed ?? (isBlock(citation) ? this.#listings() : this.#whole());
  }

  get mark(): ReviewMark | undefined {
    const document = this.#mayHaveMark() ? this.document : undefined;
    return document && reviewMarkOf(document);
  }
}

function ifValid(parse: () => Document): Document | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof DriftError) return undefined;
    throw error;
  }
}

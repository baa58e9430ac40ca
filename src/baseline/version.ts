import { type Document, parseDocument } from "../documents/document.js";
import { REVIEW_KEY, type ReviewMark, reviewMarkOf } from "../documents/marks.js";
import { DriftError } from "../support/errors.js";
import { Memo } from "../support/memo.js";

/** One version of a document's text. Most questions are answered without parsing it. */
export class Version {
  readonly memo: Memo = new Memo();

  constructor(
    readonly text: string,
    readonly path: string,
    readonly parsed?: Document,
  ) {}

  /** Absent if this version cannot be read. */
  get document(): Document | undefined {
    return this.parsed ?? this.memo.get(Version, () => parseIfValid(this.text, this.path));
  }

  get mark(): ReviewMark | undefined {
    const document = this.text.includes(REVIEW_KEY) ? this.document : undefined;
    return document && reviewMarkOf(document);
  }
}

function parseIfValid(text: string, path: string): Document | undefined {
  try {
    return parseDocument(text, path);
  } catch (error) {
    if (error instanceof DriftError) return undefined;
    throw error;
  }
}

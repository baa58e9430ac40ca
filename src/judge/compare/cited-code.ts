import type { Snapshot } from "../../git/snapshot.js";
import type { CodeAnchor } from "../../resolve/anchor.js";
import type { Judged } from "../verdict.js";
import { haveSameCode } from "./intact.js";

/** A quote or a line number that cites Java tokens. */
export type CitedCode = Judged & { resolution: CodeAnchor };

export const citesJava = (item: Judged): item is CitedCode =>
  item.resolution.kind === "code" && item.resolution.file.source.isJava && item.resolution.runs.length > 0;

/** Those whose file has changed in more than its imports, layout and plain comments. */
export const inChangedFiles = (judged: readonly Judged[], head: Snapshot): CitedCode[] =>
  judged
    .filter(citesJava)
    .filter(
      ({ resolution: { file }, verdict: { status, images } }) =>
        head.blobAt(file.path) !== file.blob &&
        status !== "unresolved" &&
        !(images && haveSameCode(file.source, images.file.source)),
    );

import type { Snapshot } from "../../git/snapshot.js";
import type { CodeAnchor, SymbolAnchor } from "../../resolve/anchor.js";
import { stem } from "../../support/paths.js";

const OTHER_LANGUAGES = ["kt", "groovy", "scala"];

/** The file in another language that has taken the place of a Java file: `Till.kt` for `Till.java`. */
export function portedFile(
  { file, baseline }: CodeAnchor | SymbolAnchor,
  head: Snapshot,
): string | undefined {
  if (!file.source.isJava || head.blobAt(file.path)) return undefined;
  return OTHER_LANGUAGES.flatMap((extension) => head.named(`${stem(file.path)}.${extension}`)).find(
    (path) => !baseline.snapshot.blobAt(path),
  );
}

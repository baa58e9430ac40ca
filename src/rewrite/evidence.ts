import type { DocumentContext } from "../baseline/baseline.js";
import { evidenceFit } from "../resolve/recorded.js";

/** The captured files of a document, unless its evidence is known to show the code as it is at the head. */
export async function evidenceToCaptureAgain(context: DocumentContext): Promise<string[]> {
  const { frontMatter } = context.document;
  if (!frontMatter?.evidence.length || (await evidenceFit(context, context.head)) === "fits") return [];
  return [...frontMatter.evidence, ...frontMatter.assets.map(({ file }) => file)].map(({ value }) => value);
}

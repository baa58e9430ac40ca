import type { DocumentContext } from "../../baseline/baseline.js";
import type { CodeFile } from "../../code/codebase.js";
import { declarationAt, declares } from "../../java/outline.js";
import type { CodeAnchor, SymbolAnchor } from "../../resolve/anchor.js";
import { evidentFile } from "../../track/files.js";
import { citedView } from "./place.js";

/** The file that has some cited code at the head, if that can be seen without following it: its own file, or that file moved. */
export async function plainHomeOf(
  anchor: CodeAnchor | SymbolAnchor,
  { codebase, head }: DocumentContext,
): Promise<CodeFile | undefined> {
  const { file, baseline } = anchor;
  const home = await evidentFile({ codebase, from: baseline.snapshot, to: head }, file);
  if (!home || home.blob === file.blob) return home;
  const { source } = home;
  if (anchor.kind === "symbol")
    return anchor.nodes.every(({ name }) => declares(source, name)) ? home : undefined;
  const { start, end } = citedView(anchor);
  const { name } = declarationAt(file.source, file.source.tokenFrom(start));
  return source.text.includes(file.source.text.slice(start, end)) && source.text.includes(name)
    ? home
    : undefined;
}

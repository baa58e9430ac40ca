export type DocumentFormat = "markdown" | "mdx" | "asciidoc";

const FORMATS = new Map<string, DocumentFormat>([
  ["md", "markdown"],
  ["markdown", "markdown"],
  ["mdx", "mdx"],
  ["adoc", "asciidoc"],
  ["asciidoc", "asciidoc"],
]);

export const DOCUMENT_EXTENSIONS: readonly string[] = [...FORMATS.keys()];

/** The format that a file's extension stands for, if it is a document. */
export const formatOf = (path: string): DocumentFormat | undefined =>
  FORMATS.get(path.match(/\.(\w+)$/)?.[1]?.toLowerCase() ?? "");

/** A comment that the built page does not show. In AsciiDoc it needs a line of its own. */
export const commentIn = (format: DocumentFormat, text: string): string =>
  ({ markdown: `<!-- ${text} -->`, mdx: `{/* ${text} */}`, asciidoc: `// ${text}` })[format];

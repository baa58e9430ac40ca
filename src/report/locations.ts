import { basePlace, describeEntry, type Entry, headPlace } from "./entries.js";

export interface LocationOptions {
  /** The repository that the report is uploaded to, as a path from the current folder. By default, the current folder. */
  repository?: string;
}

export interface Location {
  /** From the root of the repository. */
  path: string;
  line: number;
  description: string;
  isInDocument: boolean;
}

/**
 * Where a code host shows a finding. It can show only files of the repository that gets the report,
 * so if that has the code and not the document, the finding goes on the code and names the document.
 */
export function locate(entry: Entry, { repository = "." }: LocationOptions): Location {
  const { document, line } = entry;
  const { home, code } = document;
  const [path, description] = [home?.path ?? document.path, describeEntry(entry)];
  const hasOnlyCode = code?.folder === repository && home && home.folder !== repository;
  const place = hasOnlyCode && (headPlace(entry) ?? basePlace(entry));
  return place
    ? {
        path: place.path,
        line: place.line,
        description: `${path}:${line} cites this code: ${description}`,
        isInDocument: false,
      }
    : { path, line, description, isInDocument: true };
}

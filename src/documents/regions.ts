import type { Range } from "../support/range.js";
import type { FileName } from "./citation.js";

/** A named part of a file that a site generator copies into the page. Its range is the name, as the document writes it. */
export interface Region extends Range {
  name: string;
  file: FileName;
  /** Patterns for what opens the region in the file, with `{name}` for its name. */
  markers: readonly string[];
}

export function hasRegion(fileText: string, { name, markers }: Region): boolean {
  const literal = name.replace(/[^\w]/g, "\\$&");
  return markers.some((marker) =>
    new RegExp(
      marker.replaceAll("{name}", () => literal),
      "m",
    ).test(fileText),
  );
}

import { anchorsOf, type FollowedDocument } from "../check/stages.js";
import { inert, type Paint } from "../report/terminal.js";
import { isAnchor, pathOf } from "../resolve/anchor.js";
import { evidencePaths } from "../resolve/evidence.js";
import { pathsFor } from "../resolve/paths.js";
import { only, unique } from "../support/collections.js";
import { rangesIn } from "../support/range.js";
import { clipped, squeezed } from "../support/words.js";

/** A section with fewer characters of its own only holds the sections below it. */
const LEAST_TEXT = 20;
const MOST_PROPOSALS = 10;

/** What a green verdict does not cover: the sections that rest on nothing that is checked, and what could be watched. */
export function coverageLines(item: FollowedDocument, paint: Paint): string[] {
  const sections = uncheckedSections(item);
  const paths = watchProposals(item);
  return [
    ...(sections.length
      ? [
          "",
          paint.bold("These sections rest on nothing that is checked"),
          ...sections.map((row) => `  ${inert(row)}`),
        ]
      : []),
    ...(paths.length
      ? [
          "",
          paint.bold(
            "Its evidence shows files that it does not cite. To be told of any change to them, add to its front matter",
          ),
          "  watch:",
          ...paths.map((path) => `    - ${inert(path)}`),
        ]
      : []),
  ];
}

function uncheckedSections({ document: { blocks, text, prose }, bindings }: FollowedDocument): string[] {
  const checked = bindings.filter(({ resolution }) => isAnchor(resolution)).map(({ citation }) => citation);
  return blocks.headings.flatMap(({ start, end: bodyAt, title }, i) => {
    const end = blocks.headings[i + 1]?.start ?? prose.length;
    const isUnchecked =
      !rangesIn(checked, { start, end }).length && squeezed(prose.slice(bodyAt, end)).length >= LEAST_TEXT;
    return isUnchecked ? `line ${text.lineAt(start)}: ${clipped(title, 100)}` : [];
  });
}

function watchProposals(item: FollowedDocument): string[] {
  const { context, stated } = item;
  const cited = new Set(anchorsOf(item).map(pathOf));
  const paths = evidencePaths(context).flatMap(
    (path) =>
      only(pathsFor({ start: 0, end: 0, path, form: "path" }, stated?.snapshot ?? context.head, undefined)) ??
      [],
  );
  return unique(paths)
    .filter((path) => !cited.has(path))
    .slice(0, MOST_PROPOSALS);
}

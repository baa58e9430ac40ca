import { declarationAt } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import { groupBy, isDefined, uniqueBy } from "../../support/collections.js";
import { hull, type Range } from "../../support/range.js";
import { code } from "../../support/words.js";
import { type CitedCode, inChangedFiles } from "../compare/cited-code.js";
import type { Owned, RuleModule } from "../rule.js";
import { viewsOf } from "../verdict.js";

/** Each cited place of a member is compared with at most this many others. */
const MOST_PLACES = 200;

const runOf = ({ resolution }: CitedCode): Range => resolution.runs[0] as Range;

const imageAt = ({ verdict }: CitedCode): Range | undefined => verdict.images?.runs[0];

/** Whether `second` stands before `first`, in one member. */
export const areSwapped = (source: Source, first: Range | undefined, second: Range | undefined): boolean =>
  !!first &&
  !!second &&
  second.end <= first.start &&
  declarationAt(source, first.start) === declarationAt(source, second.start);

export const orderChanged: RuleModule = {
  looksAround: true,
  onCitations(judged, { tracker }) {
    const placed = inChangedFiles(judged, tracker.head).filter(imageAt);
    const byMember = groupBy(placed, (item) => declarationAt(item.resolution.file.source, runOf(item).start));
    return [...byMember].flatMap(([{ kind }, items]) => {
      if (kind === "type" || kind === "file") return [];
      const places = uniqueBy(items, (item) => runOf(item).start).slice(0, MOST_PLACES);
      return items.flatMap((item) => swapOf(item, places));
    });
  },
};

function swapOf(owner: CitedCode, places: CitedCode[]): Owned[] {
  const before = owner.resolution.file;
  const after = owner.verdict.images?.file;
  for (const other of places) {
    if (!after || other.verdict.images?.file.path !== after.path) continue;
    const [first, second] = runOf(other).start < runOf(owner).start ? [other, owner] : [owner, other];
    if (runOf(first).end > runOf(second).start || !areSwapped(after.source, imageAt(first), imageAt(second)))
      continue;
    const both = [first, second];
    return [
      {
        owner,
        message: `${code(before.source.render(runOf(second)))} now comes before ${code(before.source.render(runOf(first)))}`,
        ...viewsOf(
          { before, after },
          hull(both.map(runOf)) as Range,
          hull(both.map(imageAt).filter(isDefined)) as Range,
        ),
        state: "",
        trace: { kind: "order", first: first.resolution, second: second.resolution },
      },
    ];
  }
  return [];
}

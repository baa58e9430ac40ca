import { sectionAround } from "../../documents/surroundings.js";
import { isConstant } from "../../java/declarations.js";
import type { Node } from "../../java/node.js";
import type { Source } from "../../java/source.js";
import { code, listed } from "../../support/words.js";
import { pairMembers } from "../../track/members.js";
import type { Judged } from "../verdict.js";
import type { Bearing, TextInView } from "./bearing.js";
import { placesOf } from "./vocabulary.js";

/** An enum's constants, or else the fields that hold a class's state. */
function partsOf(type: Node | undefined): string[] {
  const members = type?.children ?? [];
  const constants = members.filter(({ kind }) => kind === "constant");
  const fields = members.filter((member) => member.kind === "field" && !isConstant(member));
  return (constants.length ? constants : fields).map(({ name }) => name);
}

/** A section that names a type and lists all its parts says that it has no others. `news` are the file's new words. */
export function listedPartsBearingOf(
  { document }: TextInView,
  naming: readonly Judged[],
  after: Source,
  news: readonly string[],
): Bearing | undefined {
  for (const { citation, resolution } of naming) {
    const [type] = resolution.kind === "symbol" ? resolution.nodes : [];
    if (!type) continue;
    const parts = partsOf(type);
    const section = sectionAround(document, citation.start);
    // One field is a list only under the type's own first line.
    const least = document.text.slice(section).includes(`class ${type.name}`) ? 1 : 2;
    if (parts.length < least || !parts.every((part) => placesOf(document, [part], section).length)) continue;
    const words = partsOf(pairMembers(type.source, after).counterpartOf(type)).filter((name) =>
      news.includes(name),
    );
    if (words.length)
      return {
        reason: `gained ${listed(words.map(code))}, beside those that the text lists`,
        at: citation.start,
        words,
      };
  }
  return undefined;
}

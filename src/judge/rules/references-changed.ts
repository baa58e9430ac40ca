import { FACTORY_ANNOTATIONS, STEREOTYPES } from "../../claims/beans.js";
import { isAboutMembers, isOfOneType } from "../../claims/census.js";
import { countsUses } from "../../claims/reading.js";
import { brokenClaims } from "../claims/recount.js";
import { plainHomeOf } from "../compare/home.js";
import type { RuleModule } from "../rule.js";

/** A type can come to be a subtype, through any other, on a line that does not name the subject. */
const SUBTYPING = ["extends", "implements", "new "];

export const referencesChanged: RuleModule = {
  onCitations: (judged, { tracker }) =>
    brokenClaims(judged, tracker, (relation) => !isAboutMembers(relation)),

  async dependsOn(anchor, context) {
    if (anchor.kind !== "search") return {};
    const { tallies, subjects, claim } = anchor;
    const homes = await Promise.all(subjects.map((subject) => plainHomeOf(subject, context)));
    const paths = [...homes, ...tallies.flatMap(({ sites }) => sites.map(({ file }) => file))].flatMap(
      (file) => file?.path ?? [],
    );
    const words = [
      ...tallies.map(({ question }) => question.subject.name),
      ...(countsUses(claim.relation) ? [] : SUBTYPING),
      ...(claim.relation === "beans"
        ? [...STEREOTYPES, ...FACTORY_ANNOTATIONS].map((name) => `@${name}`)
        : []),
    ];
    // Under a new name, any file may have come to use it.
    return {
      paths,
      words: isOfOneType(claim.relation) ? [] : words,
      isEverything: homes.includes(undefined),
    };
  },
};

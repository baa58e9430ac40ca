import { posix } from "node:path";
import type { CodeFile } from "../code/codebase.js";
import type { CodeAt } from "../code/lookup.js";
import { overriddenBy, referencesTo } from "../code/references.js";
import { factsOf } from "../java/declarations.js";
import { type Use, useAt } from "../java/uses.js";
import { holds } from "../support/range.js";
import { type Question, type Site, siteAt, traitsOf } from "./sites.js";

export async function filesHolding(
  { subject, accepts }: Question,
  { codebase, snapshot }: CodeAt,
): Promise<CodeFile[]> {
  return codebase.filesAt(snapshot, (await codebase.java.holding(snapshot, subject.words)).filter(accepts));
}

export const usesOfName = ({ source }: CodeFile, name: string): Use[] =>
  source.find([name]).flatMap((token) => useAt(source, token) ?? []);

export async function uses(question: Question, at: CodeAt, counts: (use: Use) => boolean): Promise<Site[]> {
  const { subject, accepts } = question;
  if (!subject.declarations.length) {
    const files = await filesHolding(question, at);
    return files.flatMap((file) =>
      usesOfName(file, subject.name)
        .filter((use) => counts(use) && (!subject.isAnnotation || use.kind === "annotation"))
        .map(({ token }) => siteAt(file, token)),
    );
  }
  const sites: Site[] = [];
  for (const declared of subject.declarations) {
    // A call through an interface may reach this method, or another implementation.
    for (const target of [declared, ...(await overriddenBy(declared, at))]) {
      for (const { file, use, isCertain } of (await referencesTo(target, at, accepts)).references) {
        const own = file.path === declared.file.path;
        // A method that calls itself or its overload, and a type that names itself, are not used by that.
        const isInside =
          own &&
          question.relation !== "creations" &&
          subject.declarations.some(({ node }) => holds(node, use.token));
        if (isInside || !counts(use)) continue;
        const site = siteAt(file, use.token);
        const traits = traitsOf({
          own,
          neighbour: posix.dirname(file.path) === posix.dirname(declared.file.path),
          subtype:
            site.node.kind === "type" && factsOf(site.node).supertypes.some((name) => holds(name, use.token)),
          // Where the name covers several overloads, it does not matter which of them is called.
          uncertain: target !== declared || (!isCertain && subject.declarations.length === 1),
        });
        sites.push({ ...site, traits });
      }
    }
  }
  return sites;
}

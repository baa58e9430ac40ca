import type { CodeAt, Declared } from "../code/lookup.js";
import { overridesOf, subtypesOf } from "../code/references.js";
import { supertypesOf } from "../java/declarations.js";
import { declarationsNamed } from "../java/outline.js";
import { typesExtending } from "../java/subtypes.js";
import { declarationSite, type Question, type Site, traitsOf } from "./sites.js";

import { filesHolding } from "./uses.js";

export async function subtypes(question: Question, at: CodeAt): Promise<Declared[]> {
  const { declarations, name } = question.subject;
  const direct = declarations.length
    ? []
    : (await filesHolding(question, at)).flatMap((file) =>
        typesExtending(file.source, name).map((node) => ({ file, node })),
      );
  const below = await Promise.all([...declarations, ...direct].map((type) => subtypesOf(type, at)));
  return [...direct, ...below.flat()].filter(({ file }) => question.accepts(file.path));
}

export async function implementations(question: Question, at: CodeAt): Promise<Site[]> {
  // "The only implementation of `send()`" is about the methods that override it.
  if (question.subject.declarations[0]?.node.kind === "method") return overrides(question, at);
  return (await subtypes(question, at)).map(declarationSite).map((site) => {
    const indirect = !supertypesOf(site.node).includes(question.subject.name);
    return { ...site, traits: [...site.traits, ...traitsOf({ indirect })] };
  });
}

export async function overrides(question: Question, at: CodeAt): Promise<Site[]> {
  const { declarations, name } = question.subject;
  const found = declarations.length
    ? (await Promise.all(declarations.map((method) => overridesOf(method, at)))).flat()
    : (await filesHolding(question, at)).flatMap((file) =>
        declarationsNamed(file.source, name).map((node) => ({ file, node })),
      );
  return found.filter(({ file }) => question.accepts(file.path)).map(declarationSite);
}

import { posix } from "node:path";
import type { CodeFile } from "../code/codebase.js";
import type { CodeAt, Declared } from "../code/lookup.js";
import { overridesOf, referencesTo, subtypesOf } from "../code/references.js";
import type { Relation } from "../documents/claim-phrases.js";
import { factsOf, isInterface, supertypesOf } from "../java/declarations.js";
import type { Node } from "../java/node.js";
import { declarationsNamed } from "../java/outline.js";
import { typesExtending } from "../java/subtypes.js";
import { type Use, useAt } from "../java/uses.js";
import { uniqueBy } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { holds } from "../support/range.js";
import { code } from "../support/words.js";
import { type Site, type Subject, siteAt, traitsOf } from "./sites.js";

// Finds what a claim counts, at one revision.

export interface Question {
  relation: Relation;
  subject: Subject;
  /** For `mentions` and `declarations`, the names that the subject is said to lack. */
  lacking: string[];
  /** Which files count. */
  accepts(path: string): boolean;
}

type Census = (question: Question, at: CodeAt) => Promise<Site[]> | Site[];

/** The annotations that make a bean of a class, in Spring, Jakarta and Micronaut. */
export const STEREOTYPES = [
  "Component",
  "Service",
  "Repository",
  "Controller",
  "RestController",
  "Configuration",
  "Named",
  "Singleton",
  "ApplicationScoped",
];
export const FACTORY_ANNOTATIONS = ["Bean", "Produces", "Provides", "Provider"];

const CENSUSES: Record<Relation, Census> = {
  references: (question, at) => uses(question, at, () => true),
  callers: (question, at) => uses(question, at, () => true),
  creations: (question, at) => uses(question, at, ({ kind }) => kind === "new"),
  implementations,
  overrides,
  beans,
  methods: ({ subject }) => members(subject, ({ kind }) => kind === "method"),
  fields: ({ subject }) => members(subject, ({ kind }) => kind === "field" || kind === "component"),
  constants: ({ subject }) =>
    members(
      subject,
      (node) =>
        node.kind === "constant" || (node.kind === "field" && node.parent?.children[0]?.kind !== "constant"),
    ),
  mentions: (question) => mentions(question, () => true),
  declarations: (question) => [
    ...members(question.subject, ({ name }) => question.lacking.includes(name)),
    ...mentions(question, ({ kind }) => kind === "annotation" || kind === "type"),
  ],
};

export const isAboutMembers = (relation: Relation): boolean =>
  relation === "methods" || relation === "fields" || relation === "constants" || relation === "declarations";

/** Whether the subject's own file is all that there is to read. */
export const isOfOneType = (relation: Relation): boolean =>
  isAboutMembers(relation) || relation === "mentions";

export async function sitesOf(question: Question, at: CodeAt): Promise<Site[]> {
  const unreadable = isOfOneType(question.relation)
    ? undefined
    : (await at.codebase.java.unreadableIn(at.snapshot)).find(question.accepts);
  if (unreadable)
    throw new DriftError(
      `the ${question.relation} of ${code(question.subject.name)} cannot be counted: git lacks ${unreadable}`,
    );
  const sites = await CENSUSES[question.relation](question, at);
  return uniqueBy(sites, ({ file, token }) => `${token} ${file.path}`);
}

async function filesHolding(
  { subject, accepts }: Question,
  { codebase, snapshot }: CodeAt,
): Promise<CodeFile[]> {
  return codebase.filesAt(snapshot, (await codebase.java.holding(snapshot, subject.words)).filter(accepts));
}

const usesOfName = ({ source }: CodeFile, name: string): Use[] =>
  source.find([name]).flatMap((token) => useAt(source, token) ?? []);

async function uses(question: Question, at: CodeAt, counts: (use: Use) => boolean): Promise<Site[]> {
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
    const { path } = declared.file;
    for (const { file, use, isCertain } of (await referencesTo(declared, at, accepts)).references) {
      const own = file.path === path;
      // A method that calls itself or its overload, and a type that names itself, are not used by that.
      const isInside =
        own &&
        subject.declarations.some(({ node }) => holds(node, use.token)) &&
        question.relation !== "creations";
      if (isInside || !counts(use)) continue;
      const neighbour = posix.dirname(file.path) === posix.dirname(path);
      const site = siteAt(file, use.token);
      const subtype =
        site.node.kind === "type" && factsOf(site.node).supertypes.some((name) => holds(name, use.token));
      const uncertain = !isCertain && subject.declarations.length === 1;
      sites.push({ ...site, traits: traitsOf({ own, neighbour, subtype, uncertain }) });
    }
  }
  return sites;
}

function declarationSite({ file, node }: Declared): Site {
  const { modifiers } = factsOf(node);
  const traits = traitsOf({
    abstract: node.kind === "type" && (isInterface(node) || modifiers.includes("abstract")),
    anonymous: !node.name,
    private: modifiers.includes("private"),
    static: modifiers.includes("static"),
  });
  return { file, node, token: node.nameAt, traits };
}

async function subtypes(question: Question, at: CodeAt): Promise<Declared[]> {
  const { declarations, name } = question.subject;
  const direct = declarations.length
    ? []
    : (await filesHolding(question, at)).flatMap((file) =>
        typesExtending(file.source, name).map((node) => ({ file, node })),
      );
  const below = await Promise.all([...declarations, ...direct].map((type) => subtypesOf(type, at)));
  return [...direct, ...below.flat()].filter(({ file }) => question.accepts(file.path));
}

async function implementations(question: Question, at: CodeAt): Promise<Site[]> {
  // "The only implementation of `send()`" is about the methods that override it.
  if (question.subject.declarations[0]?.node.kind === "method") return overrides(question, at);
  return (await subtypes(question, at)).map(declarationSite).map((site) => {
    const indirect = !supertypesOf(site.node).includes(question.subject.name);
    return { ...site, traits: [...site.traits, ...traitsOf({ indirect })] };
  });
}

async function overrides(question: Question, at: CodeAt): Promise<Site[]> {
  const { declarations, name } = question.subject;
  const found = declarations.length
    ? (await Promise.all(declarations.map((method) => overridesOf(method, at)))).flat()
    : (await filesHolding(question, at)).flatMap((file) =>
        declarationsNamed(file.source, name).map((node) => ({ file, node })),
      );
  return found.filter(({ file }) => question.accepts(file.path)).map(declarationSite);
}

const isAnnotated = (node: Node, names: string[]): boolean =>
  factsOf(node).annotations.some(({ name }) => names.includes(name));

/** The subject or a subtype as a component, and the factory methods that return or create one. */
async function beans(question: Question, at: CodeAt): Promise<Site[]> {
  const { subject } = question;
  const below = await subtypes(question, at);
  const components = [...subject.declarations, ...below].filter(({ node }) => isAnnotated(node, STEREOTYPES));
  const named = below
    .filter(({ node }) => node.name)
    .map((type) => ({ name: type.node.name, declarations: [type], words: [] }));
  const factories: Declared[] = [];
  for (const type of [subject, ...named]) {
    const ofType = { ...question, subject: type };
    const returning = (await uses(ofType, at, ({ kind }) => kind === "type")).filter(({ node, token }) => {
      const returned = node.kind === "method" && factsOf(node).type;
      return returned && holds(returned, token);
    });
    const creating = await uses(ofType, at, ({ kind }) => kind === "new");
    factories.push(
      ...[...returning, ...creating].filter(
        ({ node }) => node.kind === "method" && isAnnotated(node, FACTORY_ANNOTATIONS),
      ),
    );
  }
  return [...components, ...factories].map(declarationSite);
}

const members = ({ declarations }: Subject, counts: (node: Node) => boolean): Site[] =>
  declarations.flatMap(({ file, node }) =>
    node.children.filter(counts).map((child) => declarationSite({ file, node: child })),
  );

/** `name` is also read through `getName()`. */
const mentions = ({ subject, lacking }: Question, counts: (use: Use) => boolean): Site[] =>
  subject.declarations.flatMap(({ file, node }) =>
    lacking
      .flatMap((name) => [name, `get${name.replace(/^[a-z]/, (letter) => letter.toUpperCase())}`])
      .flatMap((name) => usesOfName(file, name))
      .filter((use) => holds(node, use.token) && counts(use))
      .map(({ token }) => siteAt(file, token)),
  );

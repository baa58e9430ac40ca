import type { CodeAt, Declared } from "../code/lookup.js";
import { factsOf } from "../java/declarations.js";
import type { Node } from "../java/node.js";
import { holds } from "../support/range.js";
import { declarationSite, type Question, type Site } from "./sites.js";
import { subtypes } from "./subtypes.js";
import { uses } from "./uses.js";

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

const isAnnotated = (node: Node, names: string[]): boolean =>
  factsOf(node).annotations.some(({ name }) => names.includes(name));

/** The subject or a subtype as a component, and the factory methods that return or create one. */
export async function beans(question: Question, at: CodeAt): Promise<Site[]> {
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

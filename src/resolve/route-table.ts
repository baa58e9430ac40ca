import type { CodeFile } from "../code/codebase.js";
import { allSupertypes, directSupertypes } from "../code/hierarchy.js";
import type { CodeAt, Declared } from "../code/lookup.js";
import { HTTP_METHODS } from "../documents/routes.js";
import { elementsOf } from "../java/annotations.js";
import { type Annotation, factsOf } from "../java/declarations.js";
import { type Node, signatureOf } from "../java/node.js";
import { outlineOf, topLevelTypes } from "../java/outline.js";
import { cached, unique } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { literalsIn } from "./literals.js";
import { isProduction } from "./production-files.js";

/** What a method of a Spring controller or a JAX-RS resource answers. */
export interface Route {
  /** Empty if it answers all. */
  methods: string[];
  /** `UNKNOWN_PART` stands for a constant or a placeholder whose value is not known. */
  path: string;
  file: CodeFile;
  line: number;
}

export const UNKNOWN_PART = "\0";

const SPRING = new Map([
  ["GetMapping", ["GET"]],
  ["PostMapping", ["POST"]],
  ["PutMapping", ["PUT"]],
  ["PatchMapping", ["PATCH"]],
  ["DeleteMapping", ["DELETE"]],
  ["RequestMapping", []],
]);
/** A file that declares routes has all the words of one of these lists. */
const MARKS = [
  ["RestController"],
  ["RequestMapping"],
  ["Controller", "GetMapping"],
  ["Controller", "PostMapping"],
  ...HTTP_METHODS.map((method) => ["Path", method]),
];
const CONTROLLERS = new Set(["RestController", "Controller", "RequestMapping", "Path"]);
/** These describe a server that the code calls. */
const CLIENTS = new Set(["FeignClient", "RegisterRestClient"]);

/** The production files that may declare routes. */
export function routeFilesAt({ codebase, snapshot }: CodeAt): Promise<CodeFile[]> {
  const search = async (): Promise<string[]> => {
    const holders = await Promise.all(MARKS.map((words) => codebase.java.holding(snapshot, words)));
    return unique(holders.flat()).filter(isProduction).sort();
  };
  // The paths are small enough to keep for every revision. The sources are kept only for recent ones.
  return codebase
    .memoAt(snapshot)
    .get(routeFilesAt, async () => codebase.filesAt(snapshot, await snapshot.memo.get(routeFilesAt, search)));
}

export function routesIn(file: CodeFile, at: CodeAt): Promise<Route[]> {
  const byPath = at.codebase.memoAt(at.snapshot).get(routesIn, () => new Map<string, Promise<Route[]>>());
  return cached(byPath, file.path, async () => {
    const types = outlineOf(file.source).nodes.filter(({ kind }) => kind === "type");
    return (await Promise.all(types.map((type) => routesOfType(type, file, at)))).flat();
  });
}

/** A controller also answers what its supertypes declare, behind its own prefix or else theirs. */
async function routesOfType(node: Node, file: CodeFile, at: CodeAt): Promise<Route[]> {
  const { annotations } = factsOf(node);
  if (annotations.some(({ name }) => CLIENTS.has(name))) return [];
  const isController = annotations.some(({ name }) => CONTROLLERS.has(name));
  const types = [{ file, node }, ...(isController ? await allSupertypes({ file, node }, at) : [])];
  const prefixes = await pathsOf(types.find((type) => pathAnnotationOf(type.node)) ?? { file, node }, at);
  const routes: Route[] = [];
  for (const member of types.flatMap((type) =>
    type.node.children.map((node) => ({ file: type.file, node })),
  )) {
    const methods = member.node.kind === "method" ? methodsOf(member.node) : undefined;
    if (!methods) continue;
    const line = member.file.source.lineOf(member.node.nameAt);
    for (const path of await pathsOf(member, at))
      routes.push(
        ...prefixes.map((prefix) => ({ methods, path: `/${prefix}/${path}`, file: member.file, line })),
      );
  }
  return routes;
}

/** Whether a controller takes routes from a type that is not in the repository, such as one generated from OpenAPI. */
export async function hasUnseenRoutes(file: CodeFile, at: CodeAt): Promise<boolean> {
  const [node] = topLevelTypes(file.source);
  const isOverride = (method: Node): boolean =>
    factsOf(method).annotations.some(({ name }) => name === "Override");
  return (
    !!node?.children.some((child) => child.kind === "method" && isOverride(child) && !methodsOf(child)) &&
    (await directSupertypes({ file, node }, at)).length < factsOf(node).supertypes.length
  );
}

/** Undefined for a method that answers no request. */
function methodsOf(node: Node): string[] | undefined {
  if (!node.source.wordsIn(signatureOf(node)).some((word) => SPRING.has(word) || HTTP_METHODS.includes(word)))
    return undefined;
  const { annotations } = factsOf(node);
  const mapping = annotations.find(({ name }) => SPRING.has(name));
  const named = mapping
    ? [
        ...(SPRING.get(mapping.name) ?? []),
        ...valuesOf(node, mapping, ["method"]).flatMap((range) => node.source.wordsIn(range)),
      ]
    : annotations.map(({ name }) => name);
  const methods = named.filter((name) => HTTP_METHODS.includes(name));
  return mapping || methods.length ? methods : undefined;
}

const valuesOf = (node: Node, annotation: Annotation, names: string[]): Range[] =>
  elementsOf(node, annotation).flatMap(({ name, values }) => (names.includes(name) ? values : []));

const pathAnnotationOf = (node: Node): Annotation | undefined =>
  factsOf(node).annotations.find(({ name }) => name === "Path" || SPRING.has(name));

async function pathsOf({ file, node }: Declared, at: CodeAt): Promise<string[]> {
  const annotation = pathAnnotationOf(node);
  const values = annotation ? valuesOf(node, annotation, ["value", "path"]) : [];
  const paths = await Promise.all(values.map((range) => literalsIn(range, file, at)));
  if (!paths.length) return [""];
  return paths.map((parts) =>
    parts
      .map((part) => part ?? UNKNOWN_PART)
      .join("")
      .replace(/\$\{[^:}]*:([^}]*)\}/g, "$1")
      .replace(/\$\{[^}]*\}/g, UNKNOWN_PART),
  );
}

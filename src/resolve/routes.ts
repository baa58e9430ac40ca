import type { Baseline } from "../baseline/baseline.js";
import type { CodeAt } from "../code/lookup.js";
import { searchWords } from "../code/search.js";
import type { RouteCitation } from "../documents/facts.js";
import type { Source } from "../java/source.js";
import { best } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { fileName } from "../support/paths.js";
import { code } from "../support/words.js";
import { type FactAnchor, type FactPlace, type Unresolved, unresolved } from "./anchor.js";
import { routesOfOtherServers } from "./other-servers.js";
import { filesWith, searchesOf } from "./production-files.js";
import { hasUnseenRoutes, type Route, routeFilesAt, routesIn, UNKNOWN_PART } from "./route-table.js";
import type { Scope } from "./scope.js";

/** `{id}`, `${id}`, `<id>`, `:id` or `*` */
const VARIABLE = /[{<*]|^:/;
/** What an example puts in the place of a variable: `42`, `t-17`, `TILL_ID`. */
const SAMPLE_VALUE = /\d|^[A-Z_]+$/;
/** `api` and `v2` are in most routes, and tell nothing. */
const COMMON_PART = /^(?:api|v\d+\w*)$/;
/** What stands before a path that is answered without a controller. `requestMatchers(` only grants access, and outlives routes. */
const HANDLER = /(?:RequestMatcher|ProcessingUrl|ProcessesUrl|Servlet|^(?:GET|POST|PUT|PATCH|DELETE))\($/;

/** How a declared route fits a written one. A server or gateway may put parts of its own before the declared path. */
interface Fit {
  route: Route;
  prefix: string;
  /** What the text leaves to its base address, such as `api/v1`. */
  omitted: string;
  /** How many telling parts are the same. */
  shared: number;
}

// A variable may have a pattern with slashes in it, as in `{path:.+/.+}`.
const partsOf = (path: string): string[] =>
  path
    .replace(/\{[^{}]*:(?:[^{}]|\{[^{}]*\})*\}/g, "{}")
    .split("/")
    .filter(Boolean);

const tellingParts = (path: string): string[] =>
  partsOf(path).filter((part) => !VARIABLE.test(part) && !COMMON_PART.test(part));

function fitOf(route: Route, { method, path }: RouteCitation): Fit | undefined {
  if (method && route.methods.length && !route.methods.includes(method)) return undefined;
  const written = partsOf(path);
  const declared = partsOf(route.path.slice(route.path.lastIndexOf(UNKNOWN_PART) + 1));
  const offset = written.length - declared.length;
  const fits = (part: string, i: number): boolean => {
    const given = written[offset + i];
    if (given === undefined) return COMMON_PART.test(part);
    return part === given || (VARIABLE.test(part) && (VARIABLE.test(given) || SAMPLE_VALUE.test(given)));
  };
  if (!declared.every(fits)) return undefined;
  const shared = declared.filter((part) => !VARIABLE.test(part) && !COMMON_PART.test(part)).length;
  return {
    route,
    prefix: written.slice(0, Math.max(0, offset)).join("/"),
    omitted: declared.slice(0, Math.max(0, -offset)).join("/"),
    shared,
  };
}

const wordsInStrings = derived(({ text }: Source) => new Set(text.match(/(?<=["/])[\w.~-]+(?=["/])/g)));
const hasConstantPath = derived(({ text }: Source) => /(?:Mapping|@Path)\(\s*(?:\w+ = )?[A-Z]/.test(text));

/** Only files that have a word of the path are parsed, those that keep their paths in constants, and `ownFile`. */
async function fitsAt(citation: RouteCitation, at: CodeAt, ownFile = ""): Promise<Fit[]> {
  const words = tellingParts(citation.path);
  const files = (await routeFilesAt(at)).filter(
    ({ path, source }) =>
      fileName(path) === ownFile ||
      hasConstantPath(source) ||
      words.some((word) => wordsInStrings(source).has(word)),
  );
  const routes = (await Promise.all(files.map((file) => routesIn(file, at)))).flat();
  return routes.flatMap((route) => fitOf(route, citation) ?? []);
}

/** Behind a prefix, `/{id}` or `/status` fits too many paths. */
const isTelling = ({ prefix, shared }: Fit): boolean =>
  shared >= (partsOf(prefix).every((part) => COMMON_PART.test(part)) ? 1 : 2);

export async function resolveRoute(
  citation: RouteCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<FactAnchor | Unresolved> {
  const { codebase } = scope;
  const fits = (await fitsAt(citation, { codebase, snapshot: baseline.snapshot })).filter(isTelling);
  const [was] = best(fits, ({ prefix, omitted }) => -prefix.length - omitted.length);
  if (!was) return unresolved("foreign", "no controller declares it");

  return {
    kind: "fact",
    baseline,
    ...placeOf(was.route),
    why: was.prefix
      ? `this method answers it, if ${code(`/${was.prefix}`)} is put before its path`
      : "this method answers it",
    title: `the route ${code([citation.method, citation.path].join(" "))}`,
    restsOnOtherFiles: true,
    words: searchWords(citation.path),
    lookUp: (snapshot) => findAgain(citation, was, { codebase, snapshot }),
  };
}

async function findAgain(citation: RouteCitation, was: Fit, at: CodeAt): Promise<FactPlace | undefined> {
  const { codebase, snapshot } = at;
  const ownFile = fileName(was.route.file.path);
  // A path without a method is a loose way of speaking, which often leaves the base address out.
  const now = (await fitsAt(citation, at, ownFile)).filter(
    ({ omitted }) => !omitted || omitted === was.omitted || !citation.method,
  );
  const kept = now.filter(({ prefix }) => prefix.length <= was.prefix.length);
  const [same] = best(kept, ({ route }) => Number(fileName(route.file.path) === ownFile));
  if (same) return placeOf(same.route);
  for (const { route, prefix, shared } of now)
    if (shared && (await isConfiguredPrefix(`/${prefix}`, at))) return placeOf(route);

  const outOfSight = { ...placeOf(was.route), isOutOfSight: true };
  if (now.some(({ route }) => route.path.includes(UNKNOWN_PART) && fileName(route.file.path) === ownFile))
    return outOfSight;
  for (const file of await codebase.filesAt(snapshot, snapshot.named(ownFile)))
    if (await hasUnseenRoutes(file, at)) return outOfSight;
  for (const isElsewhere of [hasOtherHandler, mayBeInOtherLanguage])
    if (await isElsewhere(citation, at)) return outOfSight;
  const ported = await routesOfOtherServers(tellingParts(was.route.path), at);
  return ported.some((route) => fitOf({ ...was.route, ...route }, citation)?.prefix === was.prefix)
    ? outOfSight
    : undefined;
}

/** Whether a filter, a servlet or a functional router is given this very path. */
async function hasOtherHandler({ path }: RouteCitation, at: CodeAt): Promise<boolean> {
  const literal = `"${path}"`;
  const files = await filesWith(literal, searchWords(path), at.codebase.java, at);
  return files.some(({ source }) =>
    source
      .find([literal])
      .some((token) => HANDLER.test(source.words.slice(Math.max(0, token - 2), token).join(""))),
  );
}

/** Whether a controller in Kotlin, Groovy or Scala has every fixed part of a path. */
async function mayBeInOtherLanguage({ path }: RouteCitation, at: CodeAt): Promise<boolean> {
  const parts = partsOf(path).filter((part) => !VARIABLE.test(part) && !/^\d+$/.test(part));
  const files = await filesWith(
    "",
    searchWords(parts.join(" ")),
    searchesOf(at.codebase.repository).otherLanguages,
    at,
  );
  return files.some(
    ({ source: { text } }) =>
      /Mapping\b|@Path\b/.test(text) && parts.every((part) => text.includes(`/${part}`)),
  );
}

/** Whether a setting such as `server.servlet.context-path`, or a gateway's `Path=/shop/**`, has this start of a path. */
async function isConfiguredPrefix(prefix: string, at: CodeAt): Promise<boolean> {
  const { configuration } = searchesOf(at.codebase.repository);
  const files = await filesWith(prefix, searchWords(prefix), configuration, at);
  const rows = files.flatMap(({ source }) =>
    source.text.split("\n").filter((row) => /path\s*[:=]/i.test(row)),
  );
  return rows.some(
    (row) =>
      row
        .replace(/[/*"'\s]+$/, "")
        .split(/[\s="']/)
        .at(-1) === prefix,
  );
}

const placeOf = ({ file, line }: Route): FactPlace => ({ file, lines: { line, endLine: line } });

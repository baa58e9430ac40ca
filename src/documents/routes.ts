import { uniqueBy } from "../support/collections.js";
import { rangeAt } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { Fence } from "./blocks.js";
import type { RouteCitation } from "./facts.js";
import type { DocumentParts } from "./parts.js";

export const HTTP_METHODS: readonly string[] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

const METHOD = `(${HTTP_METHODS.join("|")})`;
const PATH = String.raw`((?:/(?:[\w.~-]|\$?\{[\w.:-]{1,60}\}|<\w{1,60}>|(?<=/):){1,100}){1,30})`;
/** The server of the project itself, and not one that it calls. */
const OWN_SERVER = String.raw`https?://(?:localhost|127\.0\.0\.1|\$?\{\w{1,40}\}|<[\w-]{1,40}>)(?::\d{1,5})?`;
/** `GET /api/tills`, also across two cells of a table, or after `curl -X`. */
const WITH_METHOD = new RegExp(String.raw`\b${METHOD}\b[ \t|*\x60"']{1,12}(?:${OWN_SERVER})?${PATH}`, "dg");
const PATH_ALONE = new RegExp(`^(?:${OWN_SERVER})?${PATH}/?(?:\\?\\S*)?$`, "d");
const CURL_ADDRESS = new RegExp(`${OWN_SERVER}${PATH}`, "d");
/** A folder of a Unix system, or a file. */
const FILE_PATH = /^\/(?:usr|etc|var|opt|tmp|home|bin|dev|proc|mnt|Users|src)\/|\.\w{1,10}$/;
const CODE_LANGUAGE = /^(?:java|kotlin|groovy|scala|js|javascript|ts|typescript|python|go)$/;

export function findRoutes({ prose, spans, fences }: DocumentParts): RouteCitation[] {
  const withMethod = routesWithMethod(prose, 0);
  const alone = spans.flatMap(({ start, end, code }) => {
    const route = routeOf(code.match(PATH_ALONE), 1, start, undefined);
    // One part, such as `/health` or `/tills`, says too little.
    const isRoute = route && route.path.lastIndexOf("/") > 0 && !FILE_PATH.test(route.path);
    return isRoute && !rangeAt(withMethod, route.start) && route.end <= end ? route : [];
  });
  // One citation of each route is enough to tell that it has gone.
  const all = [...withMethod, ...alone, ...fences.flatMap(routesInFence)];
  return uniqueBy(all, ({ method, path }) => `${method} ${path}`);
}

const routesWithMethod = (text: string, offset: number): RouteCitation[] =>
  matchesOf(text, WITH_METHOD).flatMap((match) => routeOf(match, 2, offset, match[1]) ?? []);

function routesInFence({ language, rows }: Fence): RouteCitation[] {
  return (CODE_LANGUAGE.test(language) ? [] : rows).flatMap(({ text, start }) => {
    if (!text.includes("/")) return [];
    const routes = routesWithMethod(text, start);
    if (routes.length || !text.includes("curl ")) return routes;
    return routeOf(text.match(CURL_ADDRESS), 1, start, undefined) ?? [];
  });
}

function routeOf(
  match: RegExpMatchArray | null,
  group: number,
  offset: number,
  method: string | undefined,
): RouteCitation | undefined {
  const [at] = match?.indices?.[group] ?? [];
  // The full stop of a sentence is no part of it, and `/api/...` stands for many routes.
  const path = match?.[group]?.replace(/(?<=[^./])\.$/, "");
  if (at === undefined || !path || path.includes("..")) return undefined;
  return { kind: "fact", form: "route", start: offset + at, end: offset + at + path.length, method, path };
}

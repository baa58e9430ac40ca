import type { CodeAt } from "../code/lookup.js";
import { searchWords } from "../code/search.js";
import { matchesOf } from "../support/words.js";
import { filesWith, searchesOf } from "./production-files.js";

/**
 * `r.GET("/tills/:id", show)`, `@app.get("/tills/{id}")` or `app.route("/tills", …)`.
 * A client's `http.get("/tills")` is none: it goes on asking for a route that has gone.
 */
const DECLARED_ROUTE =
  /(?:@\w+|\b(?:r|e|g|app|group|mux|router|routes|server))\.(get|post|put|patch|delete|route|handle|handlefunc)\(\s*["'](\/[^"'\s]{1,300})["']/gi;
const OF_ANY_METHOD = /^(?:ROUTE|HANDLE)/;

/** The routes with some words that a server in Go, Python or Rust declares. */
export async function routesOfOtherServers(
  words: string[],
  at: CodeAt,
): Promise<{ methods: string[]; path: string }[]> {
  const { otherServers } = searchesOf(at.codebase.repository);
  const files = await filesWith("", words.flatMap(searchWords), otherServers, at);
  return files
    .flatMap(({ source }) => matchesOf(source.text, DECLARED_ROUTE))
    .map(([, verb = "", path = ""]) => {
      const method = verb.toUpperCase();
      return { methods: OF_ANY_METHOD.test(method) ? [] : [method], path };
    });
}

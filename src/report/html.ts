import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";
import { isDefined, uniqueBy } from "../support/collections.js";
import { shortId } from "../support/words.js";
import { commitAddress } from "./links.js";
import { escaped } from "./markup.js";
import type { Grouping } from "./outline.js";
import { pageData } from "./page-data.js";
import type { Report } from "./schema.js";
import { coverage, headline, totalsOf } from "./totals.js";

const STYLES = ["theme.css", "layout.css", "list.css"];
/** Each comes after those that it imports. */
const MODULES = ["dom.js", "view.js", "selection.js", "facets.js", "cards.js", "groups.js", "main.js"];

const joined = (names: string[]): string =>
  names.map((name) => readFileSync(join(PACKAGE_ROOT, "page", name), "utf8").replaceAll("\r", "")).join("\n");

/** One page that needs no network: its policy lets nothing load, and only its own script run. */
export function renderHtml(report: Report, { groupBy = "document" }: { groupBy?: Grouping } = {}): string {
  // In one script, the modules see each other's names without imports.
  const script = joined(MODULES).replace(/^import [^;]*;|^export /gm, "");
  const hash = createHash("sha256").update(script).digest("base64");
  const data = JSON.stringify(pageData(report, groupBy)).replaceAll("<", "\\u003c");
  const totals = totalsOf(report);
  const repositories = repositoriesOf(report);
  const verdict = totals.error ? "error" : totals.warning || !totals.checked ? "warning" : "fresh";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="referrer" content="no-referrer">
<title>drift: ${headline(totals)}${repositories[0]?.web ? ` in ${escaped(repositories[0].name)}` : ""}</title>
<style>${joined(STYLES)}</style>
<header>
<p class="masthead"><b class="brand">drift</b>${repositories.map(repositoryLine).join("")}</p>
<h1 class="${verdict}">${headline(totals)}</h1>
<p class="coverage">${coverage(totals)}.</p>
<nav id="states" aria-label="Documents by state"></nav>
</header>
<noscript>This page needs JavaScript to list its findings. <code>--format markdown</code> needs none.</noscript>
<div class="columns">
<aside id="facets" aria-label="Filters"></aside>
<main>
<nav id="tabs" aria-label="Views"></nav>
<search><input type="search" autocomplete="off" placeholder="Search sentences, code, paths and commits" aria-label="Search"><span id="levels"></span></search>
<p class="selection"><output></output><span id="chosen"></span></p>
<div id="list"></div>
</main>
</div>
<script type="application/json" id="report">${data}</script>
<script type="module">${script}</script>
</html>
`;
}

interface NamedRepository {
  name: string;
  web: string | undefined;
  revision: string;
}

/** The repositories of the code, then those that have only documents. */
function repositoriesOf({ documents }: Report): NamedRepository[] {
  const all = [...documents.map(({ code }) => code), ...documents.map(({ home }) => home)]
    .filter(isDefined)
    .filter(({ revision }) => revision);
  return uniqueBy(all, ({ folder }) => folder).map(({ folder, web, revision = "" }) => ({
    name: web?.split("/").slice(3).join("/") ?? (folder === "." ? "this repository" : folder),
    web,
    revision,
  }));
}

function repositoryLine({ name, web, revision }: NamedRepository): string {
  const commit = commitAddress(web, revision);
  const linked = (html: string, address: string | undefined): string =>
    commit && address ? `<a href="${escaped(address)}">${html}</a>` : html;
  return `<span>${linked(escaped(name), web)} at ${linked(`<code>${escaped(shortId(revision))}</code>`, commit)}</span>`;
}

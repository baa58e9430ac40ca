import { isDocumentPath } from "../documents/parts.js";
import { type DocumentReport, WEB_ADDRESS } from "./schema.js";

/** Addresses of the two ends, where they are known. */
export interface Links {
  document(document: DocumentReport, line: number): string | undefined;
  code(document: DocumentReport, revision: string, path: string, line: number): string | undefined;
}

/** How hosts lay out their pages. Any other is taken for GitHub's kind. */
const LAYOUTS = [
  { host: /^bitbucket\.org$/, file: "src", commit: "commits", source: "", line: "#lines-" },
  { host: /(^|\.)gitlab\./, file: "-/blob", commit: "-/commit", source: "?plain=1", line: "#L" },
  {
    host: /(^|\.)(codeberg|gitea|forgejo)\./,
    file: "src/commit",
    commit: "commit",
    source: "?display=source",
    line: "#L",
  },
];
const GITHUB = { file: "blob", commit: "commit", source: "?plain=1", line: "#L" };

const layoutOf = (web: string): typeof GITHUB =>
  LAYOUTS.find(({ host }) => host.test(web.split("/")[2] ?? "")) ?? GITHUB;

/** A stored report may have been edited, so the parts of an address are checked again. */
const isSound = (web: string | undefined, revision: string | undefined): web is string =>
  WEB_ADDRESS.test(web ?? "") && /^[0-9a-f]{7,64}$/.test(revision ?? "");

/** A path as part of an address. A round bracket would end a Markdown link. */
export const encodedPath = (path: string): string =>
  path
    .toWellFormed()
    .split("/")
    .map((part) =>
      encodeURIComponent(part).replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`),
    )
    .join("/");

function fileAddress(
  web: string | undefined,
  revision: string | undefined,
  path: string,
  line: number,
): string | undefined {
  if (!isSound(web, revision)) return undefined;
  const layout = layoutOf(web);
  // A rendered document has no line anchors.
  const query = isDocumentPath(path) ? layout.source : "";
  return `${web}/${layout.file}/${revision}/${encodedPath(path)}${query}${layout.line}${line}`;
}

export const commitAddress = (web: string | undefined, id: string | undefined): string | undefined =>
  isSound(web, id) ? `${web}/${layoutOf(web).commit}/${id}` : undefined;

/** The links that a report itself can give, from the remotes of its repositories. */
export const HOSTED_LINKS: Links = {
  document: ({ home }, line) => home && fileAddress(home.web, home.revision, home.path, line),
  code: ({ code }, revision, path, line) => fileAddress(code?.web, revision, path, line),
};

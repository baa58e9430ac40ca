import type { FailLevel } from "./exit-code.js";
import { renderGitlab } from "./gitlab.js";
import { renderHtml } from "./html.js";
import { renderJunit } from "./junit.js";
import { renderMarkdown } from "./markdown.js";
import { renderSarif, type SarifOptions } from "./sarif.js";
import type { Report } from "./schema.js";
import { renderText, type TextOptions } from "./text.js";

export interface RenderOptions extends TextOptions, SarifOptions {
  /** What counts as a failed test in JUnit. */
  failOn?: FailLevel;
}

/** Document by document, since a report of 20 MB as one string would take five times that on its way out. */
export function jsonBytes(report: Report): Buffer {
  const frame = JSON.stringify({ ...report, documents: [] });
  const at = frame.indexOf('"documents":[]') + '"documents":['.length;
  const documents = report.documents.map((document, i) =>
    Buffer.from((i ? "," : "") + JSON.stringify(document)),
  );
  return Buffer.concat([Buffer.from(frame.slice(0, at)), ...documents, Buffer.from(`${frame.slice(at)}\n`)]);
}

const RENDERERS = {
  text: renderText,
  json: (report: Report): string => jsonBytes(report).toString(),
  markdown: (report: Report, { groupBy }: RenderOptions): string => renderMarkdown(report, { groupBy }),
  html: renderHtml,
  sarif: renderSarif,
  gitlab: renderGitlab,
  junit: (report: Report, { failOn }: RenderOptions): string => renderJunit(report, failOn),
};

export type Format = keyof typeof RENDERERS;

export const FORMATS = Object.keys(RENDERERS) as Format[];

export const render = (report: Report, format: Format, options: RenderOptions = {}): string =>
  RENDERERS[format](report, options);

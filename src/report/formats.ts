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

const RENDERERS = {
  text: renderText,
  json: (report: Report): string => `${JSON.stringify(report)}\n`,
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

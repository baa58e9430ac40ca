import { FAILSAFE_SCHEMA, loadAll, YAMLException } from "js-yaml";
import type * as z from "zod";
import { DriftError } from "./errors.js";

/** Nested aliases multiply: a few dozen of them can stand for gigabytes. */
const MAX_ALIASES = 20;

/** Every scalar stays text, so that a revision such as `0123456` or `12e4567` is no number. */
export function parseYaml(text: string, what: string, linesAbove = 0): unknown {
  let documents: unknown[];
  try {
    documents = loadAll(text, { schema: FAILSAFE_SCHEMA, maxAliases: MAX_ALIASES });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = error.mark ? ` at line ${error.mark.line + 1 + linesAbove}` : "";
    throw new DriftError(`${what} is not valid YAML${place}: ${error.reason}`);
  }
  const [first, ...others] = documents.filter(Boolean);
  if (others.length)
    throw new DriftError(`${what} holds several YAML documents: remove the --- between them`);
  return first ?? {};
}

export function validated<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value, { jitless: true });
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message));
  throw new DriftError(`${what} is not valid. ${problems.join("; ")}`);
}

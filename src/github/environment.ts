import { readFileSync } from "node:fs";
import * as z from "zod";
import { FAIL_LEVELS } from "../report/exit-code.js";
import { validated } from "../support/yaml.js";

const flag = (byDefault: boolean): z.ZodType<boolean> => z.stringbool().default(byDefault);

/** One path on each line, so that a path may have spaces. */
const lines = z
  .string()
  .default("")
  .transform((text) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  );

const environmentSchema = z.object({
  GITHUB_EVENT_NAME: z.string({ error: "is not set: `drift github` runs inside GitHub Actions" }),
  GITHUB_EVENT_PATH: z.string(),
  GITHUB_REPOSITORY: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  GITHUB_SHA: z.string().default(""),
  GITHUB_REF_NAME: z.string().optional(),
  GITHUB_RUN_ID: z.string().optional(),
  GITHUB_WORKSPACE: z.string().default("."),
  GITHUB_SERVER_URL: z.url().default("https://github.com"),
  GITHUB_API_URL: z.url().default("https://api.github.com"),
  GITHUB_TOKEN: z.string().optional(),
  GITHUB_OUTPUT: z.string().optional(),
  GITHUB_STEP_SUMMARY: z.string().optional(),
  RUNNER_TEMP: z.string().optional(),
  // The inputs of action.yml.
  DRIFT_PATHS: lines,
  DRIFT_REPO: z.string().optional(),
  DRIFT_CONFIG: z.string().optional(),
  DRIFT_FAIL_ON: z.string().toLowerCase().pipe(z.enum(FAIL_LEVELS)).optional(),
  DRIFT_COMMENT: flag(true),
  DRIFT_ISSUE: flag(true),
  DRIFT_FIX: flag(false),
  DRIFT_SARIF: z.string().optional(),
  DRIFT_SHARD: z.string().optional(),
  DRIFT_RESULTS: z.string().optional(),
  DRIFT_KEY: z
    .string()
    .regex(/^[a-zA-Z\d]+(-[a-zA-Z\d]+)*$/, "may have only letters, digits and hyphens")
    .default("drift"),
});

const sha = z.string().regex(/^[0-9a-f]{40,64}$/);

const eventSchema = z.object({
  repository: z.object({ private: z.boolean().optional(), default_branch: z.string().optional() }).optional(),
  pull_request: z.object({ number: z.int(), base: z.object({ sha }), head: z.object({ sha }) }).optional(),
  merge_group: z.object({ base_sha: sha }).optional(),
  ref: z.string().optional(),
  before: sha.optional(),
  commits: z.array(z.object({ id: sha })).optional(),
});

export type Environment = z.infer<typeof environmentSchema> & { event: z.infer<typeof eventSchema> };

export function readEnvironment(variables: NodeJS.ProcessEnv): Environment {
  // An input that was not given arrives as an empty text.
  const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => value));
  const environment = validated(environmentSchema, given, "the environment");
  return {
    ...environment,
    event: validated(
      eventSchema,
      JSON.parse(readFileSync(environment.GITHUB_EVENT_PATH, "utf8")),
      "the event",
    ),
  };
}

export const isRevalidation = ({ GITHUB_EVENT_NAME: name }: Environment): boolean =>
  name === "schedule" || name === "workflow_dispatch";

/** True too where the event does not say. */
export function isOnDefaultBranch({ GITHUB_REF_NAME, event }: Environment): boolean {
  const branch = event.ref?.replace(/^refs\/heads\//, "") ?? GITHUB_REF_NAME;
  const usual = event.repository?.default_branch;
  return !branch || !usual || branch === usual;
}

const runAddress = ({ GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_RUN_ID }: Environment): string =>
  `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}/actions/runs/${GITHUB_RUN_ID ?? ""}`;

/** The end of a comment or an issue, which may have had to leave findings out. */
export const pointerToRun = (environment: Environment): string =>
  `[The run](${runAddress(environment)}) has the whole report.`;

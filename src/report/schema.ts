import * as z from "zod";
import { CITATION_STATUSES } from "../judge/verdict.js";
import { SEVERITIES } from "../rules/catalog.js";

// The JSON report. Every other format is made from it, and `schemas/report.json` is generated from this.

const position = z.int().min(1);

const snippetSchema = z.object({
  path: z.string(),
  column: position.describe("Where the code starts on its first line"),
  line: position.optional().describe("The first line of the code, which `lines` may leave out"),
  endLine: position.optional().describe("Its last line"),
  lines: z.array(
    z.object({
      number: position,
      text: z.string().describe("Of a long line, the part around the change, with … at each cut"),
      skipped: position.optional().describe("What to add to an offset in `text` for one in the file's line"),
      marks: z.array(z.tuple([z.int(), z.int()])).describe("The changed parts of `text`, as offsets"),
    }),
  ),
});

const findingSchema = z.object({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  fingerprint: z.string().describe("Stays the same while the citation, the rule and the code at the head do"),
  commit: z
    .string()
    .optional()
    .describe("The commit that caused an alarm; absent if uncommitted or out of reach"),
  preexisting: z.literal(true).optional().describe("It was already there at --since, and fails nothing"),
  line: position.optional().describe("For a finding of the whole document, its line"),
  sentence: z
    .object({
      line: position,
      text: z.string(),
      aside: z.literal(true).optional().describe("It is in front matter or a directive, and not in the body"),
    })
    .optional()
    .describe("The sentence of the document that it bears on"),
  before: snippetSchema.optional(),
  after: snippetSchema.optional(),
});

const place = { path: z.string(), line: position, endLine: position };

const citationSchema = z.object({
  kind: z.enum(["quote", "line", "symbol", "claim", "fact"]),
  status: z.enum(CITATION_STATUSES),
  line: position,
  column: position.describe("In UTF-16 units"),
  endLine: position,
  endColumn: position.describe("Exclusive"),
  text: z.string().describe("The start of the citation, as written"),
  reason: z.string().optional().describe("Why it is unresolved"),
  base: z
    .object({ revision: z.string(), ...place, code: z.string().optional().describe("Its first lines") })
    .nullable(),
  head: z
    .object({
      ...place,
      code: z.string().optional().describe("Its first lines, unless `sameCode` is set"),
      sameCode: z.literal(true).optional().describe("Its first lines are exactly `base.code`"),
      uncommitted: z
        .literal(true)
        .optional()
        .describe("The file differs from the commit that is checked out"),
    })
    .nullable(),
  findings: z.array(findingSchema),
});

/** A host and a path, and no room for credentials, a query or another scheme. */
export const WEB_ADDRESS: RegExp = /^https:\/\/[\w.-]+\/[\w./-]+$/;

const web = z
  .string()
  .regex(WEB_ADDRESS)
  .optional()
  .describe("The repository's page, going by its git remote");

const homeSchema = z.object({
  folder: z.string().describe("From the current folder"),
  path: z.string().describe("The document's path from the root of the repository"),
  revision: z.string().optional().describe("The commit that is checked out"),
  web,
});

const repositorySchema = z.object({
  folder: z.string().describe("From the current folder"),
  revision: z.string().describe("The commit of the head, or the one checked out"),
  shallow: z.boolean(),
  web,
});

const documentSchema = z.object({
  path: z.string().describe("From the current folder, with /"),
  status: z.enum(["fresh", "moved", "suspect", "drifted", "unchecked", "unverified", "unaffected"]),
  title: z.string().optional(),
  topic: z.string().optional(),
  pinned: z.boolean(),
  resolvedIn: z.string().optional(),
  record: z.string().optional().describe("Why it is taken for a text about the past"),
  mendedBy: z.string().optional().describe("The commit that may have mended the defect which it describes"),
  home: homeSchema.optional().describe("The repository that it is in, if it has citations or findings"),
  code: repositorySchema.optional().describe("The repository that it was checked against"),
  findings: z.array(findingSchema),
  citations: z.array(citationSchema),
});

const count = z.int().min(0);

const totalsSchema = z.object({
  documents: count,
  drifted: count,
  suspect: count.describe("Documents with an alarm and no error"),
  mended: count.describe("Documents whose defect may have been mended; they are drifted or suspect too"),
  records: count.describe("Texts about the past, in which a change is only a notice"),
  resolved: count,
  unverified: count,
  unchecked: count,
  unaffected: count.describe("Documents that the change since --since cannot affect"),
  checked: count.describe("Citations that resolved"),
  unresolved: count,
  error: count,
  warning: count,
  notice: count,
  preexisting: count.describe(
    "Errors and warnings from before --since, which the three counts above leave out",
  ),
});

export const reportSchema = z.object({
  schemaVersion: z.literal(1),
  shard: z.object({ index: position, count: position }).optional(),
  totals: totalsSchema
    .optional()
    .describe("As every format gives them: what several citations of a document share is one finding"),
  documents: z.array(documentSchema),
  commits: z.record(z.string(), z.object({ author: z.string(), date: z.string(), subject: z.string() })),
  rules: z
    .record(z.string(), z.object({ message: z.string(), help: z.string() }))
    .describe("Those that have findings"),
});

export type Report = z.infer<typeof reportSchema>;
export type DocumentReport = z.infer<typeof documentSchema>;
export type CitationReport = z.infer<typeof citationSchema>;
export type FindingReport = z.infer<typeof findingSchema>;
export type Sentence = NonNullable<FindingReport["sentence"]>;
export type Totals = z.infer<typeof totalsSchema>;
export type Snippet = z.infer<typeof snippetSchema>;

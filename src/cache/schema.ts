import * as z from "zod";
import { ORIGINS, type Origin } from "../baseline/baseline.js";
import { reportSchema } from "../report/schema.js";

// What a cache file holds. It is checked before use, and commit ids go to git only in this form.

const objectId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);
const texts = z.array(z.string());

const baselineSchema = z.object({
  origin: z.enum(Object.keys(ORIGINS) as Origin[]),
  commit: objectId,
  isRepointed: z.boolean().optional(),
});

const resolutionSchema = z.object({
  /** The fields that are plain data. Without them, the citation is bound again at `baseline`. */
  fields: z.looseObject({ kind: z.string() }).optional(),
  baseline: baselineSchema.optional(),
  file: z.object({ path: z.string(), blob: objectId }).optional(),
  nodes: z.array(z.object({ depth: z.int(), token: z.int() })).optional(),
  /** With each comment as its index in the file. */
  comments: z.array(z.looseObject({ comment: z.int() })).optional(),
  isRepeated: z.boolean().optional(),
  /** The indexes of the pieces that a nearly exact quote has copied. */
  copied: z.array(z.int()).optional(),
});

export const bindingsSchema = z.object({
  stated: baselineSchema.optional(),
  /** Each with the index of its citation in the document. */
  resolutions: z.array(z.tuple([z.int(), resolutionSchema])),
  /** The files that the citations were known to be in, when the less certain ones were bound. */
  cited: z.array(z.tuple([z.int(), z.string()])),
});

const dependenciesSchema = z
  .object({
    paths: texts,
    declared: texts,
    words: texts,
    codeWords: texts,
    holders: z.array(texts),
    strays: z.array(texts),
    isEverything: z.boolean(),
  })
  .partial();

const probeSchema = z.tuple([
  z.enum(["blobAt", "hasFile", "hasPath", "named", "commit"]),
  z.string(),
  z.string(),
]);

/** What a document's bindings rest on, besides its text and its evidence. */
const placeSchema = z.object({
  /** The commit of the document's own repository, if it is in one. */
  tip: objectId.optional(),
  project: z.string().optional(),
  isPinned: z.boolean(),
  codeRoot: z.string(),
  probes: z.array(probeSchema),
  /** What binding searched the head for, and the commit at which it did. */
  searched: z.object({ commit: objectId, dependencies: dependenciesSchema }).optional(),
  /** The revisions that it names, which a fetch did not bring. */
  unobtained: texts,
});

/** Citations that are followed together, or not at all. */
const groupSchema = z.object({
  /** Their indexes in the report, which are those of their bindings. */
  citations: z.array(z.int()),
  dependencies: dependenciesSchema,
  /** What `--since` takes them to depend on besides, before they are followed. */
  guesses: dependenciesSchema,
});

const resultSchema = z.object({
  report: reportSchema.shape.documents.element,
  commits: reportSchema.shape.commits,
  /** Absent for a document that cites nothing. */
  basis: z
    .object({
      /** The report is true of this commit of the code, with nothing uncommitted. */
      commit: objectId,
      /** True if it need not be true of any other commit. */
      isOfOneCommit: z.boolean(),
      /** If it has links to lines of other documents: the commit that those were read at. */
      linksAt: objectId.optional(),
      /** Whether `--since` leaves it out when the change does not touch it. */
      canBeSpared: z.boolean(),
      /** A citation that is in none has no anchor, and never changes. */
      groups: z.array(groupSchema),
    })
    .optional(),
});

export const entrySchema = z.object({
  /** Digests of the document, and of what its front matter leads to on disk. */
  text: z.string(),
  evidence: z.string().optional(),
  /** Absent for a document that cites nothing. */
  place: placeSchema.optional(),
  /** As JSON, since most runs need those of few documents. */
  bindings: z.string().optional(),
  result: resultSchema.optional(),
});

const repositorySchema = z.object({
  hosting: z.string(),
  /** What the ids and tags in its documents named. An empty id is none. */
  revisions: z.array(z.tuple([z.string(), z.string()])),
});

export const headerSchema = z.object({
  repositories: z.array(z.tuple([z.string(), repositorySchema])),
  /** The documents whose entries follow. */
  files: texts,
});

export type Header = z.infer<typeof headerSchema>;
export type CacheEntry = Readonly<z.infer<typeof entrySchema>>;
export type Place = z.infer<typeof placeSchema>;
export type CacheProbe = z.infer<typeof probeSchema>;
export type StoredBaseline = z.infer<typeof baselineSchema>;
export type StoredBindings = z.infer<typeof bindingsSchema>;
export type StoredGroup = z.infer<typeof groupSchema>;
export type StoredRepository = z.infer<typeof repositorySchema>;
export type StoredResolution = z.infer<typeof resolutionSchema>;
export type StoredResult = z.infer<typeof resultSchema>;

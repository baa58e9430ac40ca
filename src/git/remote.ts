import { existsSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { batched } from "../support/batch.js";
import { cached } from "../support/collections.js";
import { DriftError, messageOf } from "../support/errors.js";
import type { ObjectReader } from "./objects.js";
import { runGit } from "./run.js";

/** Where a repository is hosted: `github.com` and `acme/app`. */
export interface Hosting {
  host: string;
  slug: string;
}

const SILENCE_SECONDS = 30;
const DEEPENING = ["--deepen=64", "--deepen=1024", "--unshallow"];
const LOCK_RETRIES = 8;
const QUIET_FETCH = [
  "fetch",
  "--progress",
  "--no-tags",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--no-auto-gc",
];

/** Brings what a shallow or partial clone lacks, from the clone's own remote and no other. */
export class Remote {
  /** Why the last fetch brought nothing. */
  failure = "";
  /** How often the history has been deepened, so that what was read from it can be read again. */
  deepenings = 0;
  readonly name: string | undefined;
  readonly #deepened = new Map<number, Promise<boolean>>();
  #queue: Promise<unknown> = Promise.resolve();
  #unreachable = false;
  #localIds: Promise<Set<string>> | undefined;

  constructor(
    readonly objects: ObjectReader,
    readonly settings: Map<string, string>,
    readonly shallowFile: string,
    /** Why nothing may be fetched, if that is so. */
    readonly hindrance: string | undefined,
  ) {
    const names = [...settings.keys()].flatMap((key) => key.match(/^remote\.([^-].*)\.url$/)?.[1] ?? []);
    this.name = names.includes("origin") ? "origin" : names[0];
  }

  get isShallow(): boolean {
    return existsSync(this.shallowFile);
  }

  get isPartial(): boolean {
    return this.settings.get(`remote.${this.name}.promisor`) === "true";
  }

  get hosting(): Hosting | undefined {
    const url = this.settings.get(`remote.${this.name}.url`) ?? "";
    const [, host, slug] =
      url.match(
        /^(?:(?:https?|ssh|git):\/\/(?:[^@/]+@)?|[\w-]+@)([\w.-]+)(?::\d+)?[:/]([\w./-]+?)(?:\.git)?\/?$/,
      ) ?? [];
    return host && slug ? { host, slug } : undefined;
  }

  /** The user may have fetched or committed meanwhile. */
  refresh(): void {
    this.#localIds = undefined;
    this.#unreachable = false;
  }

  /** The commits at which a shallow history is cut off. */
  boundary(): Set<string> {
    return new Set(this.isShallow ? readFileSync(this.shallowFile, "utf8").trim().split("\n") : []);
  }

  /** Fetches a full commit id or a refspec, together with all others asked for meanwhile. */
  readonly fetchRevision: (revision: string) => Promise<void> = batched(
    async (revisions: string[]) => {
      // A depth would cut the history of a full clone.
      const options = this.isShallow ? ["--depth=1"] : [];
      if ((await this.#fetch(options, revisions)) || revisions.length === 1) return;
      // One unknown revision fails them all.
      for (const revision of revisions) await this.#fetch(options, [revision]);
    },
    () => this.objects.idle(),
  );

  /** Takes the step of deepening that follows the `seen` ones. False when there is no more to be had. */
  deepen(seen: number, ...tips: string[]): Promise<boolean> {
    return cached(this.#deepened, seen, async () => {
      const step = DEEPENING[seen];
      if (!step || !this.isShallow) return false;
      // A remote need not know the tip: it may be a commit made here.
      if (!(await this.#fetch([step], tips)) && !(await this.#fetch([step], []))) return false;
      this.deepenings++;
      return true;
    });
  }

  missingHistory(): DriftError {
    return new DriftError(
      `its baseline lies in history that this shallow clone lacks (${this.failure || "the remote has no more"}). Run \`git fetch --unshallow\`, or check out with fetch-depth: 0`,
    );
  }

  async unshallow(tip: string): Promise<void> {
    while (await this.deepen(this.deepenings, tip));
  }

  /** In a partial clone, git would fetch each absent object alone. False if this one cannot be had. */
  async ensureObject(id: string): Promise<boolean> {
    return (await this.#localObjects()).has(id) || this.#fetchObjects(id);
  }

  #localObjects(): Promise<Set<string>> {
    const args = ["cat-file", "--batch-check=%(objectname)", "--batch-all-objects", "--unordered"];
    this.#localIds ??= runGit(this.objects.folder, args).then((output) => new Set(output.split("\n")));
    return this.#localIds;
  }

  readonly #fetchObjects = batched(
    async (ids: string[]) => {
      const fetched = await this.#fetch(["--filter=blob:none"], ids, [
        "-c",
        "fetch.negotiationAlgorithm=noop",
      ]);
      const local = await this.#localObjects();
      if (fetched) for (const id of ids) local.add(id);
      return fetched;
    },
    () => this.objects.idle(),
  );

  #fetch(options: string[], wanted: string[], settings: string[] = []): Promise<boolean> {
    const result = this.#queue.then(async () => {
      if (this.hindrance) this.failure = this.hindrance;
      else if (!this.name) this.failure = "the repository has no remote";
      else if (!this.#unreachable) {
        const args = [
          ...settings,
          ...QUIET_FETCH,
          ...options,
          ...(wanted.length ? ["--stdin"] : []),
          this.name,
        ];
        return this.#attempt(args, wanted.join("\n"), LOCK_RETRIES);
      }
      return false;
    });
    this.#queue = result;
    return result;
  }

  async #attempt(args: string[], input: string, retries: number): Promise<boolean> {
    const silence = (Number(process.env.DRIFT_FETCH_TIMEOUT) || SILENCE_SECONDS) * 1000;
    try {
      await runGit(this.objects.folder, args, { input, silence });
      await this.objects.close();
      return true;
    } catch (error) {
      this.failure = messageOf(error);
      this.#unreachable = /in time|could not read|unable to access|Authentication/i.test(this.failure);
      // Another run is fetching into the same clone.
      if (!retries || !/\.lock'|shallow file has changed/.test(this.failure)) return false;
      await pause(250 * (LOCK_RETRIES - retries + 1));
      return this.#attempt(args, input, retries - 1);
    }
  }
}

import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import { once } from "../support/collections.js";
import { messageOf } from "../support/errors.js";
import type { Environment } from "./environment.js";
import { fetchThroughProxy } from "./proxy.js";

const MOST_ATTEMPTS = 3;
/** A job should not sit out an hour's limit for the sake of a comment. */
const LONGEST_WAIT_SECONDS = 120;
/** GitHub refuses a body over 65,536 characters. */
export const MAX_BODY_BYTES = 60_000;

/** For requests that create something: after a 502 it may exist, and sending again would make two. */
export const ONCE = { request: { retries: 0 } };

export const statusOf = (error: unknown): number | undefined => (error as { status?: number }).status;

/** The API, for the workflow's own repository. */
export class Client {
  readonly rest: Octokit["rest"];
  readonly paginate: Octokit["paginate"];
  readonly repo: { owner: string; repo: string };
  /** Who the token writes as. `GET /user` is closed to the workflow's token; GraphQL is not. */
  readonly login: () => Promise<string>;

  constructor({ GITHUB_TOKEN, GITHUB_API_URL, GITHUB_REPOSITORY }: Environment) {
    const onLimit = (seconds: number, _options: unknown, _octokit: unknown, retries: number): boolean =>
      retries + 1 < MOST_ATTEMPTS && seconds <= LONGEST_WAIT_SECONDS;
    const silent = (): void => undefined;
    const octokit = new (Octokit.plugin(retry, throttling))({
      auth: GITHUB_TOKEN,
      baseUrl: GITHUB_API_URL,
      userAgent: "source-drift",
      // Rate limits, 429 among them, are left to the throttling plugin.
      retry: { retries: MOST_ATTEMPTS - 1, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
      throttle: { onRateLimit: onLimit, onSecondaryRateLimit: onLimit },
      log: { debug: silent, info: silent, warn: silent, error: silent },
      request: { fetch: fetchThroughProxy(GITHUB_API_URL) },
    });
    const [owner = "", repo = ""] = GITHUB_REPOSITORY.split("/");
    [this.rest, this.paginate, this.repo] = [octokit.rest, octokit.paginate, { owner, repo }];
    this.login = once(() =>
      octokit.graphql<{ viewer: { login: string } }>("{ viewer { login } }").then(
        ({ viewer }) => viewer.login,
        () => "github-actions[bot]",
      ),
    );
  }

  /** Anyone can paste the marker, so the author must be the token's too. */
  async ownAmong<T extends { body?: string | null; user?: { login: string } | null }>(
    items: T[],
    marker: string,
  ): Promise<T | undefined> {
    const marked = items.filter(({ body }) => body?.startsWith(marker));
    const login = marked.length ? await this.login() : "";
    return marked.find(({ user }) => user?.login === login || user?.login === `${login}[bot]`);
  }
}

/** Updates the one item that `find` gives, or creates it. After an unclear failure it looks again before it creates again. */
export async function upsert<T>(
  find: () => Promise<T | undefined>,
  update: (item: T) => Promise<unknown>,
  create?: () => Promise<unknown>,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const item = await find();
    try {
      await (item ? update(item) : create?.());
      return;
    } catch (error) {
      const status = statusOf(error) ?? 0;
      const isWorthAnother = item ? status === 404 : status >= 500;
      if (!isWorthAnother || attempt === MOST_ATTEMPTS) throw error;
    }
  }
}

/** What went wrong, and the permission that would help if one would. */
export function describeRefusal(error: unknown, permission: string): string {
  const message = messageOf(error).replace(/ - https?:\S+$/, "");
  const isPermission = [403, 404].includes(statusOf(error) ?? 0) && !/rate limit/i.test(message);
  return `${message} (${statusOf(error) ?? "no answer"})${isPermission ? `. The token needs \`${permission}\`; that of a fork's pull request is always read-only` : ""}`;
}
